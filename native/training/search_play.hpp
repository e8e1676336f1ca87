// Self-play for a message network. Each move is chosen by a short search, and a position's target
// mixes that search's score with those that follow it, by TD(lambda). The policy learns from the
// evaluation of every move, which says far more than the best move alone would.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <random>
#include <vector>

#include "samples.hpp"
#include "search/alphabeta.hpp"
#include "search/message_evaluator.hpp"

namespace clobber {

// One width is enough to learn from, and compiles three times as fast as all.
using TrainingBits = Bits128;

// These two are a file format: training/engine/games.py has the same fields.
struct PlayedPosition {
  std::array<std::int8_t, kWidth<TrainingBits>> cells;  // heights, positive for the mover
  std::array<std::uint16_t, 5> features;                // of the whole position; the unused are 0
  std::uint8_t stride, record;
  float target;  // the mover's chance
};
struct RankedPosition {
  static constexpr std::int16_t kNoMove = std::numeric_limits<std::int16_t>::min();
  PlayedPosition position;
  // By direction, and the square that the move is from.
  std::array<std::array<std::int16_t, kWidth<TrainingBits>>, kDirections> scores;
};

struct PlayedGames {
  std::vector<PlayedPosition> positions;
  std::vector<RankedPosition> rankings;
};

struct SearchPlay {
  SelfPlay learning;
  int depth;            // in the search's own units
  double ranked_share;  // of positions, whose moves are all evaluated
};

template <class Evaluator>
class SearchPlayer {
 public:
  using Node = Evaluator::Node;

  SearchPlayer(const Evaluator& evaluator, Key context, TranspositionTable& table,
               SearchPlay settings, std::mt19937_64& random)
      : evaluator_(evaluator),
        search_(evaluator, context, table),
        settings_(settings),
        random_(random) {}

  void play_game(const Evaluator::Rules::State& start, PlayedGames& out, Meter& meter) {
    // A node points into those before it, so all are kept.
    evaluator_.start(start, node(0));
    // A start keeps its small islands, unlike every position that a search evaluates.
    const std::size_t opening = 1 + random_() % kLongestRandomOpening;
    const bool may_resign = uniform(random_) > kPlayedOutShare;
    std::vector<bool> explored;
    for (std::size_t ply = 0; !node(ply).is_over; ++ply) {
      const Node& now = node(ply);
      ScoredMove best{};
      const bool explores = ply < opening || uniform(random_) < settings_.learning.exploration;
      if (ply >= opening) {
        best = search_.best_move(now, settings_.depth, meter);
        out.positions.push_back(described(now, sigmoid(float(best.score) / kScorePerLogit)));
        explored.push_back(explores);
        if (uniform(random_) < settings_.ranked_share) {
          out.rankings.push_back(ranked(now, out.positions.back(), meter));
        }
        if (may_resign && std::abs(best.score) > kResignation) break;
      }
      evaluator_.play(now, explores ? any_move(now) : best.move, node(ply + 1), meter);
    }
    apply_td_lambda(std::span(out.positions).last(explored.size()), explored,
                    settings_.learning.lambda);
  }

 private:
  // Little is learnt from a game that is decided, but some go on, or none could prove it wrong.
  static constexpr int kResignation = 5 * kScorePerLogit;
  static constexpr double kPlayedOutShare = 0.25;

  Node& node(std::size_t ply) {
    if (ply == nodes_.size()) nodes_.push_back(std::make_unique<Node>());
    return *nodes_[ply];
  }

  Move any_move(const Node& node) {
    Move chosen = kPass;
    int moves = 0;
    evaluator_.for_each_move(node, [&](Move move) {
      if (random_() % ++moves == 0) chosen = move;
    });
    return chosen;
  }

  [[nodiscard]] PlayedPosition described(const Node& node, float target) const {
    const Scene<TrainingBits>& scene = node.accumulator.scene;
    PlayedPosition position{{}, {}, std::uint8_t(evaluator_.rules.stride), 0, target};
    for_each_square(scene.stones.all(), [&](int square) {
      const int height = Evaluator::Rules::kHasTowers ? scene.heights[square] : 1;
      position.cells[square] = std::int8_t(has(scene.stones.mine, square) ? height : -height);
    });
    if constexpr (Evaluator::Rules::kHasTowers) position.record = std::uint8_t(scene.record);
    std::ranges::copy(node.features, position.features.begin());
    return position;
  }

  RankedPosition ranked(const Node& node, const PlayedPosition& position, Meter& meter) const {
    RankedPosition result{position, {}};
    for (auto& scores : result.scores) scores.fill(RankedPosition::kNoMove);
    evaluator_.for_each_move(node, [&](Move move) {
      if (move.is_pass()) return;
      const int direction = 2 * int(std::abs(move.to - move.from) > 1) + int(move.to < move.from);
      result.scores[direction][move.from] = std::int16_t(evaluator_.score(node, move, meter));
    });
    return result;
  }

  const Evaluator& evaluator_;
  AlphaBeta<Evaluator> search_;
  SearchPlay settings_;
  std::mt19937_64& random_;
  std::vector<std::unique_ptr<Node>> nodes_;
};

}  // namespace clobber
