// The values of islands of Clobber or Cannibal Clobber, each worked out once up to symmetry and
// colour swap. Threads may share it. Its tables count against the store's limit, and it must not
// outlive the store.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "bitboard.hpp"
#include "budget.hpp"
#include "grid.hpp"
#include "values/exact_map.hpp"
#include "values/forms.hpp"
#include "values/island_key.hpp"

namespace clobber {

class IslandValues {
 public:
  IslandValues(Forms& forms, Game game)
      : forms_(forms),
        takes_own_(game == Game::kCannibal),
        small_(forms.allowance()),
        large_(forms.allowance()) {
    if (game != Game::kClobber && game != Game::kCannibal) {
      throw std::invalid_argument("a scoring game has no canonical form");
    }
  }

  // The value of one connected island, where Left owns the stones in `left`.
  template <class Bits>
  Form value(Bits left, Bits right, int stride, Meter& meter) {
    if (!takes_own_ && !(left && right)) return kZero;
    if (const auto key = small_key(left, right, stride)) {
      return cached(small_, *key, left, right, stride, meter);
    }
    return large_value(left, right, stride, meter);
  }

  // The sum of any number of islands.
  template <class Bits>
  Form total(Bits left, Bits right, int stride, Meter& meter) {
    Form sum = kZero;
    for_each_island(left | right, stride, [&](const Bits& island) {
      sum = forms_.sum(sum, value(left & island, right & island, stride, meter), meter);
    });
    return sum;
  }

 private:
  template <class Bits>
  [[gnu::noinline]] Form large_value(Bits left, Bits right, int stride, Meter& meter) {
    return cached(large_, large_key(left, right, stride), left, right, stride, meter);
  }

  template <std::size_t kWords, class Bits>
  Form cached(ExactMap<kWords>& table, const IslandKey<kWords>& key, Bits left, Bits right,
              int stride, Meter& meter) {
    const auto as_keyed = [&key](Form g) { return key.swapped ? Forms::negative(g) : g; };
    if (const auto known = table.find(key.words)) return as_keyed(*known);
    const Form g = compute(left, right, stride, meter);
    table.insert(key.words, as_keyed(g));
    return g;
  }

  template <class Bits>
  [[gnu::noinline]] Form compute(Bits left, Bits right, int stride, Meter& meter) {
    meter.count_node();
    std::vector<Form> lefts = options(left, right, stride, meter);
    std::vector<Form> rights = options(right, left, stride, meter);
    for (Form& option : rights) option = Forms::negative(option);
    return forms_.make(std::move(lefts), std::move(rights), meter);
  }

  // The values after each move, with the mover as Left.
  template <class Bits>
  std::vector<Form> options(const Bits& mover, const Bits& other, int stride, Meter& meter) {
    std::vector<Form> values;
    values.reserve(32);
    for_each_square(mover, [&](int square) {
      const Bits from = bit<Bits>(square), near = neighbours(from, stride);
      for_each_square(near & other, [&](int target) {
        const Bits to = bit<Bits>(target);
        values.push_back(total(mover ^ from ^ to, other ^ to, stride, meter));
      });
      // Whichever of its own stones it takes, the same position is left.
      if (takes_own_ && (near & mover)) values.push_back(total(mover ^ from, other, stride, meter));
    });
    return values;
  }

  Forms& forms_;
  bool takes_own_;
  ExactMap<3> small_;
  ExactMap<25> large_;
};

}  // namespace clobber
