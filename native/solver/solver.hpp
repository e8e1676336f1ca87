// Proves positions of one game. What it has proved stays in its table for later calls.
#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <type_traits>
#include <vector>

#include "margin_model.hpp"
#include "shared_tree.hpp"
#include "sum_model.hpp"
#include "support/threads.hpp"
#include "tower_model.hpp"

namespace clobber {

// For a game with a score or a margin.
template <class Rules>
using ScoreModel = std::conditional_t<Rules::kHasTowers, TowerModel<typename Rules::Bits>,
                                      MarginModel<typename Rules::Bits>>;

class Solver {
 public:
  // A move that reaches the goal, or nothing if none does.
  using Answer = std::optional<Cells>;

  // Only `win` needs `values`, which must outlive the solver.
  Solver(Game game, std::size_t table_bytes, std::size_t tree_bytes, ValueStore* values,
         const Secret& secret)
      : game_(game),
        table_(table_bytes),
        tree_bytes_(tree_bytes),
        values_(values),
        secret_(secret) {
    // A form's number must fit a bound; it grows by one for every four bytes.
    if (values != nullptr && (values->game != game ||
                              values->forms.allowance().limit() > std::size_t{4} << kBoundBits)) {
      throw std::invalid_argument("the store of values is too large, or for another game");
    }
  }

  ValueStore& values() {
    if (values_ == nullptr) throw std::invalid_argument("the game is not a sum of its islands");
    return *values_;
  }
  Forms& forms() { return values().forms; }

  // For the searches that start from now on. The table must outlive the solver.
  void use(const OutcomeTable& table) {
    const std::scoped_lock lock(mutex_);
    outcomes_ = &all_outcomes_.emplace_back(table, values());
  }

  // For the workers of a long solve: see shared_results.hpp.
  void keep_results(std::uint64_t least_nodes) { shared_.keep_from(least_nodes); }
  Serializer take_results() { return shared_.take(forms_if_any()); }
  void learn(std::span<const std::byte> results, Meter& meter) {
    SharedResults::learn(results, table_, forms_if_any(), meter);
  }

  // A move that is not yet refuted, with the estimate for the opponent after it.
  struct OpenMove {
    Cells cells;
    ProofCost estimate;
  };
  using OpenMoves = std::vector<OpenMove>;

  // The goal is to move last in grid + value, as Left. Cells {i, i} are the move to the value's
  // i-th Left option. Throws Stopped, unless there is `open`: then no answer means that if any move
  // reaches the goal, one of those put there does.
  Answer win(const Grid& grid, const Network& network, int threads, Budget& budget,
             Form value = kZero, OpenMoves* open = nullptr) {
    const Layout layout = check(grid, network);
    return with_width(layout, [&]<class Bits>(Bits) {
      return prove(
          layout, threads, budget, open,
          [&](Meter& meter) {
            return SumModel<Bits>(game_, layout.stride(), network, values(), outcomes_, secret_,
                                  meter);
          },
          Stones<Bits>::from(grid, layout), value);
    });
  }

  // The goal is a result of `target` or more, as the rules count it; the game must not be over.
  // It is stopped as `win` is.
  Answer reach(const Grid& grid, int target, const Network& network, int threads, Budget& budget,
               OpenMoves* open = nullptr);

 private:
  Forms* forms_if_any() { return values_ != nullptr ? &values_->forms : nullptr; }

  [[nodiscard]] Layout check(const Grid& grid, const Network& network) const {
    if (grid.game != game_) throw std::invalid_argument("the solver is for another game");
    if (network.kind() != NetworkKind::kProofCost)
      throw std::invalid_argument("the network is not one of proof costs");
    return Layout(grid);
  }

  static Cells cells(Move move, const Layout& layout) {
    return move.is_pass() ? Cells{move.from, move.to} : cells_of(move, layout);
  }

  template <class MakeModel, class... Root>
  Answer prove(const Layout& layout, int threads, Budget& budget, OpenMoves* open,
               MakeModel make_model, const Root&... position) {
    using Model = std::invoke_result_t<MakeModel, Meter&>;
    SharedTree<Model> tree(tree_bytes_);
    try {
      race(threads, budget, [&](int /*member*/, Meter& meter) {
        Model model = make_model(meter);
        typename Model::Position root;
        model.start(position..., root);
        tree.work(model, root, table_, shared_, meter);
        return true;
      });
    } catch (const Stopped&) {
      if (open == nullptr) throw;
    }
    if (tree.root().wins == false) return std::nullopt;
    if (tree.root().wins) return cells(tree.root().winning_move, layout);
    if (open == nullptr) throw Stopped();

    // The tree has merged twins, and may have lent its root, so the moves are listed afresh.
    Budget one_node;
    Meter meter(one_node);
    Model model = make_model(meter);
    typename Model::Position root;
    model.start(position..., root);
    std::vector<typename Model::Option> options;
    if (const auto move = DepthFirstSearch<Model>(model, table_, meter).expand(root, options)) {
      return cells(*move, layout);
    }
    for (const auto& option : options) {
      ProofCost estimate = model.estimate(root, option);
      for (const auto& child : tree.root().children) {
        if (child.option.is_twin_of(option)) {
          estimate = child.estimate;
        }
      }
      open->push_back({cells(option.move, layout), estimate});
    }
    return std::nullopt;
  }

  Game game_;
  ProofTable table_;
  std::size_t tree_bytes_;
  ValueStore* values_;
  Secret secret_;
  SharedResults shared_;
  std::atomic<const Outcomes*> outcomes_ = nullptr;
  std::list<Outcomes> all_outcomes_;  // a search may still use an earlier one
  std::mutex mutex_;
};

// Inside the class, ahead of `prove`, Clang 16 would leave `prove` undefined.
inline Solver::Answer Solver::reach(const Grid& grid, int target, const Network& network,
                                    int threads, Budget& budget, OpenMoves* open) {
  const Layout layout = check(grid, network);
  return with_rules(grid, layout, [&]<class Rules>(Rules rules, const auto& state) -> Answer {
    if constexpr (Rules::kHasScore) {
      return prove(
          layout, threads, budget, open,
          [&](Meter& /*unused*/) { return ScoreModel<Rules>(rules, layout, network, secret_); },
          state, target);
    } else {
      throw std::invalid_argument("the game has no score");
    }
  });
}

}  // namespace clobber
