// Proves positions of one game. What it has proved stays in its table for later calls.
#pragma once

#include <algorithm>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>

#include "prover.hpp"
#include "score_model.hpp"
#include "sum_model.hpp"
#include "team.hpp"

namespace clobber {

class Solver {
 public:
  // A move that reaches the goal, or nothing if none does.
  using Answer = std::optional<Cells>;

  // The table takes the largest power of two that leaves a quarter or more for values.
  Solver(Game game, std::size_t bytes, int small) : game_(game), facts_(bytes / 4 * 3) {
    if (game == Game::kClobber || game == Game::kCannibal) {
      arithmetic_.emplace(game, std::min(kMostFormBytes, bytes - std::min(bytes, facts_.bytes())),
                          small);
    }
  }

  Forms& forms() { return arithmetic_.value().forms; }

  // The goal is to move last in grid + rest, as Left. Cells {i, i} are the move to the rest's i-th
  // Left option. Throws Stopped.
  Answer win(const Grid& grid, const Network& guide, int threads, Budget& budget,
             Form rest = kZero) {
    return prove(grid, Layout(grid), threads, budget,
                 [&]<class Rules>(Rules rules, auto state, Meter& meter, auto run) {
                   if constexpr (Rules::kHasTowers) {
                     throw std::invalid_argument("San Jego is not a sum of its islands");
                   } else {
                     SumModel<Rules> model(rules, guide, arithmetic_.value(), meter);
                     typename SumModel<Rules>::Node root;
                     model.start(state, root);
                     root.sum.rest = rest;
                     run(model, root);
                   }
                 });
  }

  // The goal is a result of `target` or more, as the rules count it; the game must not be over.
  // Throws Stopped.
  Answer reach(const Grid& grid, int target, const Network& network, int threads, Budget& budget) {
    const Layout layout(grid);
    const Key context = key_of(grid.game, layout);
    return prove(grid, layout, threads, budget,
                 [&]<class Rules>(Rules rules, auto state, Meter& meter, auto run) {
                   if constexpr (Rules::kHasScore) {
                     ScoreModel<Rules> model(rules, context, network, meter);
                     typename ScoreModel<Rules>::Node root;
                     model.start(state, target, root);
                     run(model, root);
                   } else {
                     throw std::invalid_argument("Clobber has no score");
                   }
                 });
  }

 private:
  // A form's number must fit a stake; it grows by one for every four bytes.
  static constexpr std::size_t kMostFormBytes = std::size_t{4} << kStakeBits;

  // On each thread, `set_up(rules, state, meter, run)` makes a model and a root for `run`.
  template <class SetUp>
  Answer prove(const Grid& grid, const Layout& layout, int threads, Budget& budget, SetUp set_up) {
    if (grid.game != game_) throw std::invalid_argument("the solver is for another game");
    const auto claims = threads > 1 ? std::make_unique<Claims>() : nullptr;
    std::optional<Answer> answer;
    std::mutex answering;
    race(threads, budget, [&](int /*member*/, Meter& meter) {
      with_rules(grid, layout, [&](auto rules, const auto& state) {
        set_up(rules, state, meter, [&](auto& model, const auto& root) {
          const auto move = Prover(model, facts_, claims.get(), meter).winning_move(root);
          const std::scoped_lock lock(answering);
          answer.emplace(move ? Answer(cells_of(*move, layout)) : std::nullopt);
          if (move && move->is_pass()) answer.emplace(Cells{move->from, move->to});
        });
      });
      return true;
    });
    if (!answer) throw Stopped();
    return *answer;
  }

  Game game_;
  Facts facts_;
  std::optional<Arithmetic> arithmetic_;
};

}  // namespace clobber
