// Proves positions of one game. What it has proved stays in its table for later calls.
#pragma once

#include <optional>
#include <stdexcept>

#include "score_model.hpp"
#include "shared_tree.hpp"
#include "sum_model.hpp"
#include "team.hpp"

namespace clobber {

class Solver {
 public:
  // A move that reaches the goal, or nothing if none does.
  using Answer = std::optional<Cells>;

  // Only `win` needs `arithmetic`, which must outlive the solver.
  Solver(Game game, std::size_t table_bytes, std::size_t tree_bytes, Arithmetic* arithmetic)
      : game_(game), facts_(table_bytes), tree_bytes_(tree_bytes), arithmetic_(arithmetic) {
    // A form's number must fit a stake; it grows by one for every four bytes.
    if (arithmetic != nullptr &&
        (arithmetic->game != game || arithmetic->forms.allowance().limit() > std::size_t{4}
                                                                                 << kStakeBits)) {
      throw std::invalid_argument("the store of values is too large, or for another game");
    }
  }

  Forms& forms() { return arithmetic().forms; }

  // The goal is to move last in grid + rest, as Left. Cells {i, i} are the move to the rest's i-th
  // Left option. Throws Stopped.
  Answer win(const Grid& grid, const Network& guide, int threads, Budget& budget,
             Form rest = kZero) {
    const Layout layout = check(grid, guide);
    return with_width(layout, [&]<class Bits>(Bits) {
      return prove(
          layout, threads, budget,
          [&](Meter& meter) {
            return SumModel<Bits>(game_, layout.stride(), guide, arithmetic(), meter);
          },
          Stones<Bits>::from(grid, layout), rest);
    });
  }

  // The goal is a result of `target` or more, as the rules count it; the game must not be over.
  // Throws Stopped.
  Answer reach(const Grid& grid, int target, const Network& guide, int threads, Budget& budget) {
    const Layout layout = check(grid, guide);
    return with_rules(grid, layout, [&]<class Rules>(Rules rules, const auto& state) -> Answer {
      if constexpr (Rules::kHasScore) {
        return prove(
            layout, threads, budget,
            [&](Meter& /*unused*/) { return ScoreModel<Rules>(rules, game_, layout, guide); },
            state, target);
      } else {
        throw std::invalid_argument("Clobber has no score");
      }
    });
  }

 private:
  Arithmetic& arithmetic() {
    if (arithmetic_ == nullptr) throw std::invalid_argument("San Jego is not a sum of its islands");
    return *arithmetic_;
  }

  [[nodiscard]] Layout check(const Grid& grid, const Network& guide) const {
    if (grid.game != game_) throw std::invalid_argument("the solver is for another game");
    if (!guide.is_guide()) throw std::invalid_argument("the network is no guide");
    return Layout(grid);
  }

  template <class MakeModel, class... Root>
  Answer prove(const Layout& layout, int threads, Budget& budget, MakeModel make_model,
               const Root&... position) {
    using Model = std::invoke_result_t<MakeModel, Meter&>;
    SharedTree<Model> tree(tree_bytes_);
    race(threads, budget, [&](int /*member*/, Meter& meter) {
      Model model = make_model(meter);
      typename Model::Node root;
      model.start(position..., root);
      tree.work(model, root, facts_, meter);
      return true;
    });
    if (!tree.root().wins) throw Stopped();
    if (tree.root().wins == false) return std::nullopt;
    const Move move = tree.root().winning_move;
    return move.is_pass() ? Cells{move.from, move.to} : cells_of(move, layout);
  }

  Game game_;
  Facts facts_;
  std::size_t tree_bytes_;
  Arithmetic* arithmetic_;
};

}  // namespace clobber
