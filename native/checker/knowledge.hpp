// What follows from the claims made so far. These are the only steps that a proof may use.
//
// A claim is about a position with Right to move. Without a score it says that Left moves last in
// the position plus the claim's rest, a game; with one, that Left ends with that score or more.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "claims.hpp"
#include "reduction.hpp"

namespace checker {

class Knowledge {
 public:
  // `rest_of` gives the game that a claim's stake stands for.
  Knowledge(const Rules& rules, Resources& resources, std::function<Game(int)> rest_of)
      : rules(rules),
        games(resources),
        reducer(rules, games, resources),
        claims(resources),
        rest_of_(std::move(rest_of)) {}

  const Rules rules;
  Games games;
  Reducer reducer;
  Claims claims;

  // Left wins position + rest with Right to move; that is, the sum is >= 0.
  bool wins(const Reduced& position, Game rest) {
    if (!position.has_islands()) return games.less_equal(games.negative(position.small), rest);
    // If islands + g >= 0 and g <= h, then islands + h >= 0.
    return claims.any(position.name, [&](int stake) {
      return games.less_equal(rest_of_(stake), games.sum(position.small, rest));
    });
  }

  // Left, to move, wins position + rest by a move in the value of all but the islands that stay.
  bool wins_in_the_rest(const Reduced& position, Game rest) {
    if (!position.has_islands()) return !games.less_equal(rest, games.negative(position.small));
    const Games::List options = Games::copy(games.lefts(games.sum(position.small, rest)));
    return std::ranges::any_of(options, [&](Game g) { return wins({position.name, kZero}, g); });
  }

  // With Right to move, Left ends with `score` or more.
  bool scores(const Board& board, int score) {
    if (rules.has_towers) {
      if (least_score(board, rules) >= score) return true;
    } else if (board.steps(kRight, rules).empty()) {
      return win_with_margin(board) >= score;
    }
    return claims.any(reducer.reduce(board).name, [&](int stake) { return stake >= score; });
  }

  // The same with Left to move, who has no step: she passes, or the game is over.
  bool scores_without_a_step(const Board& board, int score) {
    return rules.has_towers ? scores(board, score) : -win_with_margin(board) >= score;
  }

 private:
  std::function<Game(int)> rest_of_;
};

}  // namespace checker
