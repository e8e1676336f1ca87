// The root of a search, for iterative deepening: each call goes an iteration deeper, and starts
// from the order of moves and the table that the last one left. So there is an answer whenever time
// runs out. All threads search the same depth.
#pragma once

#include <algorithm>
#include <memory>
#include <numeric>
#include <optional>
#include <span>
#include <vector>

#include "alphabeta.hpp"
#include "evaluated_priors.hpp"
#include "message_evaluator.hpp"
#include "root_iteration.hpp"
#include "support/threads.hpp"

namespace clobber {

// Reductions shorten lines. With so many iterations for each move of the longest game, the search
// sees every game to its end, and can afford to be exact.
constexpr int kIterationsAMove = 3;

class RootSearch {
 public:
  // The mover's score, and the moves expected.
  using Line = std::pair<int, std::vector<Cells>>;

  RootSearch() = default;
  RootSearch(const RootSearch&) = delete;
  RootSearch& operator=(const RootSearch&) = delete;
  virtual ~RootSearch() = default;

  // Scores the best `lines` moves at this depth; false if the budget ran out first.
  virtual bool deepen(int depth, int lines, int threads, Budget& budget) = 0;
  [[nodiscard]] virtual std::vector<Line> best(int lines) const = 0;
  // Of the islands in which a move can still be made.
  [[nodiscard]] virtual std::vector<int> island_sizes() const = 0;
};

template <class Evaluator>
class RootSearchWith final : public RootSearch {
 public:
  RootSearchWith(const Evaluator& evaluator, const Evaluator::Rules::State& state, Game game,
                 const Layout& layout, const std::optional<std::vector<Cells>>& allowed,
                 TranspositionTable& table, const SearchParameters& parameters, Budget& budget)
      : evaluator_(evaluator),
        layout_(layout),
        context_(key_of(game, layout)),
        table_(table),
        parameters_(parameters) {
    table.begin_search();
    evaluator_.start(state, root_);
    evaluator_.for_each_move(root_, [&](Move move) {
      if (allowed && std::ranges::count(*allowed, cells_of(move, layout)) == 0) return;
      root_moves_.push_back({{move, 0}, -kInfinity});
    });
    try {
      Meter meter(budget);
      for (auto& [scored, score] : root_moves_) {
        score = scored.score = evaluator_.score(root_, scored.move, meter);
      }
    } catch (const Stopped&) {
      // The values of very many islands took too long: choose among the moves that have a score.
      if (root_moves_[0].score == -kInfinity) root_moves_[0].score = 0;
      std::erase_if(root_moves_, [](const RootMove& each) { return each.score == -kInfinity; });
      complete_ = false;
    }
    std::ranges::stable_sort(root_moves_, std::greater(), &RootMove::score);
    const auto all = evaluator.rules.live(state).all();
    for_each_island(all, layout.stride(),
                    [&](const auto& island) { island_sizes_.push_back(count(island)); });
  }

  bool deepen(int depth, int lines, int threads, Budget& budget) override {
    if (!complete_) return false;
    const auto busy = threads > 1 ? std::make_unique<BusyMoves>() : nullptr;
    const int stones = std::reduce(island_sizes_.begin(), island_sizes_.end());
    const auto tuned = depth >= kIterationsAMove * stones ? SearchParameters::plain() : parameters_;
    while (std::cmp_less(searches_.size(), threads)) searches_.push_back(new_search());
    RootIteration iteration(root_moves_, lines);
    race(threads, budget, [&](int thread, Meter& meter) {
      AlphaBeta<Evaluator>& search = *searches_[thread];
      search.prepare(tuned, busy.get());
      while (const auto job = iteration.take()) {
        const int rank = std::max(0, job->place + 1 - lines);
        iteration.finish(job->place, search.search_root_move(root_, job->scored, rank, depth,
                                                             job->alpha, meter));
      }
      return true;
    });
    // Stopped within the lines, it leaves scores of two depths, which may not be in order.
    const std::vector<RootMove> after = iteration.moves();
    const auto shown = std::span(after).first(std::min<std::size_t>(lines, after.size()));
    if (std::ranges::is_sorted(shown, std::greater(), &RootMove::score)) root_moves_ = after;
    return iteration.is_over();
  }

  [[nodiscard]] std::vector<Line> best(int lines) const override {
    const auto reader = new_search();
    Budget unlimited;
    Meter meter(unlimited);
    std::vector<Line> result;
    for (int i = 0; i < lines && std::cmp_less(i, root_moves_.size()); ++i) {
      result.push_back({root_moves_[i].score, {}});
      const Move first = root_moves_[i].scored.move;
      for (const Move move :
           complete_ ? reader->principal_variation(root_, first, meter) : std::vector{first}) {
        result.back().second.push_back(cells_of(move, layout_));
      }
    }
    return result;
  }

  [[nodiscard]] std::vector<int> island_sizes() const override { return island_sizes_; }

 private:
  [[nodiscard]] std::unique_ptr<AlphaBeta<Evaluator>> new_search() const {
    return std::make_unique<AlphaBeta<Evaluator>>(evaluator_, context_, table_);
  }

  Evaluator::Node root_;
  Evaluator evaluator_;
  Layout layout_;
  Key context_;
  TranspositionTable& table_;
  SearchParameters parameters_;
  std::vector<std::unique_ptr<AlphaBeta<Evaluator>>> searches_;  // one for each thread
  std::vector<RootMove> root_moves_;
  std::vector<int> island_sizes_;
  bool complete_ = true;
};

// `network` is a MessageNetwork or a Network. A table must never see the forms of two stores.
template <class AnyNetwork>
std::unique_ptr<RootSearch> make_search(const Grid& grid, const AnyNetwork& network,
                                        ValueStore* values, TranspositionTable& table,
                                        const std::optional<std::vector<Cells>>& allowed,
                                        const SearchParameters& parameters, Budget& budget) {
  const Layout layout(grid);
  return with_rules(grid, layout, [&]<class Rules>(Rules rules, const auto& state) {
    const auto with = [&]<class Evaluator>(const Evaluator& each) -> std::unique_ptr<RootSearch> {
      return std::make_unique<RootSearchWith<Evaluator>>(each, state, grid.game, layout, allowed,
                                                         table, parameters, budget);
    };
    if constexpr (std::is_same_v<AnyNetwork, MessageNetwork>) {
      return with(MessageEvaluator(rules, network, values));
    } else {
      return with_evaluator(rules, network, values,
                            [&](const auto& each) { return with(EvaluatedPriors(each)); });
    }
  });
}

}  // namespace clobber
