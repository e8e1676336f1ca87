// The walk (walk.hpp) of a strategy that moves last. It takes the steps of checker/inference.hpp,
// but on bitboards and with the solver's values. Stones stay where the root has them, and `mine`
// are always Left's. A position is named only when it becomes a claim.
#pragma once

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "proofs/claim_key.hpp"
#include "proofs/named_position.hpp"
#include "proofs/oracle.hpp"
#include "proofs/walk.hpp"

namespace clobber {

template <class Bits>
class WinWalk {
 public:
  WinWalk(Walk& walk, Game game, const Layout& layout, int small, const Oracle& oracle,
          Budget& budget)
      : walk_(walk),
        game_(game),
        takes_own_(rules_of(game).takes_own),
        rows_(layout.rows()),
        stride_(layout.stride()),
        small_(small),
        oracle_(oracle),
        values_(oracle.values()),
        forms_(values_.forms),
        budget_(budget),
        meter_(budget) {}

  // Left must win stones + value, with Right to move.
  void prove(const Stones<Bits>& position, Form value) {
    const Split islands = split(position);
    const Sum small = plus({value}, position, islands);
    if (wins(islands, small)) return;
    agree(bool(islands.large));
    value = total(small);
    const Stones<Bits> stones = position.within(islands.large);
    const NamedPosition<Bits> named(stones, stride_);
    const std::vector<Move> steps = in_order(stones.theirs, stones.mine, named);
    std::vector<int> replies = walk_.replies_to_steps(
        steps.size(), [&](std::size_t i) { return reply(after(stones, steps[i]), value, named); });
    for (const Form option : forms_.right(value)) {
      walk_.along(Walk::kInTheValue, [&] { replies.push_back(reply(stones, option, named)); });
    }
    walk_.add_claim(named.name(), islands.key.bytes(), int(value), replies);
  }

 private:
  // The islands that stay, their key, and the small islands. Dead ones are in neither.
  struct Split {
    Bits large{}, small{};
    ClaimKey key;
  };
  // As in checker/forms.hpp, the costliest addition is put off.
  struct Sum {
    Form latest = kZero, others = kZero;
  };

  int reply(const Stones<Bits>& position, Form value, const NamedPosition<Bits>& named) {
    meter_.tick();
    const Split islands = split(position);
    const Sum small = plus({value}, position, islands);
    if (wins_in_the_value(islands, small)) return 0;
    agree(bool(islands.large));
    const Stones<Bits> stones = position.within(islands.large);
    const auto place_of = [&](Move step) {
      int earlier = 0;
      for_each_step(position.mine, targets(position.mine, position.theirs), stride_,
                    [&](Move other) { earlier += named.order(other) < named.order(step); });
      return earlier;
    };
    if (const auto step = settled_step(stones, small)) return place_of(*step) + 1;

    const auto play = [&](Move step) {
      const int place = place_of(step);
      walk_.along(place, [&] { prove(after(position, step), value); });
      return place + 1;
    };
    const int steps = count_steps(position.mine, targets(position.mine, position.theirs), stride_);
    if (const auto begun = walk_.begun_reply(steps)) {
      return play(in_order(position.mine, position.theirs, named)[*begun]);
    }
    const Form whole = total(small);
    const auto [from, to] = agreed(oracle_.win(grid_of(stones), whole, budget_));
    if (from != to) return play({square_of(from), square_of(to)});
    walk_.along(Walk::kInTheValue, [&] { prove(stones, forms_.left(whole)[from]); });
    return 0;
  }

  // One of Left's steps that needs no new claim.
  std::optional<Move> settled_step(const Stones<Bits>& stones, Sum small) {
    std::optional<Move> found;
    for_each_step(stones.mine, targets(stones.mine, stones.theirs), stride_, [&](Move step) {
      if (found) return;
      const Stones<Bits> position = after(stones, step);
      const Split islands = split(position);
      // Most steps reach no claim at all, and then their small islands need no values.
      if (islands.large && islands.small && !walk_.claims.has(islands.key.bytes())) return;
      if (wins(islands, plus(small, position, islands))) found = step;
    });
    return found;
  }

  bool wins(const Split& islands, Sum small) {
    if (!islands.large) return less_equal(Forms::negative(small.others), small.latest);
    return has_claim(islands, [&](Form bound) { return less_equal(bound, total(small)); });
  }

  bool wins_in_the_value(const Split& islands, Sum small) {
    if (!islands.large) return !less_equal(small.latest, Forms::negative(small.others));
    if (small.latest == kZero) return false;
    return has_claim(islands, [&](Form bound) {
      return std::ranges::any_of(forms_.left(total(small)),
                                 [&](Form option) { return less_equal(bound, option); });
    });
  }

