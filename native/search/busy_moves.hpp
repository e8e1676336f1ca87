// The moves that some thread is searching, so that the others defer them and take something else
// first (as in the ABDADA algorithm). It is only advice: a lost or a false mark changes the order
// of a search, and nothing more.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <utility>

#include "rules/games.hpp"
#include "support/key.hpp"

namespace clobber {

class BusyMoves {
 public:
  using Id = std::uint64_t;
  // Of a move that no other thread will ask about.
  static constexpr Id kUnshared = 0;

  static Id id(Key position, Move move) {
    return position.low + std::bit_cast<std::uint32_t>(move) * 0x9E3779B97F4A7C15;
  }

  [[nodiscard]] bool contains(Id id) const {
    return slots_[id % slots_.size()].load(std::memory_order_relaxed) == id;
  }

  // Marks a move as busy until it is cleared or ends. For kUnshared, `busy` may be null.
  class Mark {
   public:
    Mark(BusyMoves* busy, Id id)
        : slot_(id != kUnshared ? &busy->slots_[id % busy->slots_.size()] : nullptr) {
      if (slot_ != nullptr) slot_->store(id, std::memory_order_relaxed);
    }
    Mark(const Mark&) = delete;
    Mark& operator=(const Mark&) = delete;
    ~Mark() { clear(); }

    void clear() {
      if (slot_ != nullptr) std::exchange(slot_, nullptr)->store(0, std::memory_order_relaxed);
    }

   private:
    std::atomic<Id>* slot_;
  };

 private:
  // A thread marks one move a ply, so marks seldom collide.
  static constexpr std::size_t kSlots = 4096;

  std::array<std::atomic<Id>, kSlots> slots_{};
};

}  // namespace clobber
