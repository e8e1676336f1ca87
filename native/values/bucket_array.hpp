// The bucket array under a hash table, which grows while other threads read it without a lock.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <span>

#include "support/memory.hpp"

namespace clobber {

// A bijection, with its best bits at the top.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x *= 0x9E3779B97F4A7C15;
  return (x ^ x >> 32) * 0xD6E8FEB86659FD93;
}

// With linear probing, a table that cannot grow is refused more than this share of its slots.
constexpr std::size_t max_load(std::size_t slots) { return slots / 8 * 7; }

// An empty slot is all zeros. That is also what a reader of an outgrown array comes to see, so the
// worst that can happen to it is a miss. Writers bring their own lock.
template <class Slot>
class BucketArray {
 public:
  struct View {
    Slot* slots;
    int bits;

    [[nodiscard]] std::size_t size() const { return std::size_t{1} << bits; }
    [[nodiscard]] std::size_t home(std::uint64_t hash) const { return hash >> (64 - bits); }
    [[nodiscard]] std::size_t next(std::size_t i) const { return (i + 1) & (size() - 1); }
    Slot& operator[](std::size_t i) const { return slots[i]; }
  };

  BucketArray(Allowance& allowance, int bits) : allowance_(allowance) {
    allowance_.take(sizeof(Slot) << bits);
    publish(allocate(bits));
  }
  BucketArray(const BucketArray&) = delete;
  BucketArray& operator=(const BucketArray&) = delete;
  ~BucketArray() { allowance_.give_back(bytes()); }

  [[nodiscard]] View view() const {
    const std::uintptr_t current = current_.load(std::memory_order_acquire);
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    return {reinterpret_cast<Slot*>(current & ~kBitsMask), int(current & kBitsMask)};
  }
  [[nodiscard]] std::size_t bytes() const { return sizeof(Slot) << view().bits; }

  // Doubles the array, if memory allows. `move(old, larger)` carries the entries over.
  template <class Move>
  [[nodiscard]] bool grow(Move move) {
    const View old = view();
    const std::size_t old_bytes = bytes();
    if (!allowance_.try_take(2 * old_bytes)) return false;
    ZeroPages& old_pages = arrays_.back();
    View larger{};
    try {
      larger = allocate(old.bits + 1);
    } catch (const OutOfMemory&) {
      allowance_.give_back(2 * old_bytes);
      return false;
    }
    // A page that is read before it is written costs two faults.
    const ZeroPages& pages = arrays_.back();
    for (std::size_t i = 0; i < pages.size(); i += kPage) pages.data()[i] = std::byte{0};
    move(old, larger);
    publish(larger);
    old_pages.discard();
    allowance_.give_back(old_bytes);
    return true;
  }

 private:
  // Address and size change as one word: the size sits in the low bits, which a page leaves free.
  static constexpr std::uintptr_t kBitsMask = 63;
  static constexpr std::size_t kPage = 4096;

  View allocate(int bits) {
    return {reinterpret_cast<Slot*>(arrays_.emplace_back(sizeof(Slot) << bits).data()), bits};
  }
  void publish(View view) {
    current_.store(reinterpret_cast<std::uintptr_t>(view.slots) | std::uintptr_t(view.bits),
                   std::memory_order_release);
  }

  std::atomic<std::uintptr_t> current_ = 0;
  Allowance& allowance_;
  std::deque<ZeroPages> arrays_;
};

}  // namespace clobber
