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

// Each game opens with up to so many random moves, so that games from one start differ.
constexpr int kLongestRandomOpening = 6;

struct Samples {
  struct Sample {
    std::size_t begin, end;                        // its part of `features`
    float target = 0;                              // the mover's chance
    std::array<float, 2> costs{};                  // of proving a loss and a win, in doublings
    std::size_t stones_begin = 0, stones_end = 0;  // its part of `stones`, for a stone layer
  };
  struct Stone {
    std::uint16_t feature;
    bool is_mine;
    std::uint8_t degree;
    std::array<std::uint8_t, 4> near;  // the places of its neighbours among the sample's stones
  };
  std::vector<Stone> stones;
  std::vector<std::uint16_t> features;
  std::vector<Sample> samples;

  void append(const Samples& more) {
    for (Sample sample : more.samples) {
      sample.begin += features.size(), sample.end += features.size();
      sample.stones_begin += stones.size(), sample.stones_end += stones.size();
      samples.push_back(sample);
    }
    stones.insert(stones.end(), more.stones.begin(), more.stones.end());
    features.insert(features.end(), more.features.begin(), more.features.end());
  }
};

// Makes a game's targets TD(lambda) ones. What follows a move that explored says nothing of the
// position before it.
template <class Sample>
void apply_td_lambda(std::span<Sample> game, const std::vector<bool>& explored, float lambda) {
  for (int ply = int(game.size()) - 2; ply >= 0; --ply) {
    if (explored[ply]) continue;
    game[ply].target += lambda * (1 - game[ply + 1].target - game[ply].target);
  }
}

struct SelfPlay {
  double exploration;  // the share of moves made at random
  float lambda;        // how far a target trusts the rest of the game over the next estimate
};

}  // namespace clobber
