// How a game compares with some fixed landmark games. That settles most comparisons of two games
// without a search: G <= H if a landmark lies between them, and G <= H is false if a landmark is
// below G but not below H, or above H but not above G.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>

namespace clobber {

// Landmark i is bit i of the first word, and its negative is bit i of the second.
struct LandmarkSet {
  std::uint64_t plain = 0, negated = 0;

  constexpr LandmarkSet operator-() const { return {negated, plain}; }
  constexpr LandmarkSet operator~() const { return {~plain, ~negated}; }
  constexpr LandmarkSet operator|(LandmarkSet s) const {
    return {plain | s.plain, negated | s.negated};
  }
  constexpr LandmarkSet operator&(LandmarkSet s) const {
    return {plain & s.plain, negated & s.negated};
  }
  constexpr explicit operator bool() const { return (plain | negated) != 0; }
};

// Each landmark's options are earlier landmarks. Any such list is correct; a good one is fast.
struct Landmarks {
  std::array<LandmarkSet, 64> left{}, right{};
  int size = 0;

  constexpr LandmarkSet add(LandmarkSet lefts, LandmarkSet rights) {
    left[size] = lefts, right[size] = rights;
    return {std::uint64_t{1} << size++, 0};
  }

  constexpr Landmarks() {
    const LandmarkSet zero = add({}, {});
    const LandmarkSet star = add(zero, zero);
    const LandmarkSet star2 = add(zero | star, zero | star);
    const LandmarkSet star3 = add(zero | star | star2, zero | star | star2);
    std::array<LandmarkSet, 4> ups = {add(zero, star), add(zero | star, zero), add(zero, star3),
                                      add(zero, star2)};
    for (int n = 2; n <= 7; ++n) {
      ups = {add(zero, ups[1]), add(zero, ups[0]), add(zero, ups[3]), add(zero, ups[2])};
    }
    LandmarkSet integer = zero;
    for (int n = 1; n <= 8; ++n) {
      const LandmarkSet next = add(integer, {});
      const LandmarkSet half = add(integer, next);
      add(half, half);
      add(next, next);
      integer = next;
    }
  }
};

inline constexpr Landmarks kLandmarks;

struct Profile {
  LandmarkSet below, above;  // the landmarks that are <= the game, and those that are >= it

  constexpr Profile operator-() const { return {-above, -below}; }

  // The profile of G, from the landmarks <= some Left option and those >= some Right option.
  static constexpr Profile from_options(LandmarkSet below_left, LandmarkSet above_right) {
    Profile g;
    for (int i = 0; i < kLandmarks.size; ++i) {
      const LandmarkSet left = kLandmarks.left[i], right = kLandmarks.right[i];
      const auto bit_if = [i](bool holds) { return std::uint64_t{holds} << i; };
      // T <= G unless some T^L >= G or some G^R <= T; and likewise for G <= T.
      g.below = g.below | (LandmarkSet{bit_if(!(left & g.above)), bit_if(!(-right & g.above))} &
                           ~above_right);
      g.above = g.above |
                (LandmarkSet{bit_if(!(right & g.below)), bit_if(!(-left & g.below))} & ~below_left);
    }
    return g;
  }

  [[nodiscard]] constexpr bool at_least_zero() const { return (below.plain & 1) != 0; }
  [[nodiscard]] constexpr bool at_most_zero() const { return (above.plain & 1) != 0; }
};

// Whether G <= H, where the landmarks tell.
constexpr std::optional<bool> less_equal_by_landmarks(const Profile& g, const Profile& h) {
  if ((g.below & ~h.below) | (h.above & ~g.above)) return false;
  if (g.above & h.below) return true;
  return std::nullopt;
}

}  // namespace clobber
