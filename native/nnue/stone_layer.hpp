// The layer with which a proof-cost network sees beyond a stone's own pattern.
//
// A stone's channels are the sum of a row of weights for its own feature and a row for each
// neighbour's, and go through a ReLU. So they can tell how patterns fit together, for the price of
// look-ups. The channels of all stones are added up, and a matrix takes that pool to the hidden
// layer (network.hpp). A move changes most stones of a small position, so nothing is updated.
//
// Channels have 8 bits and saturate: if they wrapped, one far below 0 would become active. The
// wider sums wrap, which can only spoil an estimate.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <vector>

#include "hidden.hpp"
#include "rules/games.hpp"
#include "vectors.hpp"

namespace clobber {

class StoneLayer {
 public:
  static constexpr int kChannels = 64, kUnits = Block::kUnits;
  // A feature's rows: for the stone itself, and for a neighbour of the mover's and the opponent's.
  enum Role : std::uint8_t { kOwn, kToMine, kToTheirs, kRoles };
  // A channel's 1; and the matrix's products are shifted down by so many bits.
  static constexpr int kChannelScale = 64, kPoolShift = 12;

  // The rows on the squares of a board, with room for neighbours beyond its edges. Between calls
  // all are the empty one.
  template <class Bits>
  struct Board {
    static constexpr int kMargin = std::min(kWidth<Bits>, 256);
    static_assert(kMaxSide < 256);
    alignas(Shorts) std::array<std::uint16_t, kWidth<Bits> + 2 * kMargin> rows{};
  };

  StoneLayer() = default;

  // The matrix has kUnits weights for each channel. The rows are 8-bit numbers.
  StoneLayer(std::span<const std::int16_t> matrix, std::span<const std::byte> rows)
      : rows_(kRoles + rows.size() / kChannels) {
    std::memcpy(static_cast<void*>(&rows_[kRoles]), rows.data(), rows.size());
    for (int channel = 0; channel < kChannels; ++channel) {
      Pair& pair = matrix_[channel % 2][channel / 4];
      for (int unit = 0; unit < kUnits; ++unit) {
        const int place = unit / 2 * 2 + channel / 2 % 2;
        pair[unit % 2].vectors[place / kShortsAVector][place % kShortsAVector] =
            matrix[channel * kUnits + unit];
      }
    }
  }

  // What the stones add to the hidden layer.
  template <class Bits, class FeatureOf>
  [[nodiscard, gnu::always_inline]] Block hidden(const Stones<Bits>& stones, int stride,
                                                 FeatureOf feature_of, Board<Bits>& board) const {
    std::uint16_t* const rows = &board.rows[board.kMargin];
    for_each_square(stones.all(), [&](int square) {
      rows[square] = std::uint16_t((feature_of(square) + 1) * kRoles * kWordsARow);
    });
    // Two channels share 16 bits. The upper is added up apart, and then taken out of the whole.
    Shorts whole[kVectors] = {}, upper[kVectors] = {};  // NOLINT(*-avoid-c-arrays): see Units
    const auto* const own = reinterpret_cast<const std::uint64_t*>(rows_.data());
    for (int first = 0; first < kWidth<Bits>; first += 64) {
      const Bits64 mine = word(stones.mine, first / 64);
      for (Bits64 left = word(stones.all(), first / 64); left != 0; left &= left - 1) {
        const std::uint16_t* const row = rows + first + lowest(left);
        const auto* const near = own + kWordsARow * (kToTheirs - (mine >> lowest(left) & 1));
#pragma GCC unroll 4
        for (int i = 0; i < kVectors; ++i) {
          const auto at = [i](const std::uint64_t* words) {
            return reinterpret_cast<const Bytes*>(words)[i];
          };
          Bytes sum = add(add(at(near + row[1]), at(near + row[-1])), at(own + row[0]));
          sum = add(sum, add(at(near + row[stride]), at(near + row[-stride])));
          const auto active = Shorts(sum > 0 ? sum : Bytes{});
          whole[i] += active, upper[i] += active >> 8;
        }
      }
    }
#pragma GCC unroll 8  // Else it becomes a string instruction, which is slow to start.
    for (int i = 0; i < kWidth<Bits>; i += kShortsAVector) store(rows + i, Shorts{});
    Pool pool;
#pragma GCC unroll 4
    for (int i = 0; i < kVectors; ++i) {
      store(&pool[0][i * kIntsAVector], whole[i] - (upper[i] << 8));
      store(&pool[1][i * kIntsAVector], upper[i]);
    }
    return times_matrix(pool);
  }

 private:
  using Bytes = std::int8_t __attribute__((vector_size(sizeof(Shorts))));
  struct alignas(64) Row {
    std::array<std::uint8_t, kChannels> channels;
  };
  // The weights of two channels side by side, for the even units and for the odd.
  using Pair = std::array<Units<kUnits>, 2>;
  // A row's place is counted in words, since a processor multiplies an index by 8 for free.
  static constexpr int kWordsARow = sizeof(Row) / 8;

  static constexpr int kVectors = kChannels / sizeof(Bytes);
  // The even channels and the odd ones, two to a number.
  using Pool = std::array<std::array<std::uint32_t, kChannels / 4>, 2>;

  static Bytes add(Bytes a, Bytes b) {
#if defined(__AVX2__)
    return Bytes(_mm256_adds_epi8(__m256i(a), __m256i(b)));
#elif defined(__SSE2__)
    return Bytes(_mm_adds_epi8(__m128i(a), __m128i(b)));
#elif defined(__aarch64__)
    return Bytes(vqaddq_s8(int8x16_t(a), int8x16_t(b)));
#elif defined(__wasm_simd128__)
    return Bytes(wasm_i8x16_add_sat(v128_t(a), v128_t(b)));
#else
    for (std::size_t i = 0; i < sizeof a; ++i)
      a[i] = std::int8_t(std::clamp(a[i] + b[i], -128, 127));
    return a;
#endif
  }

  static void store(void* place, Shorts vector) { std::memcpy(place, &vector, sizeof vector); }

  [[nodiscard, gnu::always_inline]] Block times_matrix(const Pool& pairs) const {
    static_assert(Block::kVectors == kVectors);
    Ints even[kVectors] = {}, odd[kVectors] = {};  // NOLINT(*-avoid-c-arrays): see Units
    for (int half = 0; half < 2; ++half) {
#pragma GCC unroll 2
      for (int pair = 0; pair < kChannels / 4; ++pair) {
        const auto inputs = Shorts(Ints{} + pairs[half][pair]);
#pragma GCC unroll 4
        for (int i = 0; i < kVectors; ++i) {
          even[i] += multiply_pairs(inputs, matrix_[half][pair][0].vectors[i]);
          odd[i] += multiply_pairs(inputs, matrix_[half][pair][1].vectors[i]);
        }
      }
    }
    Block units;
#pragma GCC unroll 4
    for (int i = 0; i < kVectors; ++i) {
      units.vectors[i] = Shorts((even[i] >> kPoolShift & 0xFFFF) | odd[i] >> kPoolShift << 16);
    }
    return units;
  }

  std::vector<Row> rows_;  // first those of an empty square
  std::array<std::array<Pair, kChannels / 4>, 2> matrix_{};
};

}  // namespace clobber
