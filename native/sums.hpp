// Clobber and Cannibal as sums: large islands stay on the board, and small ones are replaced by the
// canonical form of their sum, the rest. The mover is Left.
//
// This keeps a position's value, and so its winner: a position is the sum of its islands, since
// islands never join; an island equals its canonical form; and a dead one is 0.
#pragma once

#include "budget.hpp"
#include "eval/rest_rows.hpp"
#include "games.hpp"
#include "values/islands.hpp"

namespace clobber {

// What the threads of a search share about values.
struct Arithmetic {
  Forms forms;
  IslandValues islands;
  RestRows rest_rows;
  std::atomic<int> small;  // the most stones of an island that is replaced by its value
  // Sums of unlike values grow without bound; past this birthday, an island stays on the board.
  int oldest;

  Arithmetic(Game game, std::size_t bytes, int small)
      : forms(bytes - bytes / 16),
        islands(forms, game),
        rest_rows(forms, bytes / 16),
        small(small),
        oldest(game == Game::kClobber ? 24 : 14) {}
};

template <class Bits>
struct Sum {
  Stones<Bits> stones;
  Form rest;
  bool tidy;  // false at a root, which keeps its small islands so that its moves are real ones
};

// A move in the rest is a pass on the board, and its squares number the option.
template <class Rules>
class Sums {
 public:
  using Bits = Rules::Bits;

  Sums(const Rules& rules, Arithmetic& arithmetic) : rules_(rules), arithmetic_(arithmetic) {}

  [[nodiscard]] Sum<Bits> root(const Stones<Bits>& stones) const {
    return {rules_.live(stones), kZero, false};
  }

  template <class Visit>
  void for_each_move(const Sum<Bits>& sum, Visit visit) const {
    rules_.for_each_move(sum.stones, visit);
    const auto options = std::uint16_t(arithmetic_.forms.left(sum.rest).size());
    for (std::uint16_t i = 0; i < options; ++i) visit(Move{i, i});
  }

  [[nodiscard]] Sum<Bits> after(const Sum<Bits>& sum, Move move, Meter& meter) const {
    if (move.is_pass()) {
      const Form option = arithmetic_.forms.left(sum.rest)[move.from];
      return {{sum.stones.theirs, sum.stones.mine}, Forms::negative(option), true};
    }
    Sum<Bits> child{sum.stones.after(move), Forms::negative(sum.rest), true};
    // Only the islands beside the emptied square have changed.
    Bits unseen = child.stones.all();
    if (sum.tidy) unseen &= neighbours(bit<Bits>(move.from), rules_.stride);
    while (unseen) unseen &= ~absorb_if_small(bit<Bits>(lowest(unseen)), child, meter);
    return child;
  }

 private:
  // Grows an island from `seen` until it is whole or shown to be large, and returns what it saw.
  Bits absorb_if_small(Bits seen, Sum<Bits>& sum, Meter& meter) const {
    const Bits all = sum.stones.all();
    const int small = arithmetic_.small.load(std::memory_order_relaxed);
    for (;;) {
      const Bits grown = (seen | neighbours(seen, rules_.stride)) & all;
      if (grown == seen) break;
      seen = grown;
      if (count(seen) > small && is_alive(sum.stones.within(seen))) return seen;
    }
    const Stones<Bits> island = sum.stones.within(seen);
    if (!is_alive(island) || add_value(island, sum.rest, meter)) {
      sum.stones = sum.stones.within(~seen);
    }
    return seen;
  }

  [[gnu::noinline]] bool add_value(const Stones<Bits>& island, Form& rest, Meter& meter) const {
    Forms& forms = arithmetic_.forms;
    try {
      const Form value =
          arithmetic_.islands.value(island.mine, island.theirs, rules_.stride, meter);
      if (value != kZero && forms.birthday(rest) + forms.birthday(value) > arithmetic_.oldest) {
        return false;
      }
      rest = forms.sum(rest, value, meter);
      return true;
    } catch (const OutOfMemory&) {
      // Go on with smaller islands, whose values are likelier to be there already.
      arithmetic_.small = count(island.all()) - 1;
      return false;
    }
  }

  static bool is_alive(const Stones<Bits>& island) {
    return Rules::kTakesOwn ? count(island.all()) > 1 : island.mine && island.theirs;
  }

  Rules rules_;
  Arithmetic& arithmetic_;
};

}  // namespace clobber
