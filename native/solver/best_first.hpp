// One thread's work in the best-first tree (best_first_tree.hpp). It follows the estimates down,
// expands a leaf that is large, and hands a small one to the depth-first search, which costs less a
// node but never gives a move up.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include "best_first_tree.hpp"
#include "depth_first.hpp"
#include "shared_results.hpp"

namespace clobber {

template <class Option>
struct SearchNode : Node<SearchNode<Option>> {
  std::uint32_t size = 0;  // the nodes below it
  std::uint32_t work = 0;  // the nodes that were searched for it, up to SharedResults::kMostNodes
  Move winning_move = kPass;
  std::uint16_t workers = 0;  // the threads that are somewhere in it
  Option option{};            // that leads here

  // The network cannot know which of a leaf's options the table has refuted already. So a leaf that
  // looks nearly as good as the best move is expanded too, and proofs come to share more.
  [[nodiscard]] int priority() const {
    constexpr int kLeafBonus = 3 * kDoubling / 4;  // empirical
    return this->estimate.priority() + (this->children.empty() ? kLeafBonus : 0);
  }

  void settle_by(std::optional<Move> move) {
    this->settle(move.has_value());
    winning_move = move.value_or(kPass), size = 0;
  }

  void add_work(std::uint64_t nodes) {
    work = std::uint32_t(std::min<std::uint64_t>(work + nodes, SharedResults::kMostNodes));
  }

  void learn_from(SearchNode& child) {
    if (child.wins == false) return settle_by(child.option.move);
    this->absorb(child);
    size = std::uint32_t(this->children.capacity());
    for (const SearchNode& each : this->children) size += each.size;
  }
};

template <class Model>
class BestFirstSearch {
 public:
  using Position = Model::Position;
  using Option = Model::Option;

  BestFirstSearch(Model& model, ProofTable& table, SharedResults& shared, Meter& meter)
      : model_(model), depth_first_(model, table, meter), shared_(shared) {}

  [[nodiscard]] std::uint64_t nodes() const { return depth_first_.nodes(); }

  // Settles the node if the table knows it, or tells the table if it is settled.
  void sync_with_table(SearchNode<Option>& node) {
    if (node.wins) {
      depth_first_.store(node.option, *node.wins, node.work);
      if (shared_.wants(node.work) && Model::can_share(node.option)) {
        shared_.add(
            {node.option.key, node.option.bound, node.work, *node.wins, Model::kBoundIsForm});
      }
    } else {
      node.wins = depth_first_.probe(node.option);
    }
  }

  // Works on an open node for a share of what it is expected to cost. Without `room`, the tree does
  // not grow.
  void advance(const Position& position, SearchNode<Option>& node, bool room) {
    if (node.children.empty()) {
      if (room && node.estimate.cost() >= kLeastCostToExpand) return expand(position, node);
      return node.settle_by(depth_first_.winning_move(position));
    }
    const float share = nodes_of(std::min(node.estimate.cost(), kLargeCost)) / kVisits;
    const std::uint64_t until = depth_first_.nodes() + std::uint64_t(share);
    do {
      SearchNode<Option>& child = node.children.front();
      sync_with_table(child);
      if (!child.wins) {
        Position next;
        model_.play(position, child.option, next);
        const std::uint64_t before = nodes();
        advance(next, child, room);
        child.add_work(nodes() - before);
        if (child.wins) sync_with_table(child);
      }
      node.learn_from(child);
    } while (!node.wins && depth_first_.nodes() < until);
  }

  void expand(const Position& position, SearchNode<Option>& node) {
    if (const auto move = depth_first_.expand(position, options_)) return node.settle_by(move);
    node.children.reserve(options_.size());
    for (const Option& option : options_) {
      const auto is_twin = [&](const auto& other) { return other.option.is_twin_of(option); };
      if (std::ranges::any_of(node.children, is_twin)) continue;
      SearchNode<Option>& child = node.children.emplace_back();
      child.option = option, child.estimate = model_.estimate(position, option);
    }
    node.back_up();
    node.size = std::uint32_t(node.children.capacity());
  }

 private:
  // Below 2^6 nodes, a wrong first choice wastes too little to pay for nodes in the tree.
  static constexpr int kLeastCostToExpand = 6 * kDoubling;
  // A node is left after this part of its expected cost, so that its parent can choose again.
  static constexpr int kVisits = 16;
  // Costlier nodes get no longer visits, so that threads keep reporting to the shared tree.
  static constexpr int kLargeCost = 20 * kDoubling;

  Model& model_;
  DepthFirstSearch<Model> depth_first_;
  SharedResults& shared_;
  std::vector<Option> options_;
};

}  // namespace clobber
