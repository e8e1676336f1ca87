// Self-play for an evaluation network, by temporal differences (the TD(lambda) method, as in
// TD-Gammon): a position learns from the evaluations that follow it, so no search is needed.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <random>
#include <vector>

#include "samples.hpp"
#include "search/evaluators.hpp"
#include "support/budget.hpp"

namespace clobber {

// Plays one game by the evaluator's estimates, and adds its positions with TD(lambda) targets.
template <class Evaluator>
void play_for_evaluation(const Evaluator& evaluator, typename Evaluator::Node node,
                         SelfPlay settings, std::mt19937_64& random, Samples& out, Meter& meter) {
  const std::size_t opening = random() % (kLongestRandomOpening + 1);
  std::vector<bool> explored;
  for (typename Evaluator::Node child;; node = child) {
    meter.count_node();
    const bool explores = explored.size() < opening || uniform(random) < settings.exploration;
    int best = -2 * kWin, moves = 0;
    Move chosen = kPass;
    evaluator.for_each_move(node, [&](Move move) {
      const int score = evaluator.score(node, move, meter);
      ++moves;
      if (explores ? random() % moves == 0 : score > best) chosen = move;
      best = std::max(best, score);
    });
    if (moves == 0) break;
    const std::size_t begin = out.features.size();
    evaluator.for_each_feature(
        node, meter, [&](int feature) { out.features.push_back(std::uint16_t(feature)); });
    out.samples.push_back({begin, out.features.size(), sigmoid(float(best) / kScorePerLogit)});
    explored.push_back(explores);
    if (std::abs(best) >= kWin) break;
    evaluator.play(node, chosen, child, meter);
  }
  apply_td_lambda(std::span(out.samples).last(explored.size()), explored, settings.lambda);
}

}  // namespace clobber
