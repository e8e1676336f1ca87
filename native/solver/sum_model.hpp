// Clobber and Cannibal for the prover: who moves last in the large islands plus the rest.
//
// The key is the sum of the large islands' keys, so it is blind to where they lie. An island and
// its negative add up to 0, and leave the board. The rest is the stake: if g <= h and Left wins
// G + g moving first, she wins G + h moving first.
#pragma once

#include <vector>

#include "engine/judges.hpp"
#include "key.hpp"
#include "prover.hpp"

namespace clobber {

template <class Rules>
class SumModel {
 public:
  using Bits = Rules::Bits;
  using Node = SumJudge<Rules>::Node;
  // A position after a move, as its own mover sees it.
  struct Option {
    Stones<Bits> stones;
    Key key;
    Form stake;
    Move move;
    int score;
  };

  SumModel(const Rules& rules, const Network& guide, Arithmetic& arithmetic, Meter& meter)
      : judge_(rules, guide, arithmetic), forms_(arithmetic.forms), meter_(meter) {}

  void start(const Stones<Bits>& stones, Node& node) const { judge_.start(stones, node); }

  void list(const Node& node, std::vector<Option>& options) {
    Bits cannibals{};
    judge_.for_each_move(node, [&](Move move) {
      if (Rules::kTakesOwn && !move.is_pass() && has(node.sum.stones.mine, move.to)) {
        // Whichever of its own stones it takes, the same position is left.
        if (has(cannibals, move.from)) return;
        cannibals |= bit<Bits>(move.from);
      }
      const Sum<Bits> child = judge_.after(node, move, meter_);
      Option option{child.stones, {}, child.rest, move, 0};
      if (move.is_pass() && move.from > 0) {
        option.stones = options.back().stones, option.key = options.back().key;
      } else {
        islands_.clear();
        for_each_island(child.stones.all(), judge_.rules.stride,
                        [&](const Bits& island) { add_island(island, option); });
      }
      if (!option.stones.all()) {
        option.score = forms_.left_wins_first(option.stake) ? kSurelyLoses : kSurelyWins;
      }
      options.push_back(option);
    });
  }

  void estimate(const Node& node, Option& option) const {
    option.score = judge_.score(node, option.move, {option.stones, option.stake, true}, meter_);
  }

  void play(const Node& node, const Option& option, Node& child) const {
    judge_.play(node, option.move, {option.stones, option.stake, true}, child);
  }

  [[nodiscard]] bool no_better(Form g, Form h) const { return forms_.less_equal(g, h, meter_); }

 private:
  struct Island {
    Bits squares;
    Key key;
  };

  // Adds an island to the option's key, or takes it off the board together with its negative.
  void add_island(const Bits& squares, Option& option) {
    const Stones<Bits> island = option.stones.within(squares);
    const Key key = island_key(island);
    for (Island& other : islands_) {
      if (other.key + key == Key() ||
          (other.key == key && island_key({island.theirs, island.mine}) == key)) {
        option.stones = option.stones.within(~(squares | other.squares));
        option.key = option.key - other.key;
        other = islands_.back();
        islands_.pop_back();
        return;
      }
    }
    islands_.push_back({squares, key});
    option.key = option.key + key;
  }

  // The same wherever the island lies, and negated by a swap of colours unless that only turns it.
  [[nodiscard]] Key island_key(const Stones<Bits>& island) const {
    if (const auto small = small_key(island.mine, island.theirs, judge_.rules.stride)) {
      const auto& words = small->words;
      const Key key = Key().with(words[0] | std::uint64_t{words[1]} << 32, words[2]);
      return small->swapped ? Key() - key : key;
    }
    const int first = lowest(island.all());
    const Bits mine = island.mine >> first, theirs = island.theirs >> first;
    const Key context = Key().with(judge_.rules.stride, ~std::uint64_t{0});
    return has(mine, 0) ? context.with(Stones<Bits>{mine, theirs})
                        : Key() - context.with(Stones<Bits>{theirs, mine});
  }

  SumJudge<Rules> judge_;
  Forms& forms_;
  Meter& meter_;
  std::vector<Island> islands_;
};

}  // namespace clobber
