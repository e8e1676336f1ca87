// An exact name for an island that is the same however it is placed, turned, mirrored or coloured.
//
// The island's bounding box is laid with its rows along the longer side and packed with no padding.
// The key is the least of its images: both colours' cells and the box's width.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>
#include <utility>

#include "bitboard.hpp"

namespace clobber {

template <std::size_t kWords>
struct IslandKey {
  std::array<std::uint32_t, kWords> words;
  bool swapped;  // whether the key shows the island with its colours swapped
};

// For a box of up to 45 cells: twice that and a width make 96 bits.
using SmallKey = IslandKey<3>;
using LargeKey = IslandKey<25>;
constexpr int kSmallBox = 45;

namespace island_key_detail {

constexpr Bits64 reversed(Bits64 x) {
  x = __builtin_bswap64(x);
  x = (x & 0x0F0F0F0F0F0F0F0F) << 4 | (x >> 4 & 0x0F0F0F0F0F0F0F0F);
  x = (x & 0x3333333333333333) << 2 | (x >> 2 & 0x3333333333333333);
  return (x & 0x5555555555555555) << 1 | (x >> 1 & 0x5555555555555555);
}

// Of eight rows of eight.
constexpr Bits64 transposed(Bits64 x) {
  const auto exchange = [&x](Bits64 mask, int distance) {
    const Bits64 differing = (x ^ x >> distance) & mask;
    x ^= differing | differing << distance;
  };
  exchange(0x00AA00AA00AA00AA, 7);
  exchange(0x0000CCCC0000CCCC, 14);
  exchange(0x00000000F0F0F0F0, 28);
  return x;
}

// Rows of `width` cells, one after the other: in order, and in reverse order.
struct Packed {
  Bits64 upright = 0, flipped = 0;

  void add_row(Bits64 row, int y, int width) {
    upright |= row << (y * width);
    flipped = flipped << width | row;
  }
};

class LeastImage {
 public:
  explicit LeastImage(int cells) : unused_(64 - cells) {}

  // Offers the four images that keep the rows as rows.
  void offer(Packed left, Packed right) {
    offer(left.upright, right.upright);
    offer(left.flipped, right.flipped);
    offer(reversed(left.upright) >> unused_, reversed(right.upright) >> unused_);
    offer(reversed(left.flipped) >> unused_, reversed(right.flipped) >> unused_);
  }

  [[nodiscard]] SmallKey key(int width) const {
    const Bits128 all = Bits128(high_) << (kSmallBox + 6) | (low_ >> 1 << 6 | Bits64(width));
    return {{std::uint32_t(all), std::uint32_t(all >> 32), std::uint32_t(all >> 64)},
            (low_ & 1) != 0};
  }

 private:
  void offer(Bits64 left, Bits64 right) {
    const Bits64 high = std::max(left, right);
    const Bits64 low = std::min(left, right) << 1 | Bits64{left < right};
    const bool less = (Bits128(high) << 64 | low) < (Bits128(high_) << 64 | low_);
    high_ = less ? high : high_;
    low_ = less ? low : low_;
  }

  int unused_;
  Bits64 high_ = ~Bits64{0}, low_ = 0;
};

using Rows = std::array<Bits64, kSmallBox>;

inline Packed pack_rows(const Rows& rows, int shift, int width, int height) {
  Packed packed;
  for (int y = 0; y < height; ++y) packed.add_row(rows[y] >> shift, y, width);
  return packed;
}

inline Packed pack_columns(const Rows& rows, int shift, int width, int height) {
  Packed packed;
  if (height <= 8) {
    Bits64 square = 0;
    for (int y = 0; y < height; ++y) square |= rows[y] >> shift << (8 * y);
    square = transposed(square);
    for (int x = 0; x < width; ++x) packed.add_row(square >> (8 * x) & 0xFF, x, height);
    return packed;
  }
  for (int x = 0; x < width; ++x) {
    Bits64 column = 0;
    for (int y = 0; y < height; ++y) column |= (rows[y] >> (shift + x) & 1) << y;
    packed.add_row(column, x, height);
  }
  return packed;
}

// The first column and the number of columns that hold stones.
template <class Bits>
std::pair<int, int> column_range(const Bits& stones, int stride) {
  int first = stride, last = 0;
  for_each_square(stones, [&](int square) {
    first = std::min(first, square % stride), last = std::max(last, square % stride);
  });
  return {first, last - first + 1};
}

}  // namespace island_key_detail

// Nothing if the island's box is not small.
template <class Bits>
std::optional<SmallKey> small_key(Bits left, Bits right, int stride) {
  using namespace island_key_detail;
  int start = int(unsigned(lowest(left | right)) / unsigned(stride)) * stride;
  int row_length = stride;
  if (stride >= 64) {
    const auto [first, width] = column_range(left | right, stride);
    if (width > kSmallBox) return std::nullopt;
    start += first, row_length = width;
  }
  const Bits64 row_mask = (Bits64{1} << row_length) - 1;
  left = left >> start, right = right >> start;

  Rows left_rows, right_rows;  // NOLINT(*-member-init): only the first `height` are read
  int height = 0;
  Bits64 columns = 0;
  for (; left | right; left = left >> stride, right = right >> stride, ++height) {
    if (height == kSmallBox) return std::nullopt;
    columns |= left_rows[height] = word(left, 0) & row_mask;
    columns |= right_rows[height] = word(right, 0) & row_mask;
  }
  const int shift = std::countr_zero(columns), width = int(std::bit_width(columns)) - shift;
  if (width * height > kSmallBox) return std::nullopt;

  LeastImage least(width * height);
  if (width >= height) {
    least.offer(pack_rows(left_rows, shift, width, height),
                pack_rows(right_rows, shift, width, height));
  }
  if (width <= height) {
    least.offer(pack_columns(left_rows, shift, width, height),
                pack_columns(right_rows, shift, width, height));
  }
  return least.key(std::max(width, height));
}

template <class Bits>
LargeKey large_key(const Bits& left, const Bits& right, int stride) {
  const Bits stones = left | right;
  const auto columns = island_key_detail::column_range(stones, stride);
  const int width = columns.second, bottom = lowest(stones) / stride;
  int height = 0;
  for_each_square(stones, [&](int square) { height = square / stride - bottom + 1; });

  std::optional<LargeKey> least;
  for (int symmetry = width < height ? 4 : 0; symmetry < (width > height ? 4 : 8); ++symmetry) {
    const auto image = [&](const Bits& colour) {
      std::array<std::uint32_t, 12> cells{};
      for_each_square(colour, [&](int square) {
        int x = square % stride - columns.first, y = square / stride - bottom;
        if ((symmetry & 1) != 0) x = width - 1 - x;
        if ((symmetry & 2) != 0) y = height - 1 - y;
        const int cell = (symmetry & 4) != 0 ? x * height + y : y * width + x;
        cells[cell / 32] |= std::uint32_t{1} << cell % 32;
      });
      return cells;
    };
    const auto lefts = image(left), rights = image(right);
    LargeKey key{{std::uint32_t(std::max(width, height))}, lefts < rights};
    std::ranges::copy(key.swapped ? rights : lefts, key.words.begin() + 1);
    std::ranges::copy(key.swapped ? lefts : rights, key.words.begin() + 13);
    if (!least || key.words < least->words) least = key;
  }
  return *least;  // NOLINT(bugprone-unchecked-optional-access): there are four images or more
}

}  // namespace clobber
