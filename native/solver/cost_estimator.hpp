// Puts a position to the proof-cost network.
//
// A model shows a position to a viewer, which is this or the recorder of training samples. It
// calls it with the stones, a function that gives the feature of each, and one that visits the
// features of the whole position.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "nnue/network.hpp"
#include "nnue/patterns.hpp"
#include "proof_cost.hpp"

namespace clobber {

// There is an input for each target near 0, and the outermost serve those beyond.
inline int target_feature(int target) {
  constexpr int kLowest = -12, kHighest = 13;
  return evaluation_inputs() + std::clamp(target, kLowest, kHighest) - kLowest;
}

template <class Bits>
class CostEstimator {
 public:
  CostEstimator(const Network& network, int stride, bool has_outcomes = false)
      : network_(network),
        stride_(stride),
        first_count_(evaluation_inputs() + kProofCostFeatures + (has_outcomes ? kStoneCounts : 0)) {
  }

  template <class FeatureOf, class Features>
  [[gnu::flatten]] ProofCost operator()(const Stones<Bits>& stones, FeatureOf feature_of,
                                        Features features) {
    if (!network_.has_stone_layer()) return by_features_alone(stones, feature_of, features);
    Hidden<StoneLayer::kUnits> sum{
        network_.stone_layer().hidden(stones, stride_, feature_of, board_)};
    sum.add(network_.input_weights(), count_feature(stones));
    features([&](int feature) { sum.add(network_.input_weights(), feature); });
    return ProofCost::from(network_.outputs<kProofCostHeads>(sum));
  }

  [[nodiscard]] bool has_stone_layer() const { return network_.has_stone_layer(); }
  [[nodiscard]] int stride() const { return stride_; }

  // The number of stones. The outcome table makes proofs shorter, so with it these are others.
  [[nodiscard]] int count_feature(const Stones<Bits>& stones) const {
    return first_count_ + std::min(count(stones.all()), kStoneCounts - 1);
  }

 private:
  template <class FeatureOf, class Features>
  [[gnu::noinline]] ProofCost by_features_alone(const Stones<Bits>& stones, FeatureOf feature_of,
                                                Features features) const {
    return ProofCost::from(network_.evaluate<kProofCostHeads>([&](auto add) {
      for_each_square(stones.all(), [&](int square) { add(feature_of(square)); });
      features(add);
    }));
  }

  const Network& network_;
  int stride_, first_count_;
  StoneLayer::Board<Bits> board_;
};

// The patterns of the stones after any move in one position. Whole islands may be dropped from it,
// since no stone sees another island.
template <class Bits>
class PatternsAfter {
 public:
  explicit PatternsAfter(int stride) {
    for (int up = -1; up <= 1; ++up) {
      for (int right = -1; right <= 1; ++right) {
        const int distance = up * stride + right;
        if (std::abs(distance) >= kSquares) continue;
        place_values_[kSquares - distance] = std::int16_t(Patterns::place_value(right, up));
      }
    }
  }

  // A function from a square to its feature, as the next mover sees it.
  auto features(const Stones<Bits>& stones, Move move) {
    if (stones != stones_) refresh(stones);
    // A pass may be a move in a value, whose number is no square.
    const std::int16_t* const from = seen_at(move.is_pass() ? 0 : move.from);
    const std::int16_t* const to = seen_at(move.is_pass() ? 0 : move.to);
    const int leaves = move.is_pass() ? 0 : 1;
    const int gain = !move.is_pass() && has(stones.theirs, move.to) ? 2 : 0;
    for (int i = 0; i < kSquares; ++i) {
      after_[i] = std::int16_t(leaves * from[i] - gain * to[i] - codes_[i]);
    }
    return [this](int square) { return features_[after_[square]]; };
  }

 private:
  static constexpr int kSquares = kWidth<Bits>;

  // What a stone of the mover's on this square adds to the code of each square.
  [[nodiscard]] const std::int16_t* seen_at(int square) const {
    return &place_values_[kSquares - square];
  }

  void refresh(const Stones<Bits>& stones) {
    std::array<std::int16_t, kSquares> codes{};
    for_each_square(stones.all(), [&](int square) {
      const std::int16_t sign = has(stones.mine, square) ? 1 : -1;
      const std::int16_t* const seen = seen_at(square);
      for (int i = 0; i < kSquares; ++i) codes[i] = std::int16_t(codes[i] + sign * seen[i]);
    });
    stones_ = stones, codes_ = codes;
  }

  const std::uint16_t* features_ = Patterns::get().features();
  Stones<Bits> stones_{};
  alignas(32) std::array<std::int16_t, kSquares> codes_{}, after_{};
  std::array<std::int16_t, 2 * kSquares> place_values_{};
};

}  // namespace clobber
