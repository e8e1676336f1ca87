// A game with a score, asked one question at a time: can the mover end with `target` or more?
// That is so when some move leaves the opponent unable to reach 1 - target. Used for San Jego and
// for Cannibal's margin, where islands do not simply add up.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "engine/judges.hpp"
#include "key.hpp"
#include "prover.hpp"

namespace clobber {

template <class Rules>
class ScoreModel {
 public:
  using Bits = Rules::Bits;
  using State = Rules::State;
  struct Node {
    ScoreJudge<Rules>::Node position;
    int target;
  };
  struct Option {
    Key key;
    Stake stake;
    Move move;
    int score;
  };

  ScoreModel(const Rules& rules, Key context, const Network& network, Meter& meter)
      : rules_(rules), judge_(rules, network), context_(context), meter_(meter) {}

  void start(const State& state, int target, Node& node) const {
    judge_.start(state, node.position);
    node.target = target;
  }

  void list(const Node& node, std::vector<Option>& options) const {
    const int target = 1 - node.target;
    rules_.for_each_move(node.position.state, [&](Move move) {
      const State child = rules_.play(node.position.state, move);
      const auto [least, most] = range(child);
      const int score = most < target ? kSurelyWins : least >= target ? kSurelyLoses : 0;
      options.push_back(
          {score == 0 ? key(child) : Key(), Stake(kStakeOfZero - target), move, score});
    });
  }

  void estimate(const Node& node, Option& option) const {
    option.score = judge_.score(node.position, option.move, meter_);
  }

  void play(const Node& node, const Option& option, Node& child) const {
    judge_.play(node.position, option.move, child.position, meter_);
    child.target = 1 - node.target;
  }

  // A lower target is a better stake.
  [[nodiscard]] static bool no_better(Stake a, Stake b) { return a <= b; }

 private:
  static constexpr int kStakeOfZero = 2 * kMaxStones;

  // Bounds on the mover's result, which meet when the game is over.
  [[nodiscard]] std::pair<int, int> range(const State& state) const {
    if (rules_.is_over(state)) return {rules_.result(state), rules_.result(state)};
    if constexpr (Rules::kHasTowers) {
      // No tower outgrows its island, an island without a player's tower never gets one, and in
      // an island of one colour the tallest tower can only grow.
      int my_least = 0, my_most = 0, their_least = 0, their_most = 0;
      for_each_island(state.all(), rules_.stride, [&](const Bits& island) {
        const bool mine = bool(island & state.mine), theirs = bool(island & state.theirs);
        const int least = mine && theirs ? 0 : state.tallest(island);
        const int most = (mine && theirs) || rules_.takes_own ? state.total(island) : least;
        if (mine) my_least = std::max(my_least, least), my_most = std::max(my_most, most);
        if (theirs) {
          their_least = std::max(their_least, least), their_most = std::max(their_most, most);
        }
      });
      return {my_least - their_most, my_most - their_least};
    } else {
      // A player never gains stones, and wins by fewer moves than he has stones.
      return {-count(state.theirs), count(state.mine)};
    }
  }

  [[nodiscard]] Key key(const State& state) const {
    if constexpr (Rules::kHasTowers) {
      // Of the towers that stand alone, only each player's tallest can matter.
      const Bits joined = neighbours(state.all(), rules_.stride);
      return context_
          .with(state.tallest(state.mine & ~joined), state.tallest(state.theirs & ~joined))
          .with(State{state.within(joined), state.heights});
    } else {
      return context_.with(rules_.live(state));
    }
  }

  Rules rules_;
  ScoreJudge<Rules> judge_;
  Key context_;
  Meter& meter_;
};

}  // namespace clobber
