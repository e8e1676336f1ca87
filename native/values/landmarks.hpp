// A game's lower and upper bounds among some fixed landmark games. That settles most comparisons of
// two games without a search: G <= H if a landmark lies between them, and G <= H is false if a
// landmark is below G but not below H, or above H but not above G. MCGS and SEGClobber keep bounds
// in ups; these are bit sets, so one step tests all the landmarks.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <initializer_list>
#include <optional>

#ifdef __AVX2__
#include <immintrin.h>
#endif

namespace clobber {

struct Landmark {
  // Landmark i is bit i of the first word, and its negative is bit i of the second.
  using Set = std::array<std::uint64_t, 2>;

  constexpr Landmark(std::initializer_list<int> lefts, std::initializer_list<int> rights)
      : left(set_of(lefts)), right(set_of(rights)) {}

  static constexpr Set set_of(std::initializer_list<int> places) {
    Set set{};
    for (const int i : places) set[i < 0 ? 1 : 0] |= 1ULL << (i < 0 ? -i : i);
    return set;
  }

  Set left, right;
};

// Options are earlier places in the list, and -i is the negative of landmark i. Any list that
// starts with zero is correct. This one goes on with ups and stars, and then with the games that,
// picked greedily, settled most of the comparisons left in a sample from Clobber. The last twelve
// are numbers and their like, for Cannibal.
inline constexpr std::array<Landmark, 64> kLandmarks = {{{{}, {}},
                                                         {{0}, {0}},
                                                         {{0}, {1}},
                                                         {{0}, {0, 1}},
                                                         {{0}, {-3}},
                                                         {{0}, {2}},
                                                         {{0}, {5}},
                                                         {{0}, {4}},
                                                         {{0}, {7}},
                                                         {{0}, {6}},
                                                         {{0}, {9}},
                                                         {{0}, {8}},
                                                         {{0, 1}, {0, 1}},
                                                         {{0, 1, 12}, {0, 1, 12}},
                                                         {{0}, {13}},
                                                         {{12}, {0}},
                                                         {{0}, {-15}},
                                                         {{0, 1}, {0, 3}},
                                                         {{0, 1}, {1, -2}},
                                                         {{0, -3}, {0}},
                                                         {{0}, {3}},
                                                         {{2}, {1}},
                                                         {{2}, {0, 1}},
                                                         {{5}, {0, -3}},
                                                         {{0, 3}, {-4}},
                                                         {{0}, {1, 2}},
                                                         {{4}, {1}},
                                                         {{1, 2}, {-2, 3}},
                                                         {{5}, {2}},
                                                         {{0, 1}, {-5}},
                                                         {{0, -3}, {0, 3}},
                                                         {{0}, {-5}},
                                                         {{-3, 4}, {0, -3, 30}},
                                                         {{1, 2}, {1, -2}},
                                                         {{1, -2, 33}, {-2, -5}},
                                                         {{0, 3}, {0, 1}},
                                                         {{6}, {0}},
                                                         {{0}, {2, 33}},
                                                         {{4, 7}, {-3, 4, 32}},
                                                         {{0}, {25}},
                                                         {{1, 30}, {-4}},
                                                         {{1}, {-7}},
                                                         {{-3}, {-2}},
                                                         {{7}, {0}},
                                                         {{0}, {19}},
                                                         {{0}, {2, -3}},
                                                         {{6}, {5}},
                                                         {{1, -2}, {-6}},
                                                         {{35}, {0}},
                                                         {{0, 1, -27}, {3, -21}},
                                                         {{0, -3}, {-4}},
                                                         {{7, 8}, {4, 7, 38}},
                                                         {{0}, {}},
                                                         {{52}, {}},
                                                         {{53}, {}},
                                                         {{54}, {}},
                                                         {{52}, {52}},
                                                         {{53}, {53}},
                                                         {{54}, {54}},
                                                         {{55}, {55}},
                                                         {{0}, {52}},
                                                         {{60}, {60}},
                                                         {{52}, {0}},
                                                         {{53}, {52}}}};

// The landmarks that have one landmark, or its negative, as an option.
struct LandmarkParents {
  std::uint64_t option = 0, by_left = 0, by_right = 0;
  bool negated = false;
  bool is_next_day = false;  // whether the option is born later than the one before it
};

// For each option that occurs, in order of birthday. The rest of the list is empty.
inline constexpr auto kLandmarkParents = [] {
  constexpr std::size_t kCount = kLandmarks.size();
  std::array<std::size_t, kCount> birthdays{};
  for (std::size_t i = 0; i < kCount; ++i) {
    const auto& [left, right] = kLandmarks[i];
    for (auto rest = left[0] | left[1] | right[0] | right[1]; rest != 0; rest &= rest - 1) {
      birthdays[i] = std::max(birthdays[i], birthdays[std::countr_zero(rest)] + 1);
    }
  }
  std::array<LandmarkParents, kCount> list{};
  std::size_t size = 0;
  for (std::size_t day = 0; day <= std::ranges::max(birthdays); ++day) {
    const std::size_t first = size;
    for (std::size_t i = 0; i < 2 * kCount; ++i) {
      if (birthdays[i / 2] != day) continue;
      LandmarkParents parents{1ULL << i / 2, 0, 0, i % 2 != 0, size == first};
      for (std::size_t parent = 0; parent < kCount; ++parent) {
        parents.by_left |= (kLandmarks[parent].left[i % 2] >> i / 2 & 1) << parent;
        parents.by_right |= (kLandmarks[parent].right[i % 2] >> i / 2 & 1) << parent;
      }
      if ((parents.by_left | parents.by_right) != 0) list[size++] = parents;
    }
  }
  return list;
}();

// Four words: the landmarks that are <= a game, the negatives that are, and the same for >=.
class LandmarkBounds {
 public:
  // The bounds of G, from the unions of the bounds of each side's options.
  static LandmarkBounds from_options(const LandmarkBounds& lefts, const LandmarkBounds& rights) {
    // T <= G unless some G^R <= T or some T^L >= G; and likewise for G <= T. The second kind of
    // exception is struck out day by day, as an option's own bits are final by its birthday.
    const Words l = lefts.words_, r = rights.words_;
    Words g = ~Words{r[2], r[3], l[0], l[1]}, opposite = g, opposite_negated = g;
#pragma GCC unroll 64
    for (const auto& [option, by_left, by_right, negated, is_next_day] : kLandmarkParents) {
      if (is_next_day) opposite = exchanged(g), opposite_negated = reversed(g);
      const Words has_option = Words(((negated ? opposite_negated : opposite) & option) == option);
      g &= ~(has_option & Words{by_left, by_right, by_right, by_left});
    }
    return of(g);
  }

