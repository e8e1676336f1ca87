// One thread's principal-variation search, for any judge.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "budget.hpp"
#include "judges.hpp"
#include "key.hpp"
#include "memo.hpp"

namespace clobber {

constexpr int kMaxDepth = 100;
constexpr int kInfinity = 30000;

struct Choice {
  Move move;
  int score;
};

template <class Judge>
class AlphaBeta {
 public:
  using Node = Judge::Node;

  AlphaBeta(const Judge& judge, Key context, Memo& memo)
      : judge_(judge), context_(context), memo_(memo) {}

  // The score of `choice`, the `rank`-th best by estimate, looking `depth` plies ahead in all. It
  // is exact between alpha and beta, and a bound outside them.
  int try_move(const Node& node, Choice choice, int rank, int depth, int alpha, int beta,
               Meter& meter) {
    if (depth <= 1 || std::abs(choice.score) >= kWin) return choice.score;

    // Later moves rarely matter, so they first get a shallower look, which may be the estimate.
    const int reduced = depth - 1 - reduction(depth, rank, alpha - choice.score);
    if (reduced <= 0 && choice.score <= alpha) return choice.score;

    Node child;
    judge_.play(node, choice.move, child);
    if (rank > 0) {
      if (reduced > 0 && reduced < depth - 1) {
        const int score = -search(child, reduced, -alpha - 1, -alpha, meter);
        if (score <= alpha) return score;
      }
      const int score = -search(child, depth - 1, -alpha - 1, -alpha, meter);
      if (score <= alpha || score >= beta) return score;
    }
    return -search(child, depth - 1, -beta, -alpha, meter);
  }

  // The moves that the table expects to follow `move`, itself first.
  [[nodiscard]] std::vector<Move> line(Node node, Move move) const {
    std::vector<Move> moves{move};
    for (bool legal = true; legal;) {
      judge_.play(Node(node), moves.back(), node);
      const auto note = memo_.find(context_.with(node.state));
      legal = note && is_legal(node, note->move);
      if (legal) moves.push_back(note->move);
    }
    return moves;
  }

 private:
  static constexpr int kMaxChoices = kMaxMoves<typename Judge::Bits>;

  static int reduction(int depth, int rank, int shortfall) {
    if (rank == 0) return 0;
    const int by_rank = (std::bit_width(unsigned(rank)) - 1) * (depth + 6) / 16;
    return by_rank + (shortfall > kMaxEstimate ? 0 : std::clamp(shortfall / 160, 0, 3));
  }

  [[nodiscard]] bool is_legal(const Node& node, Move wanted) const {
    bool found = false;
    judge_.for_each_move(node, [&](Move move) { found |= move == wanted; });
    return found;
  }

  int search(const Node& node, int depth, int alpha, int beta, Meter& meter) {
    // 1. Only a drawn San Jego game gets this far when it is over.
    if (Judge::Rules::kHasTowers && judge_.rules.is_over(node.state)) return 0;

    // 2. An earlier search of this position may settle it, or at least name a good move.
    const Key key = context_.with(node.state);
    const auto note = memo_.find(key);
    if (note && note->depth >= depth) {
      if ((note->bound & Memo::kAtLeast) != 0 && note->score >= beta) return note->score;
      if ((note->bound & Memo::kAtMost) != 0 && note->score <= alpha) return note->score;
      if (note->bound == Memo::kExact) return note->score;
    }

    // 3. List the moves, with that one or the last refutation at this depth in front.
    meter.count_node();
    const Move favourite = note ? note->move : killers_[depth];
    Choice* const choices = &choices_[std::size_t(depth) * kMaxChoices];
    int size = 0;
    judge_.for_each_move(node, [&](Move move) {
      choices[size].move = move;
      if (move == favourite) std::swap(choices[0], choices[size]);
      ++size;
    });

    meter.tick(size * kWidth<typename Judge::Bits> / 1024);

    // 4. Try them. Estimates are the main cost, so none is made while a cut could spare it.
    const int unsorted = depth == 1 ? size : int(note.has_value());
    Choice best{choices[0].move, -kInfinity};
    for (int rank = 0; rank < size && best.score < beta; ++rank) {
      if (rank <= unsorted) {
        for (int i = rank; i < (rank < unsorted ? rank + 1 : size); ++i) {
          choices[i].score = judge_.score(node, choices[i].move);
        }
      }
      if (rank >= unsorted && rank < kRanked) {
        std::swap(choices[rank],
                  *std::ranges::max_element(choices + rank, choices + size, {}, &Choice::score));
      }
      const int score =
          try_move(node, choices[rank], rank, depth, std::max(alpha, best.score), beta, meter);
      if (score > best.score) best = {choices[rank].move, score};
    }

    // 5. Remember the result.
    if (best.score >= beta) killers_[depth] = best.move;
    const auto bound = best.score >= beta    ? Memo::kAtLeast
                       : best.score <= alpha ? Memo::kAtMost
                                             : Memo::kExact;
    memo_.store(key, best.move, best.score, depth, bound);
    return best.score;
  }

  // Past this many moves, their order no longer pays for the sorting.
  static constexpr int kRanked = 16;

  const Judge& judge_;
  Key context_;
  Memo& memo_;
  std::array<Move, kMaxDepth + 1> killers_{};
  // Depth falls along every path, so each depth needs one list.
  std::unique_ptr<Choice[]> choices_{// NOLINT(*-avoid-c-arrays): left unset, for speed
                                     new Choice[std::size_t(kMaxDepth + 1) * kMaxChoices]};
};

}  // namespace clobber
