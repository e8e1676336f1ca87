// A lossy, set-associative cache of the results of G <= H. Comparisons far outnumber forms and can
// be repeated, so it may forget one, but it never gives another's. It grows while it evicts often.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <mutex>
#include <optional>

#include "values/bucket_array.hpp"

namespace clobber {

class ComparisonCache {
 public:
  explicit ComparisonCache(Allowance& allowance)
      : allowance_(allowance), buckets_(allowance, kFirstBits) {}

  [[nodiscard]] std::optional<bool> find(std::uint64_t key) const {
    const std::uint64_t hash = scramble(key);
    const View view = buckets_.view();
    for (const auto& slot : view[view.home(hash)]) {
      const std::uint64_t entry = slot.load(std::memory_order_relaxed);
      if ((entry | 1) == pack(hash, true)) return (entry & 1) != 0;
    }
    return std::nullopt;
  }

  void prefetch(std::uint64_t key) const {
    const View view = buckets_.view();
    __builtin_prefetch(&view[view.home(scramble(key))]);
  }

  void insert(std::uint64_t key, bool answer) {
    const std::uint64_t hash = scramble(key);
    const View view = buckets_.view();
    const bool evicted = push(view[view.home(hash)], pack(hash, answer));
    if (evicted && (hash >> 20) % kSample == 0 &&
        evictions_.fetch_add(kSample, std::memory_order_relaxed) > view.size() / 2) {
      grow();
    }
  }

 private:
  static constexpr int kFirstBits = 8;              // two pages
  static constexpr std::size_t kMemoryDivisor = 4;  // the rest is for what cannot be forgotten
  // One eviction in so many is counted, which keeps the threads off the counter.
  static constexpr std::uint64_t kSample = 16;
  using Bucket = std::array<std::atomic<std::uint64_t>, 4>;
  using View = BucketArray<Bucket>::View;

  // The hash is a bijection and the bucket gives its top bits, so the entry names its key.
  static std::uint64_t pack(std::uint64_t hash, bool answer) { return hash << 2 | 2 | answer; }

  static bool push(Bucket& bucket, std::uint64_t entry) {
    for (auto& slot : bucket) {
      const std::uint64_t older = slot.load(std::memory_order_relaxed);
      slot.store(entry, std::memory_order_relaxed);
      entry = older;
    }
    return entry != 0;
  }

  static void rehash(View old, View larger) {
    for (std::size_t i = 0; i < old.size(); ++i) {
      for (std::size_t j = old[i].size(); j-- > 0;) {
        const std::uint64_t entry = old[i][j].load(std::memory_order_relaxed);
        if (entry != 0) push(larger[2 * i + (entry >> (65 - old.bits) & 1)], entry);
      }
    }
  }

  void grow() {
    const std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) return;
    evictions_.store(0, std::memory_order_relaxed);
    if (2 * buckets_.bytes() <= allowance_.limit() / kMemoryDivisor)
      static_cast<void>(buckets_.grow(rehash));
  }

  Allowance& allowance_;
  BucketArray<Bucket> buckets_;
  alignas(64) std::atomic<std::uint64_t> evictions_ = 0;
  std::mutex mutex_;
};

}  // namespace clobber
