// The open top of a proof, and the choice of where to work in it next.
//
// It is best-first search of an AND/OR tree, as proof-number search is (see Kishimoto and others,
// "Game-Tree Search Using Proof Numbers", 2012), but the numbers are a network's estimates of proof
// cost. So it leaves a move that begins to look bad without first proving it so. Threads
// (shared_tree.hpp) and the jobs of a long solve (job_graph.hpp) both grow it.
//
// Estimates only steer. A node is won when one child is proved lost, and lost when every child has
// been proved won and so removed.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "solver/proof_cost.hpp"

namespace clobber {

// `Self` derives from it. `Child` is a Self, or a reference to one if nodes have several parents.
template <class Self, class Child = Self>
struct Node {  // NOLINT(bugprone-crtp-constructor-accessibility): it is an aggregate
  std::vector<Child> children;  // empty until it is expanded, and again once it is settled
  ProofCost estimate{};
  std::optional<bool> wins;  // for its own mover
  bool lent = false;         // whether a worker has it
  bool has_refuted_move = false;

  // How soon its parent should try it.
  [[nodiscard]] int priority() const { return estimate.priority(); }

  void settle(bool result) { wins = result, children = std::vector<Child>(); }

  // Takes in what has been found out about a child.
  void absorb(Child& child) {
    const std::optional<bool> opponent_wins = static_cast<Self&>(child).wins;
    if (opponent_wins == false) return settle(true);
    if (opponent_wins) {
      std::swap(child, children.back());
      children.pop_back();
      has_refuted_move = true;
    }
    back_up();
  }

  // Takes its estimate from its children, and brings the first to be tried to the front.
  void back_up() {
    if (children.empty()) return settle(false);
    const auto priority = [](const Self& child) { return child.priority(); };
    Backup backup;
    for (const Self& child : children) backup.add(child.estimate);
    estimate = backup.result();
    const auto best = std::ranges::max_element(children, {}, priority);
    if (best != children.begin()) std::iter_swap(best, children.begin());
  }
};

// Workers stay together in a move that looks like a win, since one win is enough, and spread over
// moves that must all be refuted. Only a worker that would be idle `speculates` on a second move.
//
// The policy knows the workers. It says whether one `may_enter` a node, whether a node `is_job` for
// one alone, and where they `keep_apart`: there the child with the least `crowding` comes first.
template <class Self, class Policy>
bool descend(Self& node, Policy& policy, bool speculates, std::vector<Self*>& path) {
  if (node.lent || !policy.may_enter(node)) return false;
  path.push_back(&node);
  if (node.children.empty() || policy.is_job(node)) return true;
  const bool apart = policy.keep_apart(node);
  const auto rank = [&](const Self& child) {
    return std::pair(apart ? -policy.crowding(child) : 0, child.priority());
  };
  const bool spreads = speculates || apart || node.estimate.logit < 0;
  for (std::size_t i = 0; i < (spreads ? node.children.size() : 1); ++i) {
    const auto untried = std::span(node.children).subspan(i);
    if (i > 0 || apart)
      std::iter_swap(untried.begin(), std::ranges::max_element(untried, {}, rank));
    if (descend<Self>(untried[0], policy, speculates, path)) return true;
  }
  path.pop_back();
  return false;
}

// The nodes from the root down to a worker's next job; none if all the work is taken.
template <class Self, class Policy>
std::vector<Self*> path_to_job(Self& root, const Policy& policy, bool may_speculate = true) {
  std::vector<Self*> path;
  for (const bool speculates : {false, true}) {
    if (Policy fresh = policy; descend(root, fresh, speculates, path) || !may_speculate) break;
  }
  return path;
}

}  // namespace clobber
