// A hash map with linear probing, from whole keys to numbers. It forgets nothing and
// compares keys in full, since a wrong value would spoil every sum that it enters. Reading takes no
// lock.
#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <mutex>
#include <optional>

#include "values/bucket_array.hpp"

namespace clobber {

template <std::size_t kKeyWords, class Value = std::uint32_t>
class ConcurrentMap {
 public:
  using Key = std::array<std::uint32_t, kKeyWords>;

  explicit ConcurrentMap(Allowance& allowance) : slots_(allowance, kFirstBits) {}

  // It may miss a key that another thread is adding or moving.
  [[nodiscard, gnu::always_inline]] std::optional<Value> find(const Key& key) const {
    const View view = slots_.view();
    for (std::size_t i = view.home(hash(key));; i = view.next(i)) {
      const Value stored = view[i].value_plus_one.load(std::memory_order_acquire);
      if (stored == 0) return std::nullopt;
      if (!view[i].has(key)) continue;
      // Had the array been discarded meanwhile, part of that key could have been zeros.
      std::atomic_thread_fence(std::memory_order_acquire);
      if (view[i].value_plus_one.load(std::memory_order_relaxed) != stored) return std::nullopt;
      return stored - 1;
    }
  }

  void prefetch(const Key& key) const {
    const View view = slots_.view();
    __builtin_prefetch(&view[view.home(hash(key))]);
  }

  void insert(const Key& key, Value value) {
    const std::scoped_lock lock(mutex_);
    const std::size_t capacity = slots_.view().size();
    if (size_ >= growth_load(capacity) && !slots_.grow(rehash) && size_ >= max_load(capacity)) {
      throw OutOfMemory();
    }
    size_ += place(slots_.view(), key, value + 1);
  }

 private:
  // An empty map takes a few pages, whatever the size of its keys.
  static constexpr int kFirstBits = kKeyWords > 8 || sizeof(Value) > 4 ? 5 : 10;
  // These maps take most of a store's memory, so they fill past the usual half.
  static constexpr std::size_t growth_load(std::size_t slots) { return slots / 8 * 5; }

  // A size that divides a page keeps each slot within one, so it is discarded all at once.
  struct alignas(std::bit_ceil(4 * kKeyWords + sizeof(Value))) Slot {
    std::array<std::atomic<std::uint32_t>, kKeyWords> words;
    std::atomic<Value> value_plus_one;

    // Word by word: to gather the words and compare them at once would stall the processor.
    [[nodiscard]] bool has(const Key& key) const {
      std::uint32_t differing = 0;
      for (std::size_t i = 0; i < kKeyWords; ++i) {
        differing |= words[i].load(std::memory_order_relaxed) ^ key[i];
      }
      return differing == 0;
    }

    [[nodiscard]] Key key() const {
      Key key;
      for (std::size_t i = 0; i < kKeyWords; ++i) key[i] = words[i].load(std::memory_order_relaxed);
      return key;
    }
  };
  using View = typename BucketArray<Slot>::View;

  static std::uint64_t hash(const Key& key) {
    std::uint64_t hash = 0;
    for (std::size_t i = 0; i < kKeyWords; i += 2) {
      hash = scramble(hash + (key[i] | std::uint64_t{i + 1 < kKeyWords ? key[i + 1] : 0} << 32));
    }
    return hash;
  }

  static bool place(View view, const Key& key, Value value_plus_one) {
    std::size_t i = view.home(hash(key));
    for (; view[i].value_plus_one.load(std::memory_order_relaxed) != 0; i = view.next(i)) {
      if (view[i].has(key)) return false;
    }
    for (std::size_t j = 0; j < kKeyWords; ++j) {
      view[i].words[j].store(key[j], std::memory_order_relaxed);
    }
    view[i].value_plus_one.store(value_plus_one, std::memory_order_release);
    return true;
  }

  static void rehash(View old, View larger) {
    for (std::size_t i = 0; i < old.size(); ++i) {
      const Value stored = old[i].value_plus_one.load(std::memory_order_relaxed);
      if (stored != 0) place(larger, old[i].key(), stored);
    }
  }

  BucketArray<Slot> slots_;
  alignas(64) std::mutex mutex_;
  std::size_t size_ = 0;
};

}  // namespace clobber
