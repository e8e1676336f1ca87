// 16-bit numbers side by side in one register: AVX2's, or the 128 bits of SSE2, NEON and
// WebAssembly. Every sum wraps, so all processors agree even on weights that make no sense.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace clobber {

#ifdef __AVX2__
constexpr int kShortsAVector = 16;
#else
constexpr int kShortsAVector = 8;
#endif
constexpr int kIntsAVector = kShortsAVector / 2;

// Unsigned, since only those may wrap. The functions below read them as signed.
using Shorts = std::uint16_t __attribute__((vector_size(2 * kShortsAVector)));
using Ints = std::uint32_t __attribute__((vector_size(2 * kShortsAVector)));
using SignedShorts = std::int16_t __attribute__((vector_size(2 * kShortsAVector)));

inline Shorts rectified(Shorts numbers) {
  const auto each = SignedShorts(numbers);
  return Shorts(each > 0 ? each : SignedShorts{});
}

// The products of neighbouring pairs, added: a[0] b[0] + a[1] b[1], a[2] b[2] + a[3] b[3] and so
// on.
inline Ints multiply_pairs(Shorts a, Shorts b) {
#if defined(__AVX2__)
  return Ints(_mm256_madd_epi16(__m256i(a), __m256i(b)));
#elif defined(__SSE2__)
  return Ints(_mm_madd_epi16(__m128i(a), __m128i(b)));
#elif defined(__aarch64__)
  const auto x = int16x8_t(a), y = int16x8_t(b);
  return Ints(vpaddq_s32(vmull_s16(vget_low_s16(x), vget_low_s16(y)), vmull_high_s16(x, y)));
#elif defined(__wasm_simd128__)
  return Ints(wasm_i32x4_dot_i16x8(v128_t(a), v128_t(b)));
#else
  const auto product = [&](int i) { return unsigned(std::int16_t(a[i]) * std::int16_t(b[i])); };
  Ints sums{};
  for (int i = 0; i < kIntsAVector; ++i) sums[i] = product(2 * i) + product(2 * i + 1);
  return sums;
#endif
}

inline int total(Ints numbers) {
  using Four = std::uint32_t __attribute__((vector_size(16)));
#ifdef __AVX2__
  auto four = Four(_mm256_castsi256_si128(__m256i(numbers))) +
              Four(_mm256_extracti128_si256(__m256i(numbers), 1));
#else
  Four four = numbers;
#endif
  four += Four{four[2], four[3], four[0], four[1]};
  four += Four{four[1], four[0], four[3], four[2]};
  return int(four[0]);
}

// For about a kilobyte. The compiler's own way, `rep movs`, is slow to start.
template <int Count, class Item>
void copy_by_vectors(const Item* from, Item* to) {
  constexpr int kItemsAVector = sizeof(Shorts) / sizeof(Item);
  static_assert(Count % kItemsAVector == 0);
#pragma GCC unroll 32
  for (int i = 0; i < Count; i += kItemsAVector) {
    Shorts some;
    std::memcpy(&some, static_cast<const void*>(from + i), sizeof some);
    std::memcpy(static_cast<void*>(to + i), &some, sizeof some);
  }
}

// A layer of `Size` units. All works in place: GCC copies a whole layer in halves of a register,
// which the next load must wait for.
template <int Size>
struct Units {
  static constexpr int kVectors = Size / kShortsAVector;
  Shorts vectors[kVectors];  // NOLINT(*-avoid-c-arrays): std::array drops the attribute

  void assign(const Units& other) {
    for (int i = 0; i < kVectors; ++i) vectors[i] = other.vectors[i];
  }
  void operator+=(const Units& other) {
    for (int i = 0; i < kVectors; ++i) vectors[i] += other.vectors[i];
  }
  void operator-=(const Units& other) {
    for (int i = 0; i < kVectors; ++i) vectors[i] -= other.vectors[i];
  }
  void assign_negated(const Units& other) {
    for (int i = 0; i < kVectors; ++i) vectors[i] = -other.vectors[i];
  }
  // The ReLU.
  void rectify() {
    for (int i = 0; i < kVectors; ++i) vectors[i] = rectified(vectors[i]);
  }
  [[nodiscard]] int dot(const Units& other) const {
    Ints sums{};
    for (int i = 0; i < kVectors; ++i) sums += multiply_pairs(vectors[i], other.vectors[i]);
    return total(sums);
  }
};

}  // namespace clobber
