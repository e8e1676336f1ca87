// The rules on bitboards. A state is always seen by the player to move, so a move swaps the sides.
//
// A rules type has a game's moves and states its properties:
//   takes_own         a move may end on a stone of the mover's own colour
//   kHasTowers        the stone that is taken stays under the one that moved
//   kHasPasses        a player who cannot move passes, and the game may be drawn
//   kHasScore         a result is a number, a score or a margin, and not just a winner
//   kIsSumOfIslands   each island has a value, and their sum decides who wins
//   kIsAllSmall       if one player can move in an island, so can the other
//   kIsImpartial      both players have the same moves
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <stdexcept>
#include <utility>

#include "rules/bitboard.hpp"
#include "rules/grid.hpp"

namespace clobber {

// A pass goes from a square to itself.
struct Move {
  std::uint16_t from, to;

  [[nodiscard]] bool is_pass() const { return from == to; }
  friend bool operator==(Move, Move) = default;
};
constexpr Move kPass{0, 0};

// A move as Python knows it, by places in the grid.
using Cells = std::pair<int, int>;
inline Cells cells_of(Move move, const Layout& layout) {
  return move.is_pass() ? Cells{0, 0} : Cells{layout.cell(move.from), layout.cell(move.to)};
}

template <class Bits>
constexpr int kMaxMoves = 4 * kWidth<Bits>;

template <class Bits>
struct Stones {
  Bits mine, theirs;

  static Stones from(const Grid& grid, const Layout& layout) {
    return {layout.stones<Bits>(grid, 1), layout.stones<Bits>(grid, -1)};
  }
  [[nodiscard]] Bits all() const { return mine | theirs; }
  [[nodiscard]] Stones within(const Bits& squares) const {
    return {mine & squares, theirs & squares};
  }
  [[nodiscard]] Stones after(Move move) const {
    const Bits from = bit<Bits>(move.from), to = bit<Bits>(move.to);
    return {theirs & ~to, (mine ^ from) | to};
  }
  friend bool operator==(const Stones&, const Stones&) = default;
};

// The movers that have a target to their right, to their left, above them and below them.
template <class Bits>
std::array<Bits, 4> step_sources(const Bits& movers, const Bits& targets, int stride) {
  return {movers & targets >> 1, movers & targets << 1, movers & shifted_down(targets, stride),
          movers & shifted_up(targets, stride)};
}

template <class Bits, class Visit>
void for_each_step(const Bits& movers, const Bits& targets, int stride, Visit visit) {
  const std::array steps{1, -1, stride, -stride};
  const std::array<Bits, 4> sources = step_sources(movers, targets, stride);
#pragma GCC unroll 1  // One copy of `visit`, which is often large.
  for (int i = 0; i < 4; ++i) {
    for_each_square(sources[i], [&](int from) {
      visit(Move{std::uint16_t(from), std::uint16_t(from + steps[i])});
    });
  }
}

template <class Bits>
int count_steps(const Bits& movers, const Bits& targets, int stride) {
  return count(movers & targets >> 1) + count(movers & targets << 1) +
         count(movers & shifted_down(targets, stride)) +
         count(movers & shifted_up(targets, stride));
}

// Clobber, and with `TakesOwn` Cannibal Clobber.
template <class BitsType, bool TakesOwn>
struct Clobbering {
  using Bits = BitsType;
  using State = Stones<Bits>;
  static constexpr bool takes_own = TakesOwn;
  static constexpr bool kHasTowers = false;
  static constexpr bool kHasPasses = false;
  static constexpr bool kHasScore = TakesOwn;
  static constexpr bool kIsSumOfIslands = true;
  static constexpr bool kIsAllSmall = !TakesOwn;
  static constexpr bool kIsImpartial = false;

  int stride;

  [[nodiscard]] static Bits targets(const State& state) {
    return takes_own ? state.all() : state.theirs;
  }
  [[nodiscard]] bool is_over(const State& state) const {
    return !(state.mine & neighbours(targets(state), stride));
  }
  [[nodiscard]] int count_moves(const State& state) const {
    return count_steps(state.mine, targets(state), stride);
  }
  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    for_each_step(state.mine, targets(state), stride, visit);
  }
  [[nodiscard]] static State play(const State& state, Move move) { return state.after(move); }

  // Without the islands in which nobody can ever move: those of one colour, or in Cannibal of one
  // stone.
  [[nodiscard]] State live(const State& state) const {
    const Bits all = state.all();
    if constexpr (takes_own) return state.within(neighbours(all, stride));
    const Bits in_contact = (state.mine & neighbours(state.theirs, stride)) |
                            (state.theirs & neighbours(state.mine, stride));
    return state.within(flood(in_contact, all, stride));
  }

  // The result of a finished game for its mover, who lost: -1, less the winner's margin.
  [[nodiscard]] int result(const State& state) const {
    int margin = 0;
    if constexpr (takes_own) {
      for_each_island(state.theirs, stride,
                      [&](const Bits& island) { margin += count(island) - 1; });
    }
    return -1 - margin;
  }
};

// The impartial games, in which either player may move any stone. So `mine` and `theirs` are just
// the two colours, in either order.
template <class BitsType>
struct ImpartialClobbering {
  using Bits = BitsType;
  using State = Stones<Bits>;
  static constexpr bool kHasTowers = false;
  static constexpr bool kHasPasses = false;
  static constexpr bool kIsSumOfIslands = true;
  static constexpr bool kIsAllSmall = true;
  static constexpr bool kIsImpartial = true;

  int stride;
  bool takes_own;

