// The best-first tree of a long solve, whose leaves are jobs. A job takes seconds, so move orders
// that reach one position share its node. Python numbers the nodes, and knows their positions.
#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <stdexcept>
#include <unordered_set>
#include <utility>
#include <vector>

#include "best_first_tree.hpp"

namespace clobber {

class JobGraph {
 public:
  struct JobNode : Node<JobNode, std::reference_wrapper<JobNode>> {
    std::size_t number = 0;
    std::vector<JobNode*> parents;
    std::optional<int> worker;  // the last to have had a job in it
    bool has_estimate = false;  // a root has none until it is split
  };

  std::size_t add() {
    nodes_.emplace_back();
    return nodes_.back().number = nodes_.size() - 1;
  }

  JobNode& operator[](std::size_t number) { return nodes_.at(number); }

  void win(std::size_t number) {
    nodes_.at(number).settle(true);
    update_ancestors(nodes_[number]);
  }

  // Gives a leaf the children that are not refuted, with their estimates. With none, it is lost.
  void split(std::size_t number, const std::vector<std::pair<std::size_t, ProofCost>>& children) {
    JobNode& leaf = nodes_.at(number);
    const auto ancestors = open_ancestors(leaf);
    for (const auto& [child_number, estimate] : children) {
      JobNode& child = nodes_.at(child_number);
      if (leaf.wins || ancestors.contains(&child)) throw std::invalid_argument("no such child");
      if (!std::exchange(child.has_estimate, true)) child.estimate = estimate;
      if (std::ranges::count(child.parents, &leaf) > 0) continue;
      child.parents.push_back(&leaf);
      leaf.children.emplace_back(child);
    }
    leaf.has_estimate = true;
    update(leaf);
    update_ancestors(leaf);
  }

  // The leaf that the worker should take next. It is not given out again until it is taken back.
  std::optional<std::size_t> lend(std::size_t root, int worker, bool may_speculate) {
    const std::vector<JobNode*> path =
        path_to_job(nodes_.at(root), Policy{worker, {}}, may_speculate);
    if (path.empty()) return std::nullopt;
    for (JobNode* node : path) node->worker = worker;
    path.back()->lent = true;
    return path.back()->number;
  }

  // Whether a line of open nodes leads from the root to this one.
  bool matters(std::size_t number, std::size_t root) {
    return open_ancestors(nodes_.at(number)).contains(&nodes_.at(root));
  }

 private:
  // Each worker has a table of its own, which knows most about the moves that it has been in.
  struct Policy {
    int worker;
    std::unordered_set<const JobNode*> entered;

    bool may_enter(const JobNode& node) { return !node.wins && entered.insert(&node).second; }
    static bool is_job(const JobNode& /*node*/) { return false; }
    static bool keep_apart(const JobNode& node) { return node.estimate.logit < 0; }
    [[nodiscard]] int crowding(const JobNode& node) const {
      return node.worker.value_or(worker) != worker ? 1 : 0;
    }
  };

  static void update(JobNode& node) {
    while (!node.wins) {
      const auto settled = std::ranges::find_if(
          node.children, [](const JobNode& child) { return child.wins.has_value(); });
      if (settled == node.children.end()) return node.back_up();
      node.absorb(*settled);
    }
  }

  // A level at a time, so that a node with many paths to it is not updated once for each.
  static void update_ancestors(const JobNode& node) {
    for (std::vector<JobNode*> level = node.parents; !level.empty();) {
      std::unordered_set<JobNode*> done;
      for (JobNode* each : std::exchange(level, {})) {
        if (each->wins || !done.insert(each).second) continue;
        update(*each);
        level.insert(level.end(), each->parents.begin(), each->parents.end());
      }
    }
  }

  // With the node itself, if it is open.
  static std::unordered_set<const JobNode*> open_ancestors(const JobNode& node) {
    std::unordered_set<const JobNode*> found;
    for (std::vector waiting{&node}; !waiting.empty();) {
      const JobNode* each = waiting.back();
      waiting.pop_back();
      if (each->wins || !found.insert(each).second) continue;
      waiting.insert(waiting.end(), each->parents.begin(), each->parents.end());
    }
    return found;
  }

  std::deque<JobNode> nodes_;
};

}  // namespace clobber
