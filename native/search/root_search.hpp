// The root of a search, for iterative deepening: each call goes an iteration deeper, and starts
// from the order of moves and the table that the last one left. So there is an answer whenever time
// runs out. All threads search the same depth, and share their results through the table.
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
#include "support/threads.hpp"

namespace clobber {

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
    std::vector<std::vector<RootMove>> lists(threads - 1, root_moves_);
    const std::vector<RootMove> before = root_moves_;
    bool finished = false;
    while (std::cmp_less(searches_.size(), threads)) searches_.push_back(new_search());
    race(threads, budget, [&](int thread, Meter& meter) {
      search_root(*searches_[thread], thread == 0 ? root_moves_ : lists[thread - 1], depth, lines,
                  busy.get(), meter);
      // The others' results reach the main thread through the table.
      if (thread == 0) finished = true;
      return thread == 0;
    });
    // Stopped within the lines, it leaves scores of two depths, which may not be in order.
    const auto shown = std::span(root_moves_).first(std::min<std::size_t>(lines, before.size()));
    if (!std::ranges::is_sorted(shown, std::greater(), &RootMove::score)) root_moves_ = before;
    return finished;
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
  // By then the search sees every game to its end, so it can afford to be exact.
  static constexpr int kIterationsAStone = 3;

  struct RootMove {
    ScoredMove scored;  // with its static evaluation
    int score;          // of its last search
  };

  [[nodiscard]] std::unique_ptr<AlphaBeta<Evaluator>> new_search() const {
    return std::make_unique<AlphaBeta<Evaluator>>(evaluator_, context_, table_);
  }

  // The list is in order after every move, so a search that is stopped leaves its best in front.
  // Ties keep their order: where every move loses, the one that held out longest stays first.
  void search_root(AlphaBeta<Evaluator>& search, std::vector<RootMove>& list, int depth, int lines,
                   BusyMoves* busy, Meter& meter) const {
    const int stones = std::reduce(island_sizes_.begin(), island_sizes_.end());
    search.prepare(depth >= kIterationsAStone * stones ? SearchParameters::plain() : parameters_,
                   busy);
    const auto move_id = [&](const RootMove& each) {
      return search.move_id(context_, each.scored.move);
    };
    for (int i = 0; std::cmp_less(i, list.size()); ++i) {
      if (busy != nullptr && i > 0) {
        const auto free = std::find_if(list.begin() + i, list.end(),
                                       [&](auto& each) { return !busy->contains(move_id(each)); });
        if (free != list.end()) std::rotate(list.begin() + i, free, free + 1);
      }
      const BusyMoves::Mark mark(busy, move_id(list[i]));
      const int alpha = i < lines ? -kInfinity : list[lines - 1].score;
      const int score = search.search_root_move(root_, list[i].scored, std::max(0, i + 1 - lines),
                                                depth, alpha, meter);
      list[i].score = score;
      const auto moved = list.begin() + i;
      std::rotate(std::find_if(list.begin(), moved, [&](auto& c) { return c.score < score; }),
                  moved, moved + 1);
    }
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
