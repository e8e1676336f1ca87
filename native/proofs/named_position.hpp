// A position on bitboards as a proof shows it: its name, and the order of its moves.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <tuple>
#include <vector>

#include "checker/names.hpp"
#include "rules/games.hpp"

namespace clobber {

// An island without towers, whose `mine` are Left's.
struct NamedIsland {
  std::vector<checker::Stone> stones;
  checker::Image image;

  template <class Bits>
  NamedIsland(const Stones<Bits>& island, int stride) {
    stones.reserve(count(island.all()));
    for_each_square(island.all(), [&](int square) {
      stones.push_back({square % stride, square / stride,
                        has(island.mine, square) ? checker::kLeft : checker::kRight});
    });
    image = checker::least_image(stones, {});
  }
};

template <class Bits>
class NamedPosition {
 public:
  NamedPosition(const Stones<Bits>& stones, int stride) {
    std::vector<NamedIsland> islands;
    for_each_island(stones.all(), stride, [&](const Bits& island) {
      islands.emplace_back(stones.within(island), stride);
    });
    std::ranges::sort(islands, {}, [](const auto& island) { return std::tie(island.image.name); });
    const int total = count(stones.all());
    name_ = {char(total / 256), char(total % 256)};
    int left = 0;
    for (const auto& [island, image] : islands) {
      name_ += image.name;
      for (const checker::Stone& stone : island) {
        const int place = image.place(stone), y = place / image.width, x = place % image.width;
        order_[stone.y * stride + stone.x] = std::uint16_t(y * kRow + left + x);
      }
      left += image.width;
    }
  }

  [[nodiscard]] const std::string& name() const { return name_; }

  // Less for a move that comes earlier, here or in any later position.
  [[nodiscard]] unsigned order(Move move) const {
    return unsigned{order_[move.from]} << 16 | order_[move.to];
  }

 private:
  // An island is no wider than it has stones, and no higher than half of that, rounded up.
  static constexpr int kRow = kMaxSquares;
  static_assert(kRow * (kMaxSquares / 2 + 1) < 1 << 16);

  std::string name_;
  std::array<std::uint16_t, kWidth<Bits>> order_{};
};

}  // namespace clobber
