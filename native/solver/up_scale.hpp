// A scale of ten simple games: from two downs to two ups, with and without a star. Most small
// islands of Clobber add up to one of them, or can be told from an island by one of them.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "support/pages.hpp"
#include "values/forms.hpp"

namespace clobber {

// How a game compares with each game of the scale.
struct Standing {
  // Bit i stands for the scale's i-th game: 0, *, and then each other one before its negative.
  using Games = std::uint16_t;
  Games below, above;  // those that are <= the game, and those that are >= it

  static constexpr Games negatives(Games games) {
    return Games((games & 3) | (games & 0x5554) << 1 | (games & 0xAAA8) >> 1);
  }
  constexpr Standing operator-() const { return {negatives(above), negatives(below)}; }
  friend bool operator==(Standing, Standing) = default;

  // Whether this game is <= h, where that follows because the order of games is transitive.
  [[nodiscard]] std::optional<bool> is_at_most(Standing h) const {
    if (((below & ~h.below) | (h.above & ~above)) != 0) return false;
    if ((above & h.below) != 0) return true;
    return std::nullopt;
  }
};

// Threads may share it. It must not outlive the forms.
class UpScale {
 public:
  UpScale(Forms& forms, std::size_t cached) : forms_(forms), cache_(cached) {
    Budget unlimited;
    Meter meter(unlimited);
    const auto listed = [&](Standing::Games games) {
      std::vector<Form> options;
      for_each_square(Bits64{games}, [&](int i) { options.push_back(games_[i]); });
      return options;
    };
    for (int i = 0; i < kGames; ++i) {
      games_[i] = forms.make(listed(kOptions[i].left), listed(kOptions[i].right), meter);
    }
  }

  Standing standing(Form g, Meter& meter) const {
    std::atomic<Known>& slot = cache_[g * 0x9E3779B97F4A7C15 >> 40 & (cache_.size() - 1)];
    Known known = slot.load(std::memory_order_relaxed);
    if (known.form_plus_one != g + 1) {
      slot.store(known = {g + 1, compare(g, meter)}, std::memory_order_relaxed);
    }
    return known.standing;
  }

  // The standing of G, from the games that are <= some Left option, and >= some Right option. By
  // the definition of the order, T <= G unless some G^R <= T or some T^L >= G; and likewise G <= T.
  static Standing from_options(Standing options) {
    Standing g{};
    for (int i = 0; i < kGames; ++i) {
      const auto game = Standing::Games(1 << i);
      if (((options.above & game) | (kOptions[i].left & g.above)) == 0) g.below |= game;
      if (((options.below & game) | (kOptions[i].right & g.below)) == 0) g.above |= game;
    }
    return g;
  }

 private:
  struct Sides {
    Standing::Games left, right;
  };
  struct alignas(8) Known {
    Form form_plus_one;
    Standing standing;
  };

  static constexpr int kGames = 10;
  // 0, *, up {0|*}, up star {0,*|0}, double up star {0|up}, double up {0|up star}.
  static constexpr std::array<Sides, kGames> kOptions{
      {{0, 0}, {1, 1}, {1, 2}, {2, 1}, {3, 1}, {1, 3}, {1, 4}, {8, 1}, {1, 16}, {32, 1}}};

  [[gnu::noinline]] Standing compare(Form g, Meter& meter) const {
    Standing result{};
    for (int i = 0; i < kGames; ++i) {
      if (forms_.less_equal(games_[i], g, meter)) result.below |= 1 << i;
      if (forms_.less_equal(g, games_[i], meter)) result.above |= 1 << i;
    }
    return result;
  }

  Forms& forms_;
  std::array<Form, kGames> games_{};
  Pages<std::atomic<Known>> cache_;  // its size is a power of two
};

}  // namespace clobber
