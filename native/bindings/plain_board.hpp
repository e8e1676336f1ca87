// A position from Python on the checker's board. Its cells run rank by rank, positive for Left.
#pragma once

#include <cstdlib>
#include <stdexcept>
#include <vector>

#include "checker/names.hpp"

inline checker::Board plain_board(int files, const std::vector<int>& cells) {
  const int squares = int(cells.size());
  if (files < 1 || files > 255 || squares > 1000 || squares % files != 0 || squares / files > 255) {
    throw std::invalid_argument("the cells do not fill a board");
  }
  checker::Board board(files, squares / files);
  for (int i = 0; i < squares; ++i) board.put({i % files, i / files, cells[i]});
  return board;
}
