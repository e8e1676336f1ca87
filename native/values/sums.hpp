// Clobber and Cannibal as sums: large islands stay on the board, and small ones are replaced by the
// canonical form of their sum, the small-islands value. The mover is Left.
//
// This keeps a position's value, and so its winner: a position is the sum of its islands, since
// islands never join; an island equals its canonical form; and a dead one is 0.
#pragma once

#include "rules/games.hpp"
#include "support/budget.hpp"
#include "values/value_store.hpp"

namespace clobber {

template <class Bits>
struct Sum {
  Stones<Bits> stones;
  Form small_value;
  bool reduced;  // false at a root, which keeps its small islands so that its moves are real ones
};

// A move in the small-islands value is a pass on the board, and its squares number the option.
template <class Rules>
class Sums {
 public:
  using Bits = Rules::Bits;

  Sums(const Rules& rules, ValueStore& values) : rules_(rules), values_(values) {}

  [[nodiscard]] Sum<Bits> root(const Stones<Bits>& stones) const {
    return {rules_.live(stones), kZero, false};
  }

  template <class Visit>
  void for_each_move(const Sum<Bits>& sum, Visit visit) const {
    rules_.for_each_move(sum.stones, visit);
    for_each_value_move(sum, visit);
  }

  template <class Visit>
  void for_each_value_move(const Sum<Bits>& sum, Visit visit) const {
    // Clobber's moves on the board fill at most the other half of a search's list.
    const auto options = std::uint16_t(
        std::min<std::size_t>(values_.forms.left(sum.small_value).size(), kMaxMoves<Bits> / 2));
    for (std::uint16_t i = 0; i < options; ++i) visit(Move{i, i});
  }

  // After a move in it, for the next mover.
  [[nodiscard]] Form value_after(const Sum<Bits>& sum, Move move) const {
    return Forms::negative(values_.forms.left(sum.small_value)[move.from]);
  }

  [[nodiscard]] Sum<Bits> after(const Sum<Bits>& sum, Move move, Meter& meter) const {
    if (move.is_pass()) return {{sum.stones.theirs, sum.stones.mine}, value_after(sum, move), true};
    Sum<Bits> child{sum.stones.after(move), Forms::negative(sum.small_value), true};
    // Only the islands beside the emptied square have changed.
    Bits unseen = child.stones.all();
    if (sum.reduced) unseen &= neighbours(bit<Bits>(move.from), rules_.stride);
    while (unseen) unseen &= ~absorb_if_small(bit<Bits>(lowest(unseen)), child, meter);
    return child;
  }

 private:
  // Sums of unlike values grow without bound. An island that would pass this stays on the board.
  static constexpr int kLatestBirthday = 24;

  // Grows an island from `seen` until it is whole or shown to be large, and returns what it saw.
  Bits absorb_if_small(Bits seen, Sum<Bits>& sum, Meter& meter) const {
    const Bits all = sum.stones.all();
    const int small = values_.small.load(std::memory_order_relaxed);
    for (;;) {
      const Bits grown = (seen | neighbours(seen, rules_.stride)) & all;
      if (grown == seen) break;
      seen = grown;
      if (count(seen) > small && is_alive(sum.stones.within(seen))) return seen;
    }
    const Stones<Bits> island = sum.stones.within(seen);
    if (!is_alive(island) || add_value(island, sum.small_value, meter)) {
      sum.stones = sum.stones.within(~seen);
    }
    return seen;
  }

  [[gnu::noinline]] bool add_value(const Stones<Bits>& island, Form& small_value,
                                   Meter& meter) const {
    const auto value = values_.value(island, rules_.stride, meter);
    if (!value || *value == kZero) return value.has_value();
    const auto sum = values_.sum_born_by(small_value, *value, kLatestBirthday, meter);
    small_value = sum.value_or(small_value);
    return sum.has_value();
  }

  static bool is_alive(const Stones<Bits>& island) {
    return Rules::takes_own ? count(island.all()) > 1 : island.mine && island.theirs;
  }

  Rules rules_;
  ValueStore& values_;
};

}  // namespace clobber
