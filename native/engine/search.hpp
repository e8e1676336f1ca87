// The root of a search: its moves in order of merit, deepened one ply a call.
#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "alphabeta.hpp"
#include "team.hpp"

namespace clobber {

class Search {
 public:
  // The mover's score, and the moves expected.
  using Line = std::pair<int, std::vector<Cells>>;

  Search() = default;
  Search(const Search&) = delete;
  Search& operator=(const Search&) = delete;
  virtual ~Search() = default;

  // Scores the best `lines` moves at this depth; false if the budget ran out first.
  virtual bool deepen(int depth, int lines, int threads, Budget& budget) = 0;
  [[nodiscard]] virtual std::vector<Line> best(int lines) const = 0;
  // Of the islands in which a move can still be made.
  [[nodiscard]] virtual std::vector<int> island_sizes() const = 0;
};

template <class Judge>
class SearchWith final : public Search {
 public:
  SearchWith(const Judge& judge, const Judge::Rules::State& state, Game game, const Layout& layout,
             const std::optional<std::vector<Cells>>& allowed, Memo& memo)
      : judge_(judge), layout_(layout), context_(key_of(game, layout)), memo_(memo) {
    memo.begin_search();
    judge_.start(state, root_);
    judge_.for_each_move(root_, [&](Move move) {
      if (allowed && std::ranges::count(*allowed, cells_of(move, layout)) == 0) return;
      const int estimate = judge_.score(root_, move);
      candidates_.push_back({{move, estimate}, estimate});
    });
    std::ranges::stable_sort(candidates_, std::greater(), &Candidate::score);
  }

  bool deepen(int depth, int lines, int threads, Budget& budget) override {
    bool finished = false;
    const std::vector<Candidate> order = candidates_;
    race(threads, budget, [&](int member, Meter& meter) {
      if (member == 0) {
        rank(candidates_, depth, lines, meter);
        return finished = true;
      }
      // Helpers only fill the table, running ahead of member 0.
      std::vector<Candidate> own = order;
      for (int ahead = depth + member % 2; ahead <= kMaxDepth; ++ahead) {
        rank(own, ahead, lines, meter);
      }
      return false;
    });
    return finished;
  }

  [[nodiscard]] std::vector<Line> best(int lines) const override {
    const AlphaBeta<Judge> reader(judge_, context_, memo_);
    std::vector<Line> result;
    for (int i = 0; i < lines && std::cmp_less(i, candidates_.size()); ++i) {
      result.push_back({candidates_[i].score, {}});
      for (const Move move : reader.line(root_, candidates_[i].choice.move)) {
        result.back().second.push_back(cells_of(move, layout_));
      }
    }
    return result;
  }

  [[nodiscard]] std::vector<int> island_sizes() const override {
    const auto all = root_.state.all();
    std::vector<int> sizes;
    for_each_island(all & neighbours(all, layout_.stride()), layout_.stride(),
                    [&](const auto& island) { sizes.push_back(count(island)); });
    return sizes;
  }

 private:
  struct Candidate {
    Choice choice;
    int score;
  };

  // The list is in order after every move, so a search that is stopped leaves its best in front.
  // Ties keep their order: where every move loses, the one that held out longest stays first.
  void rank(std::vector<Candidate>& list, int depth, int lines, Meter& meter) const {
    AlphaBeta<Judge> search(judge_, context_, memo_);
    for (int i = 0; std::cmp_less(i, list.size()); ++i) {
      const int alpha = i < lines ? -kInfinity : list[lines - 1].score;
      const int score = search.try_move(root_, list[i].choice, std::max(0, i + 1 - lines), depth,
                                        alpha, kInfinity, meter);
      list[i].score = score;
      const auto moved = list.begin() + i;
      std::rotate(std::find_if(list.begin(), moved, [&](auto& c) { return c.score < score; }),
                  moved, moved + 1);
    }
  }

  Judge::Node root_;
  Judge judge_;
  Layout layout_;
  Key context_;
  Memo& memo_;
  std::vector<Candidate> candidates_;
};

inline std::unique_ptr<Search> make_search(const Grid& grid, const Network& network, Memo& memo,
                                           const std::optional<std::vector<Cells>>& allowed) {
  const Layout layout(grid);
  return with_rules(grid, layout,
                    [&]<class Rules>(Rules rules, const auto& state) -> std::unique_ptr<Search> {
                      using Judge = JudgeFor<Rules>;
                      return std::make_unique<SearchWith<Judge>>(Judge(rules, network), state,
                                                                 grid.game, layout, allowed, memo);
                    });
}

}  // namespace clobber
