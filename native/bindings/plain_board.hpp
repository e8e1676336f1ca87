// A position from Python on the checker's board. Its cells run rank by rank, positive for Left.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "checker/names.hpp"

inline checker::Board plain_board(int files, const std::vector<int>& cells) {
  // A name has a byte for each side.
  constexpr std::size_t kLongestSide = 255;
  const auto width = std::size_t(files);
  if (files < 1 || width > kLongestSide || cells.size() % width != 0 ||
      cells.size() / width > kLongestSide || cells.size() > checker::kMostStones) {
    throw std::invalid_argument("the cells do not fill a board");
  }
  const int squares = int(cells.size());
  checker::Board board(files, squares / files);
  long long stones = 0;
  for (int i = 0; i < squares; ++i) {
    stones += std::llabs(cells[i]);
    board.put({i % files, i / files, cells[i]});
  }
  if (stones > checker::kMostStones) throw std::invalid_argument("there are too many stones");
  return board;
}
