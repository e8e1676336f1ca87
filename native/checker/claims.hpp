// The claims made so far. Each is a position's name and a bound: the number of a small-islands
// value, or a score.
#pragma once

#include <cstring>
#include <optional>
#include <string_view>

#include "block_reader.hpp"
#include "hash_tables.hpp"

namespace checker {

class Claims {
 public:
  explicit Claims(Resources& resources) : pages_(&resources), slots_(resources) {}

  [[nodiscard]] Id size() const { return size_; }

  void add(std::string_view name, int bound) {
    const Head head{size_, bound, Id(name.size())};
    expect(name.size() <= kLongestName);
    if (pages_.empty() || pages_.back().size() + sizeof head + name.size() > kPage) {
      if (pages_.size() + 1 == kPage) throw std::bad_alloc();
      pages_.emplace_back().reserve(kPage);
    }
    Vector<char>& page = pages_.back();
    const std::size_t start = page.size();
    page.resize(start + sizeof head + name.size());
    std::memcpy(&page[start], &head, sizeof head);
    name.copy(page.data() + start + sizeof head, name.size());
    slots_.add(hash_of<char>(name) << 32 | (pages_.size() * kPage + start));
    ++size_;
  }

  [[nodiscard]] bool has(std::string_view name) const {
    return find(name, [](int /*bound*/) { return true; }).has_value();
  }

  // Whether a claim about this name has a bound that fits.
  template <class Fits>
  bool any(std::string_view name, Fits fits) {
    const std::optional<Id> claim = find(name, fits);
    if (claim) last_found_ = claim;
    return claim.has_value();
  }

  // The claim, numbered from 0, by which `any` last held. Only the writer asks.
  [[nodiscard]] std::optional<Id> last_found() const { return last_found_; }

  void clear() { pages_.clear(), slots_.clear(), size_ = 0, last_found_.reset(); }

 private:
  static constexpr std::size_t kPage = 1 << 16;
  // Its name follows it, so that a look-up reads memory in only two places.
  struct Head {
    Id number;
    int bound;
    Id length;
  };

  template <class Fits>
  [[nodiscard]] std::optional<Id> find(std::string_view name, Fits fits) const {
    const std::uint64_t hash = hash_of<char>(name);
    Head head{};
    const std::uint64_t found = slots_.find(hash, [&](std::uint64_t word) {
      if (word >> 32 != hash) return false;
      const char* const start = &pages_[Id(word) / kPage - 1][word % kPage];
      std::memcpy(&head, start, sizeof head);
      return std::string_view(start + sizeof head, head.length) == name && fits(head.bound);
    });
    return found != 0 ? std::optional(head.number) : std::nullopt;
  }

  Vector<Vector<char>> pages_;
  ProbingTable<HighHalf> slots_;  // 32 bits of hash, the page from 1, and the place in it
  Id size_ = 0;
  std::optional<Id> last_found_;
};

}  // namespace checker
