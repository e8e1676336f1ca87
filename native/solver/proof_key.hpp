// The key by which the solver tells positions apart.
//
// A fixed hash alone will not do: whoever knows it can build two positions that share it, and one
// would be "proved" by the other's result. A random hash alone would make node counts vary from run
// to run. So a key has both. Its fixed `hash` says where in the table it goes, and its secret
// `fingerprint` must match too.
//
// A position consists of parts: its islands, values and spare moves, or just its towers. Each part
// is written without loss as words w1, w2..., and has the fingerprint s0 + s1 w1 + s2 w2 + ...
// modulo the prime 2^61 - 1, for random s. A position has the product of its parts' fingerprints,
// which ignores their order. As polynomials in s, the products of different positions differ, since
// factors are unique. So however they were chosen, two positions of at most n parts share a
// fingerprint with a chance of at most n / 2^61 (the Schwartz-Zippel lemma). Mostly n is 1 or 2,
// and always below 2^8.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "rules/games.hpp"

namespace clobber {

// Random numbers: s0, and one for each word of the longest part, a full board of towers.
using Secret = std::array<std::uint64_t, 8 + 2 * kWidth<Bits384> / 32 + kMaxSquares>;

// A fixed hash, in two multiplications. Each folds the upper half of its product onto the lower.
constexpr std::uint64_t quick_hash(std::uint64_t a, std::uint64_t b) {
  const auto fold = [](std::uint64_t number, std::uint64_t factor) {
    const Bits128 product = Bits128(number) * factor;
    return word(product, 0) ^ word(product, 1);
  };
  return fold(fold(a ^ 0x243F6A8885A308D3, 0x9E3779B97F4A7C15) + b, 0xD6E8FEB86659FD93);
}

class Fingerprint {
 public:
  static constexpr int kBits = 61;

  // A part's first word, so that parts of different kinds differ.
  enum Kind : std::uint8_t {
    kCompactIsland,
    kSmallIsland,
    kLargeIsland,
    kTerm,
    kSpareMoves,
    kTowers
  };

  Fingerprint(const Secret& secret, Kind kind) : next_(secret.data() + 1), sum_(secret[0]) {
    add(kind);
  }

  Fingerprint& add(std::uint32_t word) {
    sum_ += Bits128(*next_++) * word;
    return *this;
  }

  template <class Bits>
  Fingerprint& add(const Stones<Bits>& stones) {
    add(kWidth<Bits>);
    for (int i = 0; i < kWidth<Bits> / 64; ++i) {
      for (const std::uint64_t both : {word(stones.mine, i), word(stones.theirs, i)}) {
        add(std::uint32_t(both)).add(std::uint32_t(both >> 32));
      }
    }
    return *this;
  }

  // For a sum of further words times their secrets, which may have wrapped below zero.
  Fingerprint& add_signed(Bits128 sum) {
    sum_ += sum + (Bits128(kPrime) << 32);
    return *this;
  }

  [[nodiscard]] std::uint64_t value() const { return modulo_prime(sum_); }

  // For a number below the prime's square.
  static std::uint64_t modulo_prime(Bits128 number) {
    const std::uint64_t folded = (std::uint64_t(number) & kPrime) + std::uint64_t(number >> kBits);
    return folded >= kPrime ? folded - kPrime : folded;
  }

 private:
  static constexpr std::uint64_t kPrime = (std::uint64_t{1} << kBits) - 1;

  const std::uint64_t* next_;
  Bits128 sum_;
};

// By default, that of a position without parts.
struct ProofKey {
  std::uint64_t hash = 0, fingerprint = 1;

  // The key of both positions side by side.
  friend ProofKey operator+(ProofKey a, ProofKey b) {
    return {a.hash + b.hash, Fingerprint::modulo_prime(Bits128(a.fingerprint) * b.fingerprint)};
  }
  friend bool operator==(ProofKey, ProofKey) = default;
};

}  // namespace clobber
