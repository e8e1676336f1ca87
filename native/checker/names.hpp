// A name is bytes from which islands can be rebuilt, so positions with equal names are the same
// but for where their islands lie and how they are turned. docs/proofs.md gives the layout.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "board.hpp"
#include "bytes.hpp"

namespace checker {

constexpr int kMostSquares = 1 << 16;

// 0 is empty, 1 is Left's and 2 is Right's.
inline int cell_at(std::string_view cells, int place) {
  return std::uint8_t(cells[place / 4]) >> (6 - place % 4 * 2) & 3;
}

// An island as one of its turns and mirrors shows it.
struct Image {
  int width, origin, x_step, y_step;
  std::string name;

  // In the reading order of the image's box.
  [[nodiscard]] int place(const Stone& stone) const {
    return origin + stone.x * x_step + stone.y * y_step;
  }
};

// Of those that are at least as wide as they are high.
inline Image least_image(const Island& island, const Rules& rules) {
  int left = island[0].x, right = left, top = island[0].y, bottom = top;
  for (const Stone& stone : island) {
    left = std::min(left, stone.x), right = std::max(right, stone.x);
    top = std::min(top, stone.y), bottom = std::max(bottom, stone.y);
  }
  const int across = right - left + 1, down = bottom - top + 1;
  const int width = std::max(across, down), height = std::min(across, down);

  Image least{}, image{};
  std::vector<int> towers(rules.stacks ? width * height : 0);
  for (int symmetry = 0; symmetry < 8; ++symmetry) {
    const bool mirrored = (symmetry & 1) != 0, flipped = (symmetry & 2) != 0, turned = symmetry > 3;
    if ((turned ? down : across) != width) continue;
    image.width = width;
    image.x_step = (mirrored ? -1 : 1) * (turned ? width : 1);
    image.y_step = (flipped ? -1 : 1) * (turned ? 1 : width);
    image.origin =
        -(mirrored ? right : left) * image.x_step - (flipped ? bottom : top) * image.y_step;
    image.name.assign(2 + (width * height + 3) / 4, '\0');
    char* const bytes = image.name.data();
    bytes[0] = char(width), bytes[1] = char(height);
    for (const Stone& stone : island) {
      const unsigned place = image.place(stone);
      bytes[2 + place / 4] |= char((stone.height > 0 ? 1 : 2) << (6 - place % 4 * 2));
      if (rules.stacks) towers[place] = std::abs(stone.height);
    }
    for (int& tower : towers) {
      if (tower != 0) append_number(image.name, std::exchange(tower, 0));
    }
    if (least.name.empty() || image.name < least.name) least = image;
  }
  return least;
}

inline std::string island_name(const Island& island, const Rules& rules) {
  return least_image(island, rules).name;
}

// The islands whose names follow one another in `names`, side by side with an empty file between.
inline Board board_of(std::string_view names, const Rules& rules) {
  std::vector<Stone> stones;
  int left = 0, rows = 0, total = 0;
  for (Reader reader(names); !reader.at_end();) {
    const int width = reader.byte(), height = reader.byte();
    const std::string_view cells = reader.bytes((width * height + 3) / 4);
    for (int place = 0; place < width * height; ++place) {
      const int cell = cell_at(cells, place);
      if (cell == 0) continue;
      const int tall = rules.stacks ? reader.number() : 1;
      total += tall;
      expect(cell != 3 && tall > 0 && total <= kMostStones);
      stones.push_back({left + place % width, place / width, cell == 1 ? tall : -tall});
    }
    left += width + 1, rows = std::max(rows, height);
    expect(left * (rows + 1) <= kMostSquares);
  }
  Board board(std::max(left - 1, 0), rows);
  for (const Stone& stone : stones) board.put(stone);
  return board;
}

// A position's name is its number of stones or towers in two bytes, then its islands' in order.
constexpr std::size_t kCountBytes = 2;

inline Board board_of_position(std::string_view name, const Rules& rules) {
  expect(name.size() >= kCountBytes);
  return board_of(name.substr(kCountBytes), rules);
}

}  // namespace checker
