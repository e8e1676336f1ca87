// An island that a half turn takes to its own negative is 0, unless an edge crosses its centre.
//
// The second player answers each move with its image, which restores the symmetry. She can, since
// only a move across the centre touches a square of its own image. A mirror never serves as well,
// since an island has a stone on the axis or an edge across it.
#pragma once

#include <cstdlib>

#include "rules/games.hpp"

namespace clobber {

template <class Bits>
bool is_zero_by_half_turn(const Stones<Bits>& island, int stride) {
  if (!island.mine || count(island.mine) != count(island.theirs)) return false;
  // A square and its image add up to this.
  const int ends = lowest(island.mine) + highest(island.theirs);
  if (ends != highest(island.mine) + lowest(island.theirs)) return false;
  for (Bits left = island.mine; left; left ^= bit<Bits>(lowest(left))) {
    const int image = ends - lowest(left), distance = std::abs(image - lowest(left));
    if (!has(island.theirs, image) || distance == 1 || distance == stride) return false;
  }
  return true;
}

}  // namespace clobber
