// A quick way to the least image of an island, for those that fit 8x8 or 16x4: nearly all that the
// solver meets. Others take values/island_key.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <optional>

#include "rules/games.hpp"
#include "values/island_key.hpp"

namespace clobber {

// The island in the corner of a grid whose rows have 8 or 16 squares. Images are compared by one
// colour alone. If that ties, an island may have two least images, which only loses a
// transposition.
struct CompactImage {
  Bits64 first, second;  // the mover's stones are first, unless `swapped`
  bool swapped, is_wide;
};

// Rows of `width` squares, `from` apart, laid `to` apart. They must fit.
inline Bits64 with_stride(Bits64 rows, int width, int from, int to) {
  const Bits64 row = (Bits64{1} << width) - 1;
#ifdef __BMI2__
  static constexpr auto kFirstColumns = [] {
    std::array<Bits64, 64> columns{};
    for (int stride = 1; stride < 64; ++stride) {
      for (int square = 0; square < 64; square += stride) columns[stride] |= Bits64{1} << square;
    }
    return columns;
  }();
  return _pdep_u64(_pext_u64(rows, row * kFirstColumns[from]), row * kFirstColumns[to]);
#else
  Bits64 result = 0;
  for (int place = 0; rows != 0; rows >>= from, place += to) result |= (rows & row) << place;
  return result;
#endif
}

template <class Bits>
[[gnu::flatten]] std::optional<CompactImage> compact_image(const Stones<Bits>& island, int stride) {
  using island_key_detail::reversed, island_key_detail::transposed;
  if (stride >= 64) return std::nullopt;
  const int start = int(unsigned(lowest(island.all())) / unsigned(stride)) * stride;
  const Bits lowered = shifted_down(island.all(), start);
  if (Bits(word(lowered, 0)) != lowered) return std::nullopt;
  int height = int(unsigned(std::bit_width(word(lowered, 0)) - 1) / unsigned(stride)) + 1;
  Bits64 columns = word(lowered, 0);
  for (int distance = stride; distance < 64; distance *= 2) columns |= columns >> distance;
  columns &= (Bits64{1} << stride) - 1;
  const int corner = lowest(columns);
  int width = int(std::bit_width(columns)) - corner;
  const bool is_wide = width > 8;
  if (width > 16 || height > (is_wide ? 4 : 8)) return std::nullopt;

  const int row = is_wide ? 16 : 8;
  const Bits64 my_rows = word(shifted_down(island.mine, start), 0) >> corner;
  Bits64 mine = with_stride(my_rows, width, stride, row);
  Bits64 theirs = with_stride(word(lowered, 0) >> corner ^ my_rows, width, stride, row);

  // The least of the mover's images and of the opponent's, each with the other colour beside it.
  Bits64 my_least = ~Bits64{0}, beside_mine = 0, their_least = ~Bits64{0}, beside_theirs = 0;
  const auto offer = [&](Bits64 a, Bits64 b) {
    beside_mine ^= (beside_mine ^ b) & -Bits64{a < my_least}, my_least = std::min(my_least, a);
    beside_theirs ^= (beside_theirs ^ a) & -Bits64{b < their_least};
    their_least = std::min(their_least, b);
  };
  const auto offer_four = [&] {
    const int above = 64 - height * row;
    const Bits64 odd_bytes = is_wide ? 0x00FF00FF00FF00FF : 0;
    const auto flipped = [&](Bits64 grid) {
      grid = __builtin_bswap64(grid);
      const Bits64 differing = (grid ^ grid >> 8) & odd_bytes;
      return (grid ^ differing ^ differing << 8) >> above;
    };
    const Bits64 a = reversed(mine) >> (above + row - width);
    const Bits64 b = reversed(theirs) >> (above + row - width);
    offer(mine, theirs), offer(flipped(mine), flipped(theirs));
    offer(a, b), offer(flipped(a), flipped(b));
  };
  if (width >= height) offer_four();
  if (width <= height) {
    mine = transposed(mine), theirs = transposed(theirs), std::swap(width, height);
    offer_four();
  }
  const bool swapped = their_least < my_least;
  return CompactImage{std::min(my_least, their_least),
                      beside_mine ^ ((beside_mine ^ beside_theirs) & -Bits64{swapped}), swapped,
                      is_wide};
}

}  // namespace clobber
