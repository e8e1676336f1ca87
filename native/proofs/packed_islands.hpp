// Islands of the checker's board, packed on a grid that the solver takes.
#pragma once

#include <algorithm>
#include <stdexcept>
#include <utility>
#include <vector>

#include "checker/board.hpp"
#include "rules/grid.hpp"

namespace clobber {

class PackedIslands {
 public:
  // Throws std::overflow_error if no grid holds them.
  PackedIslands(Game game, std::vector<std::vector<checker::Stone>> islands) : game_(game) {
    std::vector<Box> boxes;
    int total = -1, widest = 1;
    for (auto& island : islands) {
      const auto [left, right] = std::ranges::minmax(island, {}, &checker::Stone::x);
      const auto [top, bottom] = std::ranges::minmax(island, {}, &checker::Stone::y);
      boxes.push_back(
          {std::move(island), left.x, top.y, right.x - left.x + 1, bottom.y - top.y + 1});
      total += boxes.back().width + 1, widest = std::max(widest, boxes.back().width);
    }
    std::ranges::sort(boxes, std::ranges::greater(), &Box::height);
    for (files_ = std::min(total, kMaxSide); files_ >= widest; --files_) {
      if (shelve(boxes)) return;
    }
    throw std::overflow_error("the islands do not fit on one board");
  }

  [[nodiscard]] Grid grid() const {
    std::vector<int> cells;
    cells.reserve(stones_.size());
    for (const checker::Stone& stone : stones_) cells.push_back(stone.height);
    return {game_, files_, int(stones_.size()) / files_, std::move(cells)};
  }

  // The board's square under a cell of the grid.
  [[nodiscard]] int square(const checker::Board& board, int cell) const {
    return board.square(stones_[cell].x, stones_[cell].y);
  }

 private:
  struct Box {
    std::vector<checker::Stone> island;
    int left, top, width, height;
  };

  bool shelve(const std::vector<Box>& boxes) {
    stones_.clear();
    int left = 0, top = 0, ranks = 0;
    for (const Box& box : boxes) {
      if (left + box.width > files_) left = 0, top = ranks + 1;
      ranks = std::max(ranks, top + box.height);
      if (ranks > kMaxSide || ranks * files_ > kMaxSquares) return false;
      stones_.resize(ranks * files_);
      for (const checker::Stone& stone : box.island) {
        stones_[(top + stone.y - box.top) * files_ + left + stone.x - box.left] = stone;
      }
      left += box.width + 1;
    }
    return true;
  }

  Game game_;
  int files_ = 0;
  std::vector<checker::Stone> stones_;  // for each cell
};

}  // namespace clobber
