// An island as a graph: which stones touch, and whose they are. The moves, and so the value, depend
// on nothing else, and many shapes have the same graph.
#pragma once

#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <stdexcept>

#include "board.hpp"
#include "hash_tables.hpp"

namespace checker {

class IslandGraph {
 public:
  static constexpr std::size_t kMostStones = 16;

  explicit IslandGraph(const Island& island) : size_(island.size()) {
    if (size_ > kMostStones) throw std::invalid_argument("the island is not small");
    for (std::size_t a = 0; a < size_; ++a) {
      for (std::size_t b = 0; b < a; ++b) {
        edges_[edge_count_] = {std::uint8_t(a), std::uint8_t(b)};
        edge_count_ +=
            std::abs(island[a].x - island[b].x) + std::abs(island[a].y - island[b].y) == 1;
      }
    }
    const Numbers number = numbers(island);
    unsigned lefts = 0;
    for (std::size_t a = 0; a < size_; ++a) lefts |= unsigned{island[a].height > 0} << number[a];
    is_swapped_ = (lefts & 1) == 0;
    sets_[0] = std::uint16_t(is_swapped_ ? lefts ^ ((1U << size_) - 1) : lefts);
    for (const auto [a, b] : edges()) {
      sets_[1 + number[a]] |= std::uint16_t(1U << number[b]);
      sets_[1 + number[b]] |= std::uint16_t(1U << number[a]);
    }
  }

  // The set of Left's stones, and then each stone's neighbours. Stone 0 is always Left's.
  [[nodiscard]] std::span<const std::uint16_t> key() const { return {sets_.data(), 1 + size_}; }
  // Whether the key shows the island with its colours swapped, which is its negative.
  [[nodiscard]] bool is_swapped() const { return is_swapped_; }

 private:
  using Numbers = std::array<std::uint32_t, kMostStones>;
  using Edge = std::array<std::uint8_t, 2>;

  [[nodiscard]] std::span<const Edge> edges() const { return {edges_.data(), edge_count_}; }

  // A number below the size for each stone, no two alike. Any would be correct. These follow from
  // each stone's surroundings, so that equal graphs mostly get equal keys.
  [[nodiscard]] Numbers numbers(const Island& island) const {
    Numbers mark{}, number{};
    for (int round = 0; round < 3; ++round) {
      const Numbers old = mark;
      for (const auto [a, b] : edges()) {
        const unsigned kind = island[a].height == island[b].height ? 1 : 2;
        mark[a] += std::uint32_t(mix(old[b] + kind)), mark[b] += std::uint32_t(mix(old[a] + kind));
      }
    }
    for (std::size_t a = 0; a < size_; ++a) {
      for (std::size_t b = 0; b < a; ++b) ++number[mark[a] < mark[b] ? b : a];
    }
    return number;
  }

  std::size_t size_, edge_count_ = 0;
  std::array<Edge, 2 * kMostStones + 1> edges_{};  // a stone has one above and one to its left
  std::array<std::uint16_t, 1 + kMostStones> sets_{};
  bool is_swapped_;
};

}  // namespace checker
