// One thread's principal variation search: alpha-beta in which every move but the first is only
// asked, by a null window, whether it is better. It has a transposition table, a history of cuts
// and late move reductions, as in Stockfish.
//
// Unlike chess, there are no quiet moves to tell from captures, so there is no quiescence search.
// Instead a position has a hundred moves that look much alike. The network's policy ranks them
// before any is played, and depth is a budget, in fractions of a ply, of which a move takes the
// more the worse it looks. The numbers are in parameters.hpp, and their worth in docs/engine.md.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "busy_moves.hpp"
#include "evaluators.hpp"
#include "parameters.hpp"
#include "support/budget.hpp"
#include "support/key.hpp"
#include "transposition_table.hpp"

namespace clobber {

// In iterations. No search gets this deep in a position that is still open.
constexpr int kMaxDepth = 100;
// Above every final score, and within the table's 16 bits.
constexpr int kInfinity = 30000;

struct ScoredMove {
  Move move;
  int score;
};

template <class Evaluator>
class AlphaBeta {
 public:
  using Node = Evaluator::Node;

  AlphaBeta(const Evaluator& evaluator, Key context, TranspositionTable& table)
      : evaluator_(evaluator), context_(context), table_(table) {}

  // For an iteration. `busy` is null for a thread that works alone.
  void prepare(const SearchParameters& parameters, BusyMoves* busy) {
    tuned_ = parameters, busy_ = busy;
  }

  // The score of the root's `rank`-th move, which comes with its static evaluation. It is exact
  // above alpha, and else a bound.
  int search_root_move(const Node& root, ScoredMove scored, int rank, int iteration, int alpha,
                       Meter& meter) {
    if (iteration <= 1 || std::abs(scored.score) >= kWin) return scored.score;
    const int depth = (iteration - 1) * kIteration;
    const int reduction = by_rank(rank, tuned_.root_by_rank, depth) +
                          by_shortfall(alpha, scored.score, tuned_.root_by_shortfall);
    if (reduction >= depth && scored.score <= alpha) return scored.score;
    play(root, scored.move, 0, meter);
    return search_child({depth, alpha, kInfinity, 0}, rank == 0, reduction, BusyMoves::kUnshared,
                        meter);
  }

  // For self-play, whose positions are like any inside a search.
  ScoredMove best_move(const Node& node, int depth, Meter& meter) {
    return search_moves(node, frame(0), context_, std::nullopt, {depth, -kInfinity, kInfinity, 0},
                        meter);
  }

  // The principal variation: `move`, and the moves that the table expects to follow it.
  [[nodiscard]] std::vector<Move> principal_variation(const Node& root, Move move, Meter& meter) {
    std::vector<Move> moves{move};
    for (const Node* node = &root;;) {
      node = &play(*node, moves.back(), moves.size() - 1, meter);
      if (node->is_over) return moves;
      const auto entry = table_.find(Evaluator::key(context_, *node));
      if (!entry || !evaluator_.is_legal(*node, entry->move)) return moves;
      // A move in the value of the small islands is no move on the board.
      if (!Evaluator::Rules::kHasPasses && entry->move.is_pass()) return moves;
      moves.push_back(entry->move);
    }
  }

 private:
  using Bits = Evaluator::Bits;
  static constexpr int kListSize = kMaxMoves<Bits>;
  // A move's place in the order is one number: its prior, and in the low bits its place in the
  // list.
  static constexpr int kPlaces = 2048, kMostPrior = 1 << 18;
  static constexpr int kTried = std::numeric_limits<int>::min();
  static_assert(kListSize <= kPlaces);
  // The table has a byte for the depth.
  static constexpr int kDepthADraft = 16;
  // Only the first few moves that fail to cut lose history.
  static constexpr int kMostHistory = 1024, kBlamedMoves = 4;
  // Shallower searches are over before another thread could avoid them.
  static constexpr int kFirstSharedDepth = 48;
  static constexpr int kMaxDeferred = 16;

  // What the search keeps for each ply of its path.
  struct Frame {
    Frame() {}  // NOLINT(*-use-equals-default): so that nothing is cleared
    Node node;
    std::array<Move, kListSize + 1> moves;
    std::array<int, kListSize + 1> order;
  };

  // What is asked of the position at a ply.
  struct Window {
    int depth, alpha, beta;
    std::size_t ply;
  };

  struct LateMove {
    Move move;
    int reduction;
    BusyMoves::Id id;
  };

  static bool is_estimate(int score) { return std::abs(score) <= kMaxEstimate; }

