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

  Solver(Game game, std::size_t bytes, int small) : game_(game), bytes_(bytes), small_(small) {
    start_afresh();
  }

  // The goal is to move last. Throws Stopped.
  Answer win(const Grid& grid, const Network& guide, int threads, Budget& budget) {
    for (;;) {
      try {
        return win_within_memory(grid, guide, threads, budget);
      } catch (const OutOfMemory&) {
        // Fewer values take less room, and with no islands replaced they take none.
        if (small_ == 0) throw std::bad_alloc();
        small_ = std::max(0, small_ - 2);
        start_afresh();
      }
    }
  }

  // The goal is a result of `target` or more, as the rules count it; the game must not be over.
  // Throws Stopped.
  Answer reach(const Grid& grid, int target, const Network& network, int threads, Budget& budget) {
    const Layout layout(grid);
    const Key context = key_of(grid.game, layout);
    return prove(grid, layout, threads, budget,
                 [&]<class Rules>(Rules rules, auto state, Meter&, auto run) {
                   if constexpr (Rules::kHasScore) {
                     ScoreModel<Rules> model(rules, context, network);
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

  void start_afresh() {
    arithmetic_.reset(), facts_.reset();
    facts_ = std::make_unique<Facts>(bytes_ / 8 * 7);
  }

  Answer win_within_memory(const Grid& grid, const Network& guide, int threads, Budget& budget) {
    if (!arithmetic_) {
      Budget unlimited;
      Meter meter(unlimited);
      const std::size_t room = std::min(kMostFormBytes, bytes_ - std::min(bytes_, facts_->bytes()));
      arithmetic_ = std::make_unique<Arithmetic>(game_, room, small_, meter);
    }
    return prove(grid, Layout(grid), threads, budget,
                 [&]<class Rules>(Rules rules, auto state, Meter& meter, auto run) {
                   if constexpr (Rules::kHasTowers) {
                     throw std::invalid_argument("San Jego is not a sum of its islands");
                   } else {
                     SumModel<Rules> model(rules, *arithmetic_, guide, meter);
                     typename SumModel<Rules>::Node root;
                     model.start(state, root);
                     run(model, root);
                   }
                 });
  }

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
          const auto move = Prover(model, *facts_, claims.get(), meter).winning_move(root);
          const std::scoped_lock lock(answering);
          answer.emplace(move ? Answer(cells_of(*move, layout)) : std::nullopt);
        });
      });
      return true;
    });
    if (!answer) throw Stopped();
    return *answer;
  }

  Game game_;
  std::size_t bytes_;
  int small_;
  std::unique_ptr<Facts> facts_;
  std::unique_ptr<Arithmetic> arithmetic_;
};

}  // namespace clobber
