// What is left of an island without one stone. All moves of that stone share it, which is why the
// solver's models generate moves stone by stone, and not by rules/games.hpp.
#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "rules/games.hpp"

namespace clobber {

// The stones whose neighbours do not all hang together within the eight squares around them.
// Without any other stone, an island stays in one piece.
template <class Bits>
Bits possible_joints(const Bits& stones, int stride) {
  const Bits north = shifted_down(stones, stride), south = shifted_up(stones, stride);
  const Bits east = stones >> 1, west = stones << 1;
  // Each of these ends a run of stones, going round clockwise.
  const Bits a = north & ~(east & north >> 1), b = east & ~(south & south >> 1);
  const Bits c = south & ~(west & south << 1), d = west & ~(north & north << 1);
  return (a & b) | (c & d) | ((a | b) & (c | d));
}

template <class Bits>
struct IslandSplit {
  int from, size, largest;
  Bits around;                 // the stone's neighbours
  Bits singles;                // those of them that now stand alone
  std::array<Bits, 4> pieces;  // of two stones or more, the largest last

  void find(const Bits& island, int stone, const Bits& joints, int stride) {
    Bits left = island ^ bit<Bits>(stone);
    from = stone, size = largest = 0;
    around = neighbours(bit<Bits>(from), stride) & left;
    singles = left & ~neighbours(left, stride);
    left ^= singles;
    for (Bits near = has(joints, from) ? around & left : Bits{}; count(near) > 1; near &= left) {
      Bits piece = bit<Bits>(lowest(near)), smaller{};
      while (piece != smaller && (near & ~piece)) {
        smaller = piece;
        piece = (piece | neighbours(piece, stride)) & left;
        piece = (piece | neighbours(piece, stride)) & left;
      }
      // Every stone is connected to one of the neighbours.
      if (!(near & ~piece)) break;
      left ^= piece;
      add(piece);
    }
    if (left) add(left);
  }

  [[nodiscard]] std::span<const Bits> all_pieces() const {
    return {pieces.data(), std::size_t(size)};
  }

  // Where the stone need go in Clobber and Cannibal. In Cannibal a player would rather own a stone
  // than not: that adds to her moves and takes from his, and a move that both positions allow
  // leaves two that differ in the same way, or not at all. So a stone that can take an enemy need
  // never take one of its own; and whichever of its own it takes, the same position is left.
  [[nodiscard]] Bits targets(const Bits& enemies) const {
    return around & enemies ? around & enemies : bit<Bits>(lowest(around));
  }

 private:
  void add(const Bits& piece) {
    pieces[size++] = piece;
    if (count(piece) < largest) std::swap(pieces[size - 1], pieces[size - 2]);
    largest = std::max(largest, count(piece));
  }
};

// A move within an island of two stones or more that leaves it in one piece. A stone that is as far
// as any from the first lies on no shortest way to it.
template <class Bits>
Move move_from_the_rim(const Bits& island, int stride) {
  Bits inner = bit<Bits>(lowest(island));
  while (island & ~(inner | neighbours(inner, stride))) inner |= neighbours(inner, stride) & island;
  const int from = lowest(island ^ inner);
  return {std::uint16_t(from), std::uint16_t(lowest(neighbours(bit<Bits>(from), stride) & inner))};
}

}  // namespace clobber
