// A judge is all that the search knows of a game: nodes, their moves, and a score for each move.
#pragma once

#include <algorithm>
#include <type_traits>

#include "eval/network.hpp"
#include "eval/sight.hpp"
#include "games.hpp"

namespace clobber {

// A finished game outranks every estimate, and a larger win a smaller one.
constexpr int kWin = 20000;
constexpr int final_score(int result) {
  return result > 0 ? kWin + result : result < 0 ? result - kWin : 0;
}

// Clobber and Cannibal, by the network. Nodes hold live stones only.
template <class RulesType>
class PatternJudge {
 public:
  using Rules = RulesType;
  using Bits = Rules::Bits;
  struct Node {
    Stones<Bits> state;
    Sight<Bits> sight;
  };

  const Rules rules;

  PatternJudge(const Rules& rules, const Network& network)
      : rules(rules), network_(network), eye_(network, rules.stride) {}

  void start(const Stones<Bits>& state, Node& node) const {
    node.state = rules.live(state);
    eye_.look(node.state, node.sight);
  }

  // For the player who makes the move.
  [[nodiscard]] int score(const Node& node, Move move) const {
    const Stones<Bits> child = rules.live(node.state.after(move));
    if (rules.is_over(child)) return -final_score(rules.result(child));
    return -network_.score(eye_.glance(node.state, node.sight, move, child));
  }

  void play(const Node& node, Move move, Node& child) const {
    child.state = rules.live(node.state.after(move));
    eye_.follow(node.state, node.sight, move, child.state, child.sight);
  }

  template <class Visit>
  void for_each_move(const Node& node, Visit visit) const {
    rules.for_each_move(node.state, visit);
  }

  template <class Visit>
  void for_each_row(const Node& node, Visit visit) const {
    eye_.for_each_row(node.state, node.sight, visit);
  }

 private:
  const Network& network_;
  Eye<Bits> eye_;
};

// San Jego, by a hand-written estimate.
template <class RulesType>
class TowerJudge {
 public:
  using Rules = RulesType;
  using Bits = Rules::Bits;
  struct Node {
    Towers<Bits> state;
  };

  const Rules rules;

  TowerJudge(const Rules& rules, const Network& /*unused*/) : rules(rules) {}

  void start(const Towers<Bits>& state, Node& node) const { node.state = state; }

  [[nodiscard]] int score(const Node& node, Move move) const {
    const Towers<Bits> child = rules.play(node.state, move);
    if (rules.is_over(child)) return -final_score(rules.result(child));
    const int lead = prospects(child, child.mine, child.theirs, true) -
                     prospects(child, child.theirs, child.mine, false);
    return -std::clamp(lead, -kMaxEstimate, kMaxEstimate);
  }

  void play(const Node& node, Move move, Node& child) const {
    child.state = rules.play(node.state, move);
  }

  template <class Visit>
  void for_each_move(const Node& node, Visit visit) const {
    rules.for_each_move(node.state, visit);
  }

 private:
  static constexpr int kPerSafeStone = 128;
  static constexpr int kPerTower = 24;

  // The tallest tower that a player can count on, and a little for each tower still in play.
  [[nodiscard]] int prospects(const Towers<Bits>& towers, const Bits& own, const Bits& other,
                              bool to_move) const {
    const int stride = rules.stride;
    const Bits exposed = own & neighbours(other, stride), safe = own ^ exposed;
    int best = towers.tallest(safe);
    if (rules.takes_own) {
      // Safe towers that touch can be piled up.
      for_each_island(safe & neighbours(safe, stride), stride,
                      [&](const Bits& group) { best = std::max(best, towers.total(group)); });
    }
    if (to_move) {
      // So can a pair that ends where no enemy is next to it.
      const Bits quiet = rules.targets(towers) & ~neighbours(other, stride);
      for_each_step(exposed, quiet, stride, [&](Move move) {
        best = std::max(best, towers.heights[move.from] + towers.heights[move.to]);
      });
    }
    return kPerSafeStone * best + kPerTower * count(own & neighbours(towers.all(), stride));
  }
};

template <class Rules>
using JudgeFor = std::conditional_t<Rules::kHasTowers, TowerJudge<Rules>, PatternJudge<Rules>>;

}  // namespace clobber
