// Two hash tables. Both compare whole keys: a hash only says where to start looking.
#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <new>
#include <optional>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

#include "resources.hpp"

namespace checker {

using Id = std::uint32_t;
constexpr Id kMostIds = 1U << 31;

template <class Item>
using Vector = std::pmr::vector<Item>;
// It grows without a copy.
template <class Item>
using Deque = std::pmr::deque<Item>;

inline std::uint64_t mix(std::uint64_t x) {
  x = (x ^ x >> 31) * 0x9E3779B97F4A7C15;
  return x ^ x >> 29;
}

// 32 bits.
template <class Item>
std::uint64_t hash_of(std::span<const Item> key) {
  std::uint64_t hash = 1;
  for (const Item item : key) hash = hash * 0x100000001B3 + std::make_unsigned_t<Item>(item);
  return mix(hash) >> 32;
}

// The place of a word that begins with its hash.
struct HighHalf {
  std::size_t operator()(std::uint64_t word) const { return word >> 32; }
};

// It holds words other than 0, each at or after the place that `Home` gives it.
template <class Home>
class ProbingTable {
 public:
  explicit ProbingTable(Resources& resources) : resources_(resources), slots_(64, &resources) {}

  // The first word from `home` on that fits, or 0.
  template <class Fits>
  [[nodiscard]] std::uint64_t find(std::size_t home, Fits fits) const {
    for (std::size_t i = home;; ++i) {
      const std::uint64_t word = slots_[i & (slots_.size() - 1)];
      if (word == 0 || fits(word)) return word;
    }
  }

  void add(std::uint64_t word) {
    if (used_ > slots_.size() / 3 * 2) {
      Vector<std::uint64_t> larger(2 * slots_.size(), &resources_);
      for (const std::uint64_t old : slots_) {
        resources_.tick();
        if (old != 0) place(old, larger);
      }
      slots_ = std::move(larger);
    }
    place(word, slots_);
    ++used_;
  }

  void clear() { std::ranges::fill(slots_, 0), used_ = 0; }

 private:
  static void place(std::uint64_t word, Vector<std::uint64_t>& slots) {
    std::size_t i = Home()(word);
    while (slots[i & (slots.size() - 1)] != 0) ++i;
    slots[i & (slots.size() - 1)] = word;
  }

  Resources& resources_;
  Vector<std::uint64_t> slots_;
  std::size_t used_ = 0;
};

// Numbers sequences from 0, in the order in which they first come.
template <class Item>
class Interner {
 public:
  using Key = std::span<const Item>;

  explicit Interner(Resources& resources)
      : items_(&resources), ends_(1, &resources), slots_(resources) {}

  [[nodiscard]] Id size() const { return Id(ends_.size() - 1); }

  // Valid until the next `add`.
  Key operator[](Id id) const { return {items_.data() + ends_[id], ends_[id + 1] - ends_[id]}; }

  [[nodiscard]] std::optional<Id> find(Key key) const {
    const std::uint64_t hash = hash_of(key);
    const std::uint64_t word = slots_.find(hash, [&](std::uint64_t other) {
      return other >> 32 == hash && std::ranges::equal((*this)[Id(other) - 1], key);
    });
    return word != 0 ? std::optional(Id(word) - 1) : std::nullopt;
  }

  Id add(Key key) {
    if (const auto known = find(key)) return *known;
    if (size() + 1 >= kMostIds || items_.size() + key.size() > ~Id{0}) throw std::bad_alloc();
    items_.insert(items_.end(), key.begin(), key.end());
    ends_.push_back(Id(items_.size()));
    slots_.add(hash_of(key) << 32 | size());
    return size() - 1;
  }

 private:
  Vector<Item> items_;
  Vector<Id> ends_;
  ProbingTable<HighHalf> slots_;  // 32 bits of hash, then the number plus one
};

// Yes or no, for pairs of numbers that are not both 0.
class ComparisonTable {
 public:
  explicit ComparisonTable(Resources& resources) : slots_(resources) {}

  [[nodiscard]] std::optional<bool> find(Id a, Id b) const {
    const std::uint64_t pair = std::uint64_t{a} << 31 | b;
    const std::uint64_t word =
        slots_.find(mix(pair), [&](std::uint64_t other) { return other >> 1 == pair; });
    return word != 0 ? std::optional((word & 1) != 0) : std::nullopt;
  }

  void add(Id a, Id b, bool yes) {
    slots_.add((std::uint64_t{a} << 31 | b) << 1 | std::uint64_t{yes});
  }

 private:
  struct Home {
    std::size_t operator()(std::uint64_t word) const { return mix(word >> 1); }
  };

  ProbingTable<Home> slots_;
};

}  // namespace checker
