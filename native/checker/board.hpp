// The rules, square by square. Left holds the strategy, and Right is the opponent.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace checker {

constexpr int kLeft = 1, kRight = -1;
// Whoever fills a board keeps to this.
constexpr int kMostStones = 1000;

struct Rules {
  bool takes_own;    // a move may end on a stone of the mover's
  bool stacks;       // heights add up, and a player who cannot move passes
  bool has_score;    // claims are about a score or a margin, not about who moves last
  int small_stones;  // without a score: an island of up to so many is replaced by its value
};

// The checker's own account of each game. Throws std::invalid_argument for any other.
inline Rules rules_of(std::string_view game, bool has_score, int small_stones) {
  if (game == "clobber" && !has_score) return {false, false, false, small_stones};
  if (game == "cannibal") return {true, false, has_score, small_stones};
  if (game == "sanjego" && has_score) return {true, true, true, small_stones};
  if (game == "sanjego-enemy" && has_score) return {false, true, true, small_stones};
  throw std::invalid_argument("the checker has no rules for such a proof of " + std::string(game));
}

// From one square of a board onto another.
struct Step {
  int from, to;
};

struct Stone {
  int x, y, height;  // the height is negative for Right
};
using Island = std::span<const Stone>;

// The squares in reading order, inside a frame of empty ones.
class Board {
 public:
  Board(int width, int height) : stride_(width + 1), cells_(stride_ * (height + 2) + 1) {}

  [[nodiscard]] int width() const { return stride_ - 1; }
  [[nodiscard]] int height() const { return int(cells_.size() - 1) / stride_ - 2; }
  [[nodiscard]] int square(int x, int y) const { return (y + 1) * stride_ + x + 1; }
  [[nodiscard]] Stone stone(int square) const {
    return {(square - 1) % stride_, (square - 1) / stride_ - 1, cells_[square]};
  }
  void put(Stone stone) { cells_[square(stone.x, stone.y)] = std::int16_t(stone.height); }

  // In the reading order of the squares left, and then of the squares reached.
  [[nodiscard]] std::vector<Step> steps(int player, const Rules& rules) const {
    std::vector<Step> found;
    found.reserve(32);
    for (int from = 0; from < int(cells_.size()); ++from) {
      if (cells_[from] * player <= 0) continue;
      for (const int to : {from - stride_, from - 1, from + 1, from + stride_}) {
        const int target = cells_[to] * player;
        if (target < 0 || (target > 0 && rules.takes_own)) found.push_back({from, to});
      }
    }
    return found;
  }

  [[nodiscard]] Board after(Step step, const Rules& rules) const {
    Board next = *this;
    const int player = cells_[step.from] > 0 ? kLeft : kRight;
    const int pile = std::abs(cells_[step.from]) + std::abs(cells_[step.to]);
    next.cells_[step.from] = 0;
    next.cells_[step.to] = std::int16_t(player * (rules.stacks ? pile : 1));
    return next;
  }

  // The groups of stones that touch. No move ever joins two of them.
  template <class Visit>
  void for_each_island(Visit visit) const {
    // Only what has been written is read. A stone is written first and counted after, as a branch
    // here would be the costliest in the checker.
    std::array<Stone, kMostStones + 1> found;  // NOLINT(*-member-init)
    std::vector<std::int16_t> unseen = cells_;
    std::size_t size = 0;
    const auto take = [&](int x, int y) {
      found[size] = {x, y, std::exchange(unseen[square(x, y)], 0)};
      size += found[size].height != 0;
    };
    for (int start = 0; start < int(unseen.size()); ++start) {
      if (unseen[start] == 0) continue;
      size = 0;
      take(stone(start).x, stone(start).y);
      for (std::size_t i = 0; i < size; ++i) {
        const int x = found[i].x, y = found[i].y;
        take(x, y - 1), take(x - 1, y), take(x + 1, y), take(x, y + 1);
      }
      visit(Island(found.data(), size));
    }
  }

 private:
  int stride_;
  std::vector<std::int16_t> cells_;
};

// The height of the player's tallest tower, or 0.
inline int tallest(const Island& island, int player) {
  int height = 0;
  for (const Stone& stone : island) height = std::max(height, stone.height * player);
  return height;
}

// Whether nobody can ever move in it.
inline bool is_dead(const Island& island, const Rules& rules) {
  if (rules.takes_own) return island.size() == 1;
  return tallest(island, kLeft) == 0 || tallest(island, kRight) == 0;
}

// Cannibal's result for the winner of a finished game: 1, plus the moves that he has to spare. The
// loser's stones all stand alone.
inline int win_with_margin(const Board& board) {
  int result = 1;
  board.for_each_island([&](const Island& island) { result += int(island.size()) - 1; });
  return result;
}

// A San Jego score that Left gets whatever is played, and at the end of the game the score itself.
// Towers never shrink or outgrow their island, and an island never gains a colour.
inline int least_score(const Board& board, const Rules& rules) {
  int left_least = 0, right_most = 0;
  board.for_each_island([&](const Island& island) {
    int total = 0;
    for (const Stone& stone : island) total += std::abs(stone.height);
    const int right = tallest(island, kRight);
    if (right == 0) {
      left_least = std::max(left_least, tallest(island, kLeft));
    } else {
      right_most = std::max(right_most, is_dead(island, rules) ? right : total);
    }
  });
  return left_least - right_most;
}

}  // namespace checker