  [[nodiscard]] int by_rank(int rank, int weight, int depth) const {
    // A float's bits are its logarithm, joined by straight lines; here in 256ths.
    const int doublings = (std::bit_cast<int>(float(rank + 1)) >> 15) - (127 << 8);
    return doublings * (weight + depth * tuned_.by_rank_a_depth / 256) / 256;
  }

  // Against a finished game's score, the shortfall says nothing.
  [[nodiscard]] int by_shortfall(int alpha, int estimate, int weight) const {
    if (!is_estimate(alpha)) return 0;
    return std::clamp((alpha - estimate) * weight / kScorePerLogit, 0, tuned_.most_by_evaluation);
  }

  int& history(std::size_t ply, Move move) {
    const int direction = int(move.to > move.from) + 2 * int(std::abs(move.to - move.from) > 1);
    return history_[ply % 2][unsigned(4 * move.from + direction) % kListSize];
  }

  Frame& frame(std::size_t ply) {
    if (ply == frames_.size()) frames_.push_back(std::make_unique<Frame>());
    return *frames_[ply];
  }

  const Node& play(const Node& node, Move move, std::size_t ply, Meter& meter) {
    Node& child = frame(ply).node;
    meter.tick();
    evaluator_.play(node, move, child, meter);
    return child;
  }

  // The score of the position at a ply for its mover, who can still move.
  int search(const Window& window, Meter& meter) {
    // Step 1. At the horizon, the static evaluation is the score.
    Frame& frame = *frames_[window.ply];
    const Node& node = frame.node;
    if (window.depth <= 0) return node.score;

    // Step 2. Probe the table. An earlier search of this position may settle it, or at least name a
    // good move.
    const Key key = Evaluator::key(context_, node);
    const auto entry = table_.find(key);
    const int draft = (window.depth + kDepthADraft - 1) / kDepthADraft;
    if (entry && entry->depth >= draft && entry->settles(window.alpha, window.beta)) {
      return entry->score;
    }
    const bool has_hint = entry && evaluator_.is_legal(node, entry->move);

    // Step 3. The best of many noisy estimates is too good, so the score will be mixed with the
    // position's own evaluation, most of all near the horizon. Widen the window to match.
    const int nearness = std::max(0, tuned_.inner_depth - window.depth);
    const int share = tuned_.inner_share +
                      (tuned_.leaf_share - tuned_.inner_share) * nearness / tuned_.inner_depth;
    const auto unmixed = [&](int bound) {
      if (!is_estimate(bound)) return bound;
      return std::clamp(bound + (bound - node.score) * share / (256 - share), -kMaxEstimate,
                        kMaxEstimate);
    };
    Window inner = window;
    inner.alpha = unmixed(window.alpha);
    inner.beta = window.beta == window.alpha + 1 ? inner.alpha + 1
                                                 : std::max(inner.alpha + 1, unmixed(window.beta));

    // Step 4. Search the moves, mix, and store the result: as a bound if it is outside the window.
    auto [move, score] = search_moves(
        node, frame, key, has_hint ? std::optional(entry->move) : std::nullopt, inner, meter);
    const auto bound = score >= inner.beta    ? TranspositionTable::kLower
                       : score <= inner.alpha ? TranspositionTable::kUpper
                                              : TranspositionTable::kExact;
    if (is_estimate(score)) {
      score += (node.score - score) * share / 256;
      // Rounding must not undo a cut.
      if (bound == TranspositionTable::kLower) score = std::max(score, window.beta);
      if (bound == TranspositionTable::kUpper) score = std::min(score, window.alpha);
    }
    table_.store(key, move, score, draft, bound);
    return score;
  }

