// The walk (walk.hpp) of a strategy that gets a score or a margin. It plays on the checker's board,
// and borrows the checker's plain code to see what the claims settle.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "checker/inference.hpp"
#include "proofs/oracle.hpp"
#include "proofs/packed_islands.hpp"
#include "proofs/walk.hpp"

namespace clobber {

class ScoreWalk {
 public:
  using Board = checker::Board;
  using Step = checker::Step;

  ScoreWalk(Walk& walk, Game game, checker::Inference& inference, int score, const Oracle& oracle,
            Budget& budget)
      : walk_(walk),
        game_(game),
        rules_(inference.rules),
        inference_(inference),
        score_(score),
        oracle_(oracle),
        budget_(budget) {}

  // Left must be able to get the score, with Right to move.
  void prove(const Board& position) {
    if (walk_.settled(inference_.scores(position, score_))) return;
    const std::string name = inference_.reducer.reduce(position).name;
    const Board board = checker::board_of_position(name, rules_);
    const std::vector<Step> steps = board.steps(checker::kRight, rules_);
    std::vector<int> replies = walk_.replies_to_steps(
        steps.size(), [&](std::size_t i) { return reply(board.after(steps[i], rules_)); });
    if (replies.empty()) {
      agree(rules_.stacks && !board.steps(checker::kLeft, rules_).empty());
      walk_.along(0, [&] { replies.push_back(reply(board)); });
    }
    walk_.add_claim(name, name, score_, replies);
  }

 private:
  int reply(const Board& board) {
    const std::vector<Step> steps = board.steps(checker::kLeft, rules_);
    if (steps.empty()) {
      if (rules_.stacks) walk_.along(0, [&] { prove(board); });
      agree(walk_.settled(inference_.scores_without_a_step(board, score_)));
      return 0;
    }
    for (int i = 0; i < std::ssize(steps); ++i) {
      if (walk_.settled(inference_.scores(board.after(steps[i], rules_), score_))) return i + 1;
    }
    const std::optional<int> begun = walk_.begun_reply(steps.size());
    const int i = begun ? *begun : advised(board, steps);
    walk_.along(i, [&] { prove(board.after(steps[i], rules_)); });
    return i + 1;
  }

  int advised(const Board& board, const std::vector<Step>& steps) {
    std::vector<std::vector<checker::Stone>> islands;
    board.for_each_island([&](const checker::Island& island) {
      if (rules_.stacks || !checker::is_dead(island, rules_)) {
        islands.emplace_back(island.begin(), island.end());
      }
    });
    const PackedIslands packed(game_, std::move(islands));
    const Cells cells = agreed(oracle_.reach(packed.grid(), score_, budget_));
    const int from = packed.square(board, cells.first), to = packed.square(board, cells.second);
    const auto step =
        std::ranges::find_if(steps, [&](Step each) { return each.from == from && each.to == to; });
    agree(step != steps.end());
    return int(step - steps.begin());
  }

  Walk& walk_;
  Game game_;
  const checker::Rules& rules_;
  checker::Inference& inference_;
  int score_;
  const Oracle& oracle_;
  Budget& budget_;
};

}  // namespace clobber
