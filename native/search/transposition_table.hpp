// The transposition table: the results of earlier searches, since many orders of moves reach one
// position. Threads share it without locks (Hyatt and Mann's XOR check). It keeps only 64 bits of a
// key, so no proof may rest on it.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <optional>

#include "rules/games.hpp"
#include "support/key.hpp"
#include "support/pages.hpp"

namespace clobber {

class TranspositionTable {
 public:
  enum Bound : std::uint8_t { kLower = 1, kUpper = 2, kExact = 3 };
  struct Entry {
    Move move;
    std::int16_t score;
    std::uint8_t depth;
    std::uint8_t bound : 2, age : 6;

    [[nodiscard]] bool settles(int alpha, int beta) const {
      return bound == kExact || (bound == kLower ? score >= beta : score <= alpha);
    }
  };

  explicit TranspositionTable(std::size_t bytes)
      : buckets_(std::max<std::size_t>(1, bytes / sizeof(Bucket))) {}

  // Older entries now give way first.
  void begin_search() { age_ = (age_ + 1) % kAges; }

  [[nodiscard]] std::optional<Entry> find(Key key) const {
    for (const Slot& slot : bucket(key)) {
      const std::uint64_t entry = slot.entry.load(kRelaxed);
      if ((slot.check.load(kRelaxed) ^ entry) == key.low) return std::bit_cast<Entry>(entry);
    }
    return std::nullopt;
  }

  void store(Key key, Move move, int score, int depth, Bound bound) {
    Slot* victim = nullptr;
    int least_worth = 2 * kFreshWorth;
    for (Slot& slot : bucket(key)) {
      const std::uint64_t bits = slot.entry.load(kRelaxed);
      const auto old = std::bit_cast<Entry>(bits);
      const bool same = (slot.check.load(kRelaxed) ^ bits) == key.low;
      const int worth = same ? -1 : old.depth + (old.age == age_ && bits != 0 ? kFreshWorth : 0);
      if (worth < least_worth) victim = &slot, least_worth = worth;
    }
    const auto entry = std::bit_cast<std::uint64_t>(
        Entry{move, std::int16_t(score), std::uint8_t(depth), bound, std::uint8_t(age_ % kAges)});
    victim->entry.store(entry, kRelaxed);
    victim->check.store(key.low ^ entry, kRelaxed);
  }

 private:
  static constexpr auto kRelaxed = std::memory_order_relaxed;
  static constexpr unsigned kAges = 64;  // all that an entry's six bits hold
  // More than any depth: an entry of this search outlasts every older one.
  static constexpr int kFreshWorth = 256;

  // The check is the key XOR the entry, so a slot that two threads tore matches no key.
  struct Slot {
    std::atomic<std::uint64_t> check, entry;
  };
  // One cache line.
  using Bucket = std::array<Slot, 4>;

  [[nodiscard]] Bucket& bucket(Key key) const {
    return buckets_[std::size_t(Bits128(key.high) * buckets_.size() >> 64)];
  }

  Pages<Bucket> buckets_;
  unsigned age_ = 0;
};

}  // namespace clobber
