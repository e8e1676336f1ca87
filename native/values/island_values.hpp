// The values of islands of any size, by memoized recursion: an island's options are the sums of the
// components that its moves leave. Each is worked out once up to symmetry and colour swap. Threads
// may share it. Its tables count against the store's limit, and it must not outlive the store.
//
// Most islands are handed to GraphValues. Those that are too large for it, or nearly of one colour,
// are keyed by their squares, and their moves are listed here. That goes stone by stone, where the
// rules go direction by direction: all the moves of one stone leave the same components, which are
// then found only once.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "rules/bitboard.hpp"
#include "rules/games.hpp"
#include "support/budget.hpp"
#include "values/concurrent_map.hpp"
#include "values/forms.hpp"
#include "values/graph_values.hpp"
#include "values/island_key.hpp"

namespace clobber {

class IslandValues {
 public:
  IslandValues(Forms& forms, Game game)
      : forms_(forms),
        takes_own_(rules_of(game).takes_own),
        uses_graphs_(forms.allowance().limit() >= kLeastBytesForGraphs),
        graphs_(forms, takes_own_),
        small_(forms.allowance()),
        large_(forms.allowance()) {
    if (!rules_of(game).is_sum_of_islands) {
      throw std::invalid_argument("a scoring game has no canonical form");
    }
  }

  // The value of one connected island, where Left owns the stones in `left`.
  template <class Bits>
  Form value(Bits left, Bits right, int stride, Meter& meter) {
    if (is_dead(left, right)) return kZero;
    if (suits_graph(left, right)) return graphs_.value(left, right, stride, meter);
    if (const auto key = small_key(left, right, stride)) {
      return cached(small_, *key, left, right, stride, meter);
    }
    return large_value(left, right, stride, meter);
  }

  // The same, for an island that will not be asked for again: its squares are not kept. Its graph
  // is, since many islands share that.
  template <class Bits>
  Form value_unstored(Bits left, Bits right, int stride, Meter& meter) {
    if (suits_graph(left, right)) return graphs_.value(left, right, stride, meter);
    return compute(left, right, stride, meter);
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
  static constexpr int kUsualComponents = 64;  // room that spares most islands a second allocation
  static constexpr int kBitsPerTick = 1024;  // moves on wide boards are slow: check the clock more
  // A graph costs as much as a few positions, which only its other colourings repay. There are few
  // of those unless the rarer colour has one stone in so many.
  static constexpr int kRarestColour = 5;
  // It also takes a kilobyte or more, so a small store goes further without graphs.
  static constexpr std::size_t kLeastBytesForGraphs = std::size_t{32} << 20;

  template <class Bits>
  [[nodiscard]] bool suits_graph(const Bits& left, const Bits& right) const {
    const int lefts = count(left), rights = count(right), stones = lefts + rights;
    return uses_graphs_ && stones <= kMaxWideVertices &&
           stones <= kRarestColour * std::min(lefts, rights);
  }

  template <class Bits>
  [[gnu::noinline]] Form large_value(Bits left, Bits right, int stride, Meter& meter) {
    return cached(large_, large_key(left, right, stride), left, right, stride, meter);
  }

  template <std::size_t kWords, class Bits>
  Form cached(ConcurrentMap<kWords>& table, const IslandKey<kWords>& key, Bits left, Bits right,
              int stride, Meter& meter) {
    const auto as_keyed = [&key](Form g) { return key.swapped ? Forms::negative(g) : g; };
    if (const auto known = table.find(key.words)) return as_keyed(*known);
    const Form g = compute(left, right, stride, meter);
    table.insert(key.words, as_keyed(g));
    return g;
  }

  // An island that a move leaves.
  template <class Bits>
  struct Component {
    Bits mover, other;
    std::optional<SmallKey> key;
    int move;
  };

  template <class Bits>
  [[gnu::noinline]] Form compute(Bits left, Bits right, int stride, Meter& meter) {
    meter.count_node();
    // All components are listed before any is looked up, so that their cache misses overlap.
    std::vector<Component<Bits>> components;
    components.reserve(kUsualComponents);
    const int left_moves = list_components(left, right, stride, 0, components);
    const int moves = list_components(right, left, stride, left_moves, components);
    meter.tick(moves * kWidth<Bits> / kBitsPerTick);

    std::vector<Form> lefts(left_moves), rights(moves - left_moves);
    for (const auto& [mover, other, key, move] : components) {
      const Form g = key ? cached(small_, *key, mover, other, stride, meter)
                         : value(mover, other, stride, meter);
      Form& option = move < left_moves ? lefts[move] : rights[move - left_moves];
      option = forms_.sum(option, move < left_moves ? g : Forms::negative(g), meter);
    }
    return forms_.make(lefts, rights, meter);
  }

  // Numbers the moves from `move` on, and returns the next number.
  template <class Bits>
  int list_components(const Bits& mover, const Bits& other, int stride, int move,
                      std::vector<Component<Bits>>& components) const {
    const Bits movable = mover & neighbours(takes_own_ ? mover | other : other, stride);
    for_each_square(movable, [&](int square) {
      const Bits from = bit<Bits>(square), near = neighbours(from, stride);
      std::array<Bits, 4> islands{};
      int parts = 0;
      for_each_island((mover | other) ^ from, stride,
                      [&](const Bits& island) { islands[parts++] = island; });
      const auto add_move = [&](const Bits& taken) {
        for (const Bits& island : std::span(islands).first(parts)) {
          const Bits own = (mover | taken) & island, enemy = island ^ own;
          if (is_dead(own, enemy)) continue;
          const auto key = suits_graph(own, enemy) ? std::nullopt : small_key(own, enemy, stride);
          components.push_back({own, enemy, key, move});
          if (key) small_.prefetch(key->words);
        }
        ++move;
      };
      for_each_square(near & other, [&](int target) { add_move(bit<Bits>(target)); });
      // Whichever of its own stones it takes, the same position is left.
      if (takes_own_ && (near & mover)) add_move(Bits{});
    });
    return move;
  }

  template <class Bits>
  [[nodiscard]] bool is_dead(const Bits& left, const Bits& right) const {
    return takes_own_ ? count(left | right) <= 1 : !(left && right);
  }

  Forms& forms_;
  bool takes_own_, uses_graphs_;
  GraphValues graphs_;
  ConcurrentMap<kSmallKeyWords> small_;
  ConcurrentMap<kLargeKeyWords> large_;
};

}  // namespace clobber
