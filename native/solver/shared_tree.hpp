// One best-first tree for all threads. A thread borrows a subtree, works in it with no lock held,
// and gives it back. Threads also share the table, and so each other's small results.
#pragma once

#include <algorithm>
#include <chrono>
#include <deque>
#include <mutex>
#include <span>
#include <thread>
#include <utility>
#include <vector>

#include "best_first.hpp"

namespace clobber {

template <class Model>
class SharedTree {
 public:
  using Position = Model::Position;
  using Option = Model::Option;
  using Subtree = SearchNode<Option>;

  explicit SharedTree(std::size_t bytes) : most_nodes_(bytes / sizeof(Subtree)) {}

  // Each thread calls this with a model of its own, and returns when the root is settled. Throws
  // Stopped.
  void work(Model& model, const Position& start, ProofTable& table, SharedResults& shared,
            Meter& meter) {
    BestFirstSearch<Model> search(model, table, shared, meter);
    std::vector<Option> line;
    std::deque<Position> positions;
    std::unique_lock lock(mutex_);
    while (!root_.wins) {
      const std::vector<Subtree*> path = path_to_job(root_, Policy());
      if (path.empty()) {
        lock.unlock();
        meter.check();
        std::this_thread::sleep_for(kIdleWait);
        lock.lock();
        continue;
      }
      line.clear();
      for (Subtree* node : path) {
        ++node->workers;
        if (node != &root_) line.push_back(node->option);
      }
      Subtree borrowed = std::move(*path.back());
      path.back()->lent = true;
      const bool room = root_.size < most_nodes_;
      lock.unlock();

      positions.resize(std::max(positions.size(), line.size()));
      const Position* position = &start;
      for (std::size_t ply = 0; ply < line.size(); position = &positions[ply++]) {
        model.play(*position, line[ply], positions[ply]);
      }
      const std::uint64_t before = search.nodes();
      if (line.empty() && borrowed.children.empty()) {
        search.expand(start, borrowed);
      } else {
        search.advance(*position, borrowed, room);
      }

      lock.lock();
      give_back(root_, line, borrowed, search.nodes() - before, search);
    }
  }

  // Once no thread is at work.
  [[nodiscard]] const Subtree& root() const { return root_; }

 private:
  // Large enough that threads seldom meet at the lock.
  static constexpr int kJobCost = 13 * kDoubling;
  // A chance of 82%. From there on, threads stay together although a move has failed.
  static constexpr int kSureWin = 3 * kScorePerLogit / 2;
  // Far shorter than a job.
  static constexpr std::chrono::microseconds kIdleWait{50};

  struct Policy {
    static bool may_enter(const Subtree& /*node*/) { return true; }
    static bool is_job(const Subtree& node) {
      return node.workers == 0 && node.estimate.cost() < kJobCost;
    }
    // Where a move has failed already, the others are likely to be needed, and the higher up that
    // threads part, the less they repeat.
    static bool keep_apart(const Subtree& node) {
      return node.workers > 0 && node.has_refuted_move && node.estimate.logit < kSureWin;
    }
    static int crowding(const Subtree& node) { return node.workers; }
  };

  // The line may end early, where another thread has settled a node meanwhile.
  static void give_back(Subtree& node, std::span<const Option> line, Subtree& borrowed,
                        std::uint64_t nodes, BestFirstSearch<Model>& search) {
    if (line.empty()) {
      node = std::move(borrowed);
      node.workers = 0;
      return;
    }
    --node.workers;
    const auto child = std::ranges::find_if(
        node.children, [&](const Subtree& each) { return each.option.move == line[0].move; });
    if (child == node.children.end()) return;
    give_back(*child, line.subspan(1), borrowed, nodes, search);
    child->add_work(nodes);
    search.sync_with_table(*child);
    node.learn_from(*child);
  }

  std::size_t most_nodes_;
  std::mutex mutex_;
  Subtree root_{};
};

}  // namespace clobber