  ScoredMove search_moves(const Node& node, Frame& frame, Key key, std::optional<Move> hint,
                          const Window& window, Meter& meter) {
    meter.count_node();
    ScoredMove best{kPass, -kInfinity};
    const bool is_shared = busy_ != nullptr && window.depth >= kFirstSharedDepth;
    const auto attempt = [&](LateMove late) {
      const Window raised{window.depth, std::max(window.alpha, best.score), window.beta,
                          window.ply};
      const int score = search_move(node, late, best.score == -kInfinity, raised, meter);
      if (score > best.score) best = {late.move, score};
      return score >= window.beta;
    };

    // Step 1. The table's move often cuts, and then no other need be ranked.
    if (hint && attempt({*hint, 0, BusyMoves::kUnshared})) return best;

    // Step 2. Rank the others by the policy, and by how often they have cut elsewhere.
    int size = 0;
    evaluator_.for_each_prior(node, meter, [&](Move move, int prior) {
      prior += history(window.ply, move) * tuned_.history_share >> 8;
      frame.moves[size] = move;
      frame.order[size] = std::clamp(prior, -kMostPrior, kMostPrior) * kPlaces + size;
      size += int(move != hint);
    });

    // Step 3. Take them in order. Few are needed, so they are picked and not sorted.
    std::array<LateMove, kMaxDeferred> deferred;
    int deferrals = 0;
    for (int rank = 0, best_prior = 0; rank < size; ++rank) {
      int chosen = kTried;
      for (int i = 0; i < size; ++i) chosen = std::max(chosen, frame.order[i]);
      const int place = chosen & (kPlaces - 1), prior = (chosen - place) / kPlaces;
      frame.order[place] = kTried;
      if (rank == 0) best_prior = prior;
      const auto cost = [&](int prior_weight, int rank_weight) {
        return (best_prior - prior) * prior_weight / kScorePerLogit +
               by_rank(rank, rank_weight, window.depth);
      };
      // Step 4. Prune this move and all later ones, unless every move so far loses for sure.
      if (cost(tuned_.prune_by_prior, tuned_.prune_by_rank) >= window.depth + tuned_.horizon &&
          best.score >= -kMaxEstimate) {
        break;
      }
      // Step 5. Defer a move that another thread is searching, until its mark is gone.
      for (int i = deferrals - 1; i >= 0; --i) {
        if (busy_->contains(deferred[i].id)) continue;
        if (attempt(deferred[i])) return best;
        deferred[i] = deferred[--deferrals];
      }
      const Move move = frame.moves[place];
      const LateMove late{move, cost(tuned_.by_prior, tuned_.by_rank),
                          is_shared ? BusyMoves::id(key, move) : BusyMoves::kUnshared};
      if (is_shared && best.score > -kInfinity && deferrals < kMaxDeferred &&
          busy_->contains(late.id)) {
        deferred[deferrals++] = late;
        continue;
      }
      const bool cuts = attempt(late);
      if (cuts || rank < kBlamedMoves) remember(history(window.ply, move), window.depth, cuts);
      if (cuts) return best;
    }

    // Step 6. Help with the moves that are still deferred.
    for (int i = 0; i < deferrals && !attempt(deferred[i]);) ++i;
    return best;
  }

  static void remember(int& history, int depth, bool cuts) {
    const int bonus = std::min(depth / 2 + 8, kMostHistory / 4);
    history += cuts ? bonus : -bonus / kBlamedMoves;
    history =
        std::clamp(history - history * bonus / (2 * kMostHistory), -kMostHistory, kMostHistory);
  }

  // Plays a move, and reduces it further if it then looks worse than was hoped.
  int search_move(const Node& node, LateMove late, bool is_first, const Window& window,
                  Meter& meter) {
    const int estimate = -play(node, late.move, window.ply + 1, meter).score;
    const int depth = window.depth - tuned_.move_cost, most = tuned_.most_by_evaluation;
    if (depth <= 0) return estimate;
    const int drop = (node.score - estimate) * tuned_.by_drop / kScorePerLogit;
    const int reduction =
        std::max(0, late.reduction + std::clamp(drop, -most, most)) +
        by_shortfall(window.alpha, estimate,
                     tuned_.by_shortfall + depth * tuned_.by_shortfall_a_depth / 256);
    return search_child({depth, window.alpha, window.beta, window.ply + 1}, is_first, reduction,
                        late.id, meter);
  }

  // The score of the position at a ply, and the window too, is for the player who has just moved. A
  // first move is not reduced.
  int search_child(const Window& window, bool is_first, int reduction, BusyMoves::Id id,
                   Meter& meter) {
    const auto [depth, alpha, beta, ply] = window;
    if (const Node& child = frames_[ply]->node; child.is_over) return -child.score;
    if (!is_first) {
      // Step 1. A reduced search with a null window. Most moves end here. One that does not is
      // likely to cut, so then other threads had better help with it than try later moves.
      BusyMoves::Mark mark(busy_, id);
      int score = -search({depth - reduction, -alpha - 1, -alpha, ply}, meter);
      mark.clear();
      // Step 2. Full depth with a null window: is the move better than alpha at all?
      if (score > alpha && reduction > tuned_.least_for_research) {
        score = -search({depth, -alpha - 1, -alpha, ply}, meter);
      }
      if (score <= alpha || score >= beta) return score;
    }
    // Step 3. The first move, or a new best one, needs its exact score.
    return -search({depth, -beta, -alpha, ply}, meter);
  }

  const Evaluator& evaluator_;
  Key context_;
  TranspositionTable& table_;
  SearchParameters tuned_;
  BusyMoves* busy_ = nullptr;
  std::array<std::array<int, kListSize>, 2> history_{};  // for each side
  std::vector<std::unique_ptr<Frame>> frames_;
};

}  // namespace clobber