  LandmarkBounds operator-() const { return of(reversed(words_)); }
  void operator|=(const LandmarkBounds& other) { words_ |= other.words_; }

  // Those of the negative if `negate` is 1. It is as often 0, so this takes no branch.
  [[nodiscard]] LandmarkBounds negated_if(std::uint32_t negate) const {
#ifdef __AVX2__
    const __m256i places =
        _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7) ^ _mm256_set1_epi32(6 * negate);
    return of(Words(_mm256_permutevar8x32_epi32(__m256i(words_), places)));
#else
    const std::uint32_t i = 3 * negate;
    return of(Words{words_[i], words_[i ^ 1], words_[i ^ 2], words_[i ^ 3]});
#endif
  }

  [[nodiscard]] bool at_least_zero() const { return (words_[0] & 1) != 0; }
  [[nodiscard]] bool at_most_zero() const { return (words_[2] & 1) != 0; }

  // False if the landmarks refute G <= H.
  [[nodiscard]] bool allows_less_equal(const LandmarkBounds& h) const {
    return !meet(words_ ^ h.words_, words_ ^ ~kBelow);
  }
  // Whether a landmark T has G <= T <= H.
  [[nodiscard]] bool proves_less_equal(const LandmarkBounds& h) const {
    return meet(exchanged(words_) & kBelow, h.words_);
  }
  // Whether a landmark T has G < T <= H. For a union of bounds, H is one of its games.
  [[nodiscard]] bool proves_less(const LandmarkBounds& h) const {
    return meet(exchanged(words_) & ~words_ & kBelow, h.words_);
  }

  // The landmark that the game equals, as its place in the list, or minus that for its negative.
  [[nodiscard]] std::optional<int> equal_landmark() const {
    if (!proves_less_equal(*this)) return std::nullopt;
    const std::uint64_t plain = words_[0] & words_[2];
    return plain != 0 ? std::countr_zero(plain) : -std::countr_zero(words_[1] & words_[3]);
  }

 private:
  // The records of forms are aligned to no more than this.
  typedef std::uint64_t Words __attribute__((vector_size(32), aligned(16)));
  static constexpr Words kBelow = {~0ULL, ~0ULL, 0, 0};

  static LandmarkBounds of(const Words& words) {
    LandmarkBounds bounds;
    bounds.words_ = words;
    return bounds;
  }
  static Words exchanged(const Words& w) { return Words{w[2], w[3], w[0], w[1]}; }
  static Words reversed(const Words& w) { return Words{w[3], w[2], w[1], w[0]}; }

  static bool meet(const Words& a, const Words& b) {
#ifdef __AVX2__
    return _mm256_testz_si256(__m256i(a), __m256i(b)) == 0;
#else
    const Words both = a & b;
    return (both[0] | both[1] | both[2] | both[3]) != 0;
#endif
  }

  Words words_{};
};
static_assert(alignof(LandmarkBounds) == 16);

}  // namespace clobber
