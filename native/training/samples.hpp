// Positions to learn from, and the self-play that makes them.
#pragma once

#include <cmath>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

#include "budget.hpp"
#include "engine/judges.hpp"

namespace clobber {

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

struct Samples {
  struct Sample {
    std::size_t begin, end;  // its part of `rows`
    float target;            // the mover's chance
  };
  std::vector<std::uint16_t> rows;
  std::vector<Sample> samples;

  void append(const Samples& more) {
    for (const auto& [begin, end, target] : more.samples) {
      samples.push_back({begin + rows.size(), end + rows.size(), target});
    }
    rows.insert(rows.end(), more.rows.begin(), more.rows.end());
  }
};

struct SelfPlay {
  double exploration;  // the share of moves made at random
  float lambda;        // how far a target trusts the rest of the game over the next estimate
};

// Plays one game by the judge's estimates, and adds its positions with TD(lambda) targets.
template <class Judge>
void self_play(const Judge& judge, typename Judge::Node node, SelfPlay settings,
               std::mt19937_64& random, Samples& out, Meter& meter) {
  constexpr int kLongestRandomOpening = 6;
  const std::size_t opening = random() % (kLongestRandomOpening + 1);
  std::vector<bool> explored;
  for (typename Judge::Node child;; node = child) {
    meter.count_node();
    const bool explores =
        explored.size() < opening || double(random() >> 11) * 0x1p-53 < settings.exploration;
    int best = -2 * kWin, moves = 0;
    Move chosen = kPass;
    judge.for_each_move(node, [&](Move move) {
      const int score = judge.score(node, move, meter);
      ++moves;
      if (explores ? random() % moves == 0 : score > best) chosen = move;
      best = std::max(best, score);
    });
    if (moves == 0) break;
    const std::size_t begin = out.rows.size();
    judge.for_each_row(node, meter, [&](int row) { out.rows.push_back(std::uint16_t(row)); });
    out.samples.push_back({begin, out.rows.size(), sigmoid(float(best) / kScorePerLogit)});
    explored.push_back(explores);
    if (std::abs(best) >= kWin) break;
    judge.play(node, chosen, child, meter);
  }
  // What follows a random move says nothing of the position before it.
  const auto game = std::span(out.samples).last(explored.size());
  for (int ply = int(game.size()) - 2; ply >= 0; --ply) {
    if (explored[ply]) continue;
    game[ply].target += settings.lambda * (1 - game[ply + 1].target - game[ply].target);
  }
}

}  // namespace clobber