  template <class Fits>
  bool has_claim(const Split& islands, Fits fits) {
    return walk_.settled(
        walk_.claims.any(islands.key.bytes(), [&](int bound) { return fits(Form(bound)); }));
  }

  [[nodiscard]] Split split(const Stones<Bits>& stones) const {
    Split islands;
    for_each_island(stones.all(), stride_, [&](const Bits& squares) {
      const Stones<Bits> island = stones.within(squares);
      if (takes_own_ ? count(squares) == 1 : !(island.mine && island.theirs)) return;
      if (count(squares) <= small_) {
        islands.small |= squares;
      } else if (islands.large && cancel_negative(island, stones, islands.large)) {
        islands.key = {};
        for_each_island(islands.large, stride_,
                        [&](const Bits& each) { add_to(islands.key, stones.within(each)); });
      } else {
        islands.large |= squares;
        add_to(islands.key, island);
      }
    });
    return islands;
  }

  // Takes the island's negative out of `large`, if it is there.
  [[gnu::noinline]] bool cancel_negative(const Stones<Bits>& island, const Stones<Bits>& stones,
                                         Bits& large) const {
    Bits negative{};
    for_each_island(large, stride_, [&](const Bits& squares) {
      const Stones<Bits> swapped{stones.theirs & squares, stones.mine & squares};
      if (count(swapped.mine) == count(island.mine) &&
          count(swapped.theirs) == count(island.theirs) && name_of(swapped) == name_of(island)) {
        negative = squares;
      }
    });
    large ^= negative;
    return bool(negative);
  }

  [[gnu::noinline]] void add_to(ClaimKey& key, const Stones<Bits>& island) const {
    if (const auto small = small_key(island.mine, island.theirs, stride_)) return key.add(*small);
    key.add(name_of(island));
  }

  [[nodiscard]] std::string name_of(const Stones<Bits>& island) const {
    return NamedIsland(island, stride_).image.name;
  }

  // With the values of the small islands.
  Sum plus(Sum sum, const Stones<Bits>& stones, const Split& islands) {
    for_each_island(islands.small, stride_, [&](const Bits& island) {
      const std::optional<Form> value = values_.value(stones.within(island), stride_, meter_);
      if (!value) throw OutOfMemory();
      Form g = *value;
      if (forms_.birthday(g) > forms_.birthday(sum.latest)) std::swap(g, sum.latest);
      sum.others = forms_.sum(sum.others, g, meter_);
    });
    return sum;
  }

  Form total(Sum sum) { return forms_.sum(sum.latest, sum.others, meter_); }
  bool less_equal(Form g, Form h) { return forms_.less_equal(g, h, meter_); }

  [[nodiscard]] Bits targets(const Bits& movers, const Bits& others) const {
    return takes_own_ ? movers | others : others;
  }

  [[nodiscard]] std::vector<Move> in_order(const Bits& movers, const Bits& others,
                                           const NamedPosition<Bits>& named) const {
    std::vector<Move> steps;
    steps.reserve(count_steps(movers, targets(movers, others), stride_));
    for_each_step(movers, targets(movers, others), stride_,
                  [&](Move step) { steps.push_back(step); });
    std::ranges::sort(steps, {}, [&](Move step) { return named.order(step); });
    return steps;
  }

  static Stones<Bits> after(const Stones<Bits>& stones, Move step) {
    if (!has(stones.mine, step.from)) return Stones<Bits>{stones.theirs, stones.mine}.after(step);
    const Stones<Bits> swapped = stones.after(step);
    return {swapped.theirs, swapped.mine};
  }

  // The grid is the bitboard without its padding.
  [[nodiscard]] Grid grid_of(const Stones<Bits>& stones) const {
    std::vector<int> cells(std::size_t(rows_ * (stride_ - 1)));
    for_each_square(stones.all(), [&](int square) {
      cells[square - square / stride_] = has(stones.mine, square) ? 1 : -1;
    });
    return {game_, stride_ - 1, rows_, std::move(cells)};
  }
  [[nodiscard]] std::uint16_t square_of(int cell) const {
    return std::uint16_t(cell + cell / (stride_ - 1));
  }

  Walk& walk_;
  Game game_;
  bool takes_own_;
  int rows_, stride_, small_;
  const Oracle& oracle_;
  ValueStore& values_;
  Forms& forms_;
  Budget& budget_;
  Meter meter_;
};

}  // namespace clobber