  [[nodiscard]] Bits targets(const State& state, const Bits& colour) const {
    return takes_own ? state.all() : state.all() ^ colour;
  }
  [[nodiscard]] bool is_over(const State& state) const { return count_moves(state) == 0; }
  [[nodiscard]] int count_moves(const State& state) const {
    return count_steps(state.mine, targets(state, state.mine), stride) +
           count_steps(state.theirs, targets(state, state.theirs), stride);
  }
  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    for (const Bits& colour : {state.mine, state.theirs}) {
      for_each_step(colour, targets(state, colour), stride, visit);
    }
  }
  [[nodiscard]] static State play(const State& state, Move move) {
    return (has(state.mine, move.from) ? state : State{state.theirs, state.mine}).after(move);
  }
  [[nodiscard]] static int result(const State& /*state*/) { return -1; }
};

template <class Bits>
struct Towers : Stones<Bits> {
  std::array<std::uint16_t, kWidth<Bits>> heights;

  static Towers from(const Grid& grid, const Layout& layout) {
    Towers towers{Stones<Bits>::from(grid, layout), {}};
    for_each_square(towers.all(), [&](int square) {
      towers.heights[square] = std::uint16_t(std::abs(grid.cells[layout.cell(square)]));
    });
    return towers;
  }
  [[nodiscard]] int tallest(const Bits& squares) const {
    int height = 0;
    for_each_square(squares, [&](int square) { height = std::max<int>(height, heights[square]); });
    return height;
  }
  [[nodiscard]] int total(const Bits& squares) const {
    int height = 0;
    for_each_square(squares, [&](int square) { height += heights[square]; });
    return height;
  }
};

template <class BitsType>
struct SanJego {
  using Bits = BitsType;
  using State = Towers<Bits>;
  static constexpr bool kHasTowers = true;
  static constexpr bool kHasPasses = true;
  static constexpr bool kHasScore = true;
  static constexpr bool kIsSumOfIslands = false;
  static constexpr bool kIsAllSmall = false;
  static constexpr bool kIsImpartial = false;

  int stride;
  bool takes_own;

  [[nodiscard]] Bits targets(const State& state) const {
    return takes_own ? state.all() : state.theirs;
  }
  [[nodiscard]] bool is_over(const State& state) const {
    return !((takes_own ? state.all() : state.mine) & neighbours(targets(state), stride));
  }
  [[nodiscard]] bool must_pass(const State& state) const {
    return !(state.mine & neighbours(targets(state), stride)) && !is_over(state);
  }
  [[nodiscard]] int count_moves(const State& state) const {
    const int steps = count_steps(state.mine, targets(state), stride);
    return steps > 0 ? steps : int(!is_over(state));
  }
  template <class Visit>
  void for_each_move(const State& state, Visit visit) const {
    if (must_pass(state)) visit(kPass);
    for_each_step(state.mine, targets(state), stride, visit);
  }
  [[nodiscard]] static State play(const State& state, Move move) {
    if (move.is_pass()) return {{state.theirs, state.mine}, state.heights};
    State child{state.after(move), state.heights};
    child.heights[move.to] += std::exchange(child.heights[move.from], 0);
    return child;
  }

  // The towers that touch another.
  [[nodiscard]] Stones<Bits> live(const State& state) const {
    return state.within(neighbours(state.all(), stride));
  }

  // The score of a finished game for its mover.
  [[nodiscard]] static int result(const State& state) {
    return state.tallest(state.mine) - state.tallest(state.theirs);
  }
};

// The games that some code takes. It is not compiled for the others, and refuses them.
enum class Games : std::uint8_t { kPartisan, kAll };

// Calls `run` with the rules of a game. This is the only code that asks which game it is.
template <class Bits, Games kGames = Games::kPartisan, class Run>
auto with_rules_type(Game game, int stride, Run run) {
  switch (game) {
    case Game::kClobber:
      return run(Clobbering<Bits, false>{stride});
    case Game::kCannibal:
      return run(Clobbering<Bits, true>{stride});
    case Game::kSanJego:
    case Game::kSanJegoEnemy:
      return run(SanJego<Bits>{stride, game == Game::kSanJego});
    case Game::kImpartial:
    case Game::kImpartialCannibal:
      if constexpr (kGames == Games::kAll) {
        return run(ImpartialClobbering<Bits>{stride, game == Game::kImpartialCannibal});
      }
  }
  throw std::invalid_argument("this part of the core has no rules for this game");
}

// The properties of a rules type, for code that is not compiled once for each.
struct RuleSet {
  bool takes_own, stacks, has_passes, is_sum_of_islands, is_all_small, is_impartial;
};

template <Games kGames = Games::kPartisan>
RuleSet rules_of(Game game) {
  return with_rules_type<Bits64, kGames>(game, 0, []<class Rules>(Rules rules) {
    return RuleSet{rules.takes_own,        Rules::kHasTowers,  Rules::kHasPasses,
                   Rules::kIsSumOfIslands, Rules::kIsAllSmall, Rules::kIsImpartial};
  });
}

// Calls `run(rules, state)` with the types that suit the grid's game.
template <class Bits, Games kGames = Games::kPartisan, class Run>
auto with_rules_of_width(const Grid& grid, const Layout& layout, Run run) {
  return with_rules_type<Bits, kGames>(grid.game, layout.stride(), [&]<class Rules>(Rules rules) {
    return run(rules, Rules::State::from(grid, layout));
  });
}

// The same, on the narrowest bitboards that hold it.
template <Games kGames = Games::kPartisan, class Run>
auto with_rules(const Grid& grid, const Layout& layout, Run run) {
  return with_width(layout, [&]<class Bits>(Bits) {
    return with_rules_of_width<Bits, kGames>(grid, layout, run);
  });
}

}  // namespace clobber
