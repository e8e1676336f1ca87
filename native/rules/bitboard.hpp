// Sets of squares, in three widths with one interface.
//
// A row is followed by one square that is always empty, so a shift by 1 never wraps into the next
// row, and a shift by the stride (files + 1) moves one rank. With three files:
//
//     8  9 10 (11)
//     4  5  6  (7)
//     0  1  2  (3)
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#ifdef __BMI2__
#include <immintrin.h>
#endif

namespace clobber {

using Bits64 = std::uint64_t;
__extension__ using Bits128 = unsigned __int128;

// Enough for 19 rows of 19 + 1 squares.
struct Bits384 {
  static constexpr int kWords = 6;
  std::array<Bits64, kWords> words{};

  constexpr Bits384() = default;
  constexpr explicit Bits384(Bits64 low) : words{low} {}

  constexpr explicit operator bool() const {
    Bits64 any = 0;
    for (const Bits64 word : words) any |= word;
    return any != 0;
  }
  constexpr Bits384& operator&=(const Bits384& other) {
    for (int i = 0; i < kWords; ++i) words[i] &= other.words[i];
    return *this;
  }
  constexpr Bits384& operator|=(const Bits384& other) {
    for (int i = 0; i < kWords; ++i) words[i] |= other.words[i];
    return *this;
  }
  constexpr Bits384& operator^=(const Bits384& other) {
    for (int i = 0; i < kWords; ++i) words[i] ^= other.words[i];
    return *this;
  }
  friend constexpr Bits384 operator&(Bits384 a, const Bits384& b) { return a &= b; }
  friend constexpr Bits384 operator|(Bits384 a, const Bits384& b) { return a |= b; }
  friend constexpr Bits384 operator^(Bits384 a, const Bits384& b) { return a ^= b; }
  friend constexpr Bits384 operator~(Bits384 a) {
    for (Bits64& word : a.words) word = ~word;
    return a;
  }
  // Shifts stay out of line: inlined everywhere, they take most of the time to compile.
  [[gnu::noinline]] friend constexpr Bits384 operator<<(const Bits384& a, int by) {
    Bits384 result;
    Bits64 carry = 0;
    for (int i = by / 64; i < kWords; ++i) {
      const Bits64 word = a.words[i - by / 64];
      result.words[i] = word << (by % 64) | carry;
      carry = word >> 1 >> (63 - by % 64);
    }
    return result;
  }
  [[gnu::noinline]] friend constexpr Bits384 operator>>(const Bits384& a, int by) {
    Bits384 result;
    Bits64 carry = 0;
    for (int i = kWords - 1; i >= by / 64; --i) {
      result.words[i - by / 64] = a.words[i] >> (by % 64) | carry;
      carry = a.words[i] << 1 << (63 - by % 64);
    }
    return result;
  }
  friend constexpr bool operator==(const Bits384&, const Bits384&) = default;
};

template <class Bits>
constexpr int kWidth = 8 * sizeof(Bits);

// The i-th group of 64 squares.
constexpr Bits64 word(Bits64 bits, int /*i*/) { return bits; }
constexpr Bits64 word(Bits128 bits, int i) { return Bits64(i == 0 ? bits : bits >> 64); }
constexpr Bits64 word(const Bits384& bits, int i) { return bits.words[i]; }

// Shifts by a number that is not a constant.
template <class Bits>
constexpr Bits shifted_up(const Bits& bits, int by) {
  return bits << by;
}
template <class Bits>
constexpr Bits shifted_down(const Bits& bits, int by) {
  return bits >> by;
}

#ifdef __wasm__
// There the compiler would call a library for each, which takes a sixth of a search's time.
constexpr Bits128 shifted_up(Bits128 bits, int by) {
  const Bits64 low = word(bits, 0), high = word(bits, 1);
  if (by >= 64) return Bits128(low << (by - 64)) << 64;
  return Bits128(high << by | low >> 1 >> (63 - by)) << 64 | low << by;
}
constexpr Bits128 shifted_down(Bits128 bits, int by) {
  const Bits64 low = word(bits, 0), high = word(bits, 1);
  if (by >= 64) return high >> (by - 64);
  return Bits128(high >> by) << 64 | low >> by | high << 1 << (63 - by);
}
#endif

template <class Bits>
constexpr Bits bit(int square) {
  return shifted_up(Bits(1), square);
}
template <>
constexpr Bits384 bit<Bits384>(int square) {
  Bits384 result;
  result.words[square / 64] = Bits64{1} << (square % 64);
  return result;
}

template <class Bits>
constexpr bool has(const Bits& bits, int square) {
  return (word(bits, square >> 6) >> (square & 63) & 1) != 0;
}

template <class Bits>
constexpr int count(const Bits& bits) {
  int total = 0;
  for (int i = 0; i < kWidth<Bits> / 64; ++i) total += std::popcount(word(bits, i));
  return total;
}

// The lowest square of a set that is not empty.
template <class Bits>
constexpr int lowest(const Bits& bits) {
  int i = 0;
  while (i + 1 < kWidth<Bits> / 64 && word(bits, i) == 0) ++i;
  return 64 * i + std::countr_zero(word(bits, i));
}

template <class Bits>
constexpr int highest(const Bits& bits) {
  int i = kWidth<Bits> / 64 - 1;
  while (i > 0 && word(bits, i) == 0) --i;
  return 64 * i + 63 - std::countl_zero(word(bits, i));
}

template <class Bits, class Visit>
constexpr void for_each_square(const Bits& bits, Visit visit) {
#pragma GCC unroll 1
  for (int i = 0; i < kWidth<Bits> / 64; ++i) {
    for (Bits64 left = word(bits, i); left != 0; left &= left - 1) {
      visit(64 * i + std::countr_zero(left));
    }
  }
}

// The members of `bits` among the at most 64 squares of `mask`, numbered as those squares are.
template <class Bits>
Bits64 extract(const Bits& bits, const Bits& mask) {
  Bits64 result = 0;
  int size = 0;
#ifdef __BMI2__
  for (int i = 0; i < kWidth<Bits> / 64; ++i) {
    result |= _pext_u64(word(bits, i), word(mask, i)) << (size & 63);
    size += std::popcount(word(mask, i));
  }
#else
  for_each_square(mask, [&](int square) { result |= Bits64{has(bits, square)} << size++; });
#endif
  return result;
}

// The squares next to any of `bits`. Padding is among them, so mask the result with stones.
template <class Bits>
constexpr Bits neighbours(const Bits& bits, int stride) {
  return bits << 1 | bits >> 1 | shifted_up(bits, stride) | shifted_down(bits, stride);
}

// All of `within` that is connected to `seed`, a part of it.
template <class Bits>
constexpr Bits flood(Bits seed, const Bits& within, int stride) {
  for (;;) {
    const Bits grown = (seed | neighbours(seed, stride)) & within;
    if (grown == seed) return seed;
    seed = grown;
  }
}

template <class Bits, class Visit>
constexpr void for_each_island(Bits stones, int stride, Visit visit) {
  while (stones) {
    const Bits island = flood(bit<Bits>(lowest(stones)), stones, stride);
    stones ^= island;
    visit(island);
  }
}

}  // namespace clobber
