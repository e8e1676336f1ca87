// Positions to learn from.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <random>
#include <span>
#include <vector>

namespace clobber {

inline float sigmoid(float logit) { return 1 / (1 + std::exp(-logit)); }

inline double uniform(std::mt19937_64& random) { return double(random() >> 11) * 0x1p-53; }

constexpr int kLongestRandomOpening = 6;

struct Samples {
  struct Sample {
    std::size_t begin, end;        // its part of `rows`
    float target = 0;              // the mover's chance
    std::array<float, 2> costs{};  // for a guide: of a loss and of a win, in doublings
  };
  std::vector<std::uint16_t> rows;
  std::vector<Sample> samples;

  void append(const Samples& more) {
    for (Sample sample : more.samples) {
      sample.begin += rows.size(), sample.end += rows.size();
      samples.push_back(sample);
    }
    rows.insert(rows.end(), more.rows.begin(), more.rows.end());
  }

  // Makes the last game's targets TD(lambda) ones. What follows a move that explored says nothing
  // of the position before it.
  void trace_back(const std::vector<bool>& explored, float lambda) {
    const auto game = std::span(samples).last(explored.size());
    for (int ply = int(game.size()) - 2; ply >= 0; --ply) {
      if (explored[ply]) continue;
      game[ply].target += lambda * (1 - game[ply + 1].target - game[ply].target);
    }
  }
};

struct SelfPlay {
  double exploration;  // the share of moves made at random
  float lambda;        // how far a target trusts the rest of the game over the next estimate
};

}  // namespace clobber
