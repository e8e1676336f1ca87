// An efficiently updatable neural network (NNUE; Yu Nasu, 2018, as in Stockfish).
//
// A position is a list of features. Each adds its weights to the hidden layer, which goes through a
// leaky ReLU to the outputs, or heads. A move changes few features, so the sums are updated and not
// made afresh (accumulator.hpp). All of it is integer, so every processor gives the same scores.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

#include "hidden.hpp"
#include "patterns.hpp"
#include "stone_layer.hpp"
#include "vectors.hpp"

namespace clobber {

static_assert(std::endian::native == std::endian::little, "weights are read as they are stored");

// An evaluation network has one head: the logit of the mover's chance. A proof-cost network has two
// more: the costs of proving a loss and a win (solver/proof_cost.hpp).
enum class NetworkKind : std::uint8_t { kEvaluation, kProofCost };
constexpr int kProofCostHeads = 3;

// What the inputs mean: patterns.hpp, that and value_features.hpp, or tower_features.hpp.
enum class FeatureSet : std::uint8_t { kPatterns, kPatternsAndValues, kTowers };

// Below zero a unit keeps an eighth of its slope. With none, large boards all come to score 0.
constexpr int kLeakShift = 3;
// Fine enough that moves seldom tie, and coarse enough that a score fits 16 bits.
constexpr int kScorePerLogit = 256;
// Below the score of any finished game.
constexpr int kMaxEstimate = 15000;

// The inputs are numbered: the patterns, one that is always on, and those of a game value. Then a
// proof-cost network has some for terms or a target, and with a stone layer two sets for the number
// of stones. Tower features reuse the patterns' numbers.
constexpr int kValueFeatures = 836;
constexpr int kProofCostFeatures = 96, kStoneCounts = 48;
inline int bias_feature() { return Patterns::get().count(); }
inline int evaluation_inputs() { return bias_feature() + 1 + kValueFeatures; }

// What a file's header says of its network. The weights are `hidden` numbers for each input, and
// then as many for each head. With `channels`, the stones' features go to a stone layer, whose
// matrix and rows follow.
struct Architecture {
  NetworkKind kind;
  FeatureSet features;
  int hidden, channels;

  Architecture(NetworkKind kind, FeatureSet features, int hidden, int channels = 0)
      : kind(kind), features(features), hidden(hidden), channels(channels) {
    if (std::ranges::count(kHiddenWidths, hidden) == 0) {
      throw std::invalid_argument("the core is not built for this number of hidden units");
    }
    if (channels != 0 && (channels != StoneLayer::kChannels || hidden != StoneLayer::kUnits ||
                          kind != NetworkKind::kProofCost)) {
      throw std::invalid_argument("the core is not built for this stone layer");
    }
  }

  [[nodiscard]] int inputs() const {
    return evaluation_inputs() + (kind == NetworkKind::kProofCost ? kProofCostFeatures : 0) +
           (channels > 0 ? 2 * kStoneCounts : 0);
  }
  [[nodiscard]] int heads() const { return kind == NetworkKind::kProofCost ? kProofCostHeads : 1; }

  // The weights up to the end of each part.
  [[nodiscard]] std::size_t input_weights() const { return std::size_t(inputs()) * hidden; }
  [[nodiscard]] std::size_t head_weights() const {
    return std::size_t(inputs() + heads()) * hidden;
  }
  [[nodiscard]] std::size_t wide_weights() const {
    return head_weights() + std::size_t(channels) * hidden;
  }
  [[nodiscard]] std::size_t weights() const {
    return wide_weights() + std::size_t(bias_feature()) * StoneLayer::kRoles * channels;
  }
  // The stone layer's rows have 8 bits a weight, and the wide weights before them 16.
  [[nodiscard]] std::size_t bytes() const { return wide_weights() + weights(); }
};

class Network {
 public:
  // An input weight of 1. The sum of 361 stones' and five more of at most this size fits 16 bits.
  static constexpr int kInputScale = 89;
  // An output weight of 1. With weights of at most 4, the products of a block fit 31 bits.
  static constexpr int kOutputScale = 500;
  static constexpr int kMaxOutputWeight = 4 * kOutputScale;

  Network(const Architecture& architecture, std::span<const std::byte> bytes)
      : architecture_(architecture), input_(architecture.input_weights() / Block::kUnits) {
    if (bytes.size() != architecture.bytes()) {
      throw std::invalid_argument("the weights are for a network of another shape");
    }
    std::vector<std::int16_t> weights(architecture.wide_weights());
    std::memcpy(weights.data(), bytes.data(), 2 * weights.size());
    const auto inputs = std::span(weights).first(architecture.input_weights());
    const auto outputs =
        std::span(weights).first(architecture.head_weights()).subspan(inputs.size());
    const auto exceeds = [](auto part, int limit) {
      return std::ranges::any_of(part, [&](int number) { return std::abs(number) > limit; });
    };
    if (exceeds(inputs, kInputScale) || exceeds(outputs, kMaxOutputWeight)) {
      throw std::invalid_argument("a weight is out of range");
    }
    std::memcpy(static_cast<void*>(input_.data()), inputs.data(), inputs.size_bytes());
    std::memcpy(static_cast<void*>(output_.data()), outputs.data(), outputs.size_bytes());
    if (!has_stone_layer()) return;
    stone_layer_ = {std::span(weights).subspan(architecture.head_weights()),
                    bytes.subspan(2 * weights.size())};
  }

  [[nodiscard]] NetworkKind kind() const { return architecture_.kind; }
  [[nodiscard]] FeatureSet features() const { return architecture_.features; }
  [[nodiscard]] int hidden() const { return architecture_.hidden; }
  [[nodiscard]] const Block* input_weights() const { return input_.data(); }
  [[nodiscard]] bool has_stone_layer() const { return architecture_.channels > 0; }
  [[nodiscard]] const StoneLayer& stone_layer() const { return stone_layer_; }

  // The first `Heads` outputs, from scratch. `for_each_feature(add)` calls `add` with each feature.
  template <int Heads, class Features>
  [[nodiscard]] std::array<int, Heads> evaluate(Features for_each_feature) const {
    return with_hidden(hidden(), [&](auto sum) {
      for_each_feature([&](int feature) { sum.add(input_.data(), feature); });
      return outputs<Heads>(sum);
    });
  }

  template <int Heads, int Width>
  [[nodiscard]] std::array<int, Heads> outputs(const Hidden<Width>& sum) const {
    constexpr int kPerScore = kInputScale * kOutputScale / kScorePerLogit;
    std::array<int, Heads> scores;
#pragma GCC unroll 3
    for (int head = 0; head < Heads; ++head) {
      std::conditional_t<Width == Block::kUnits, int, std::int64_t> total = 0;
      for (int i = 0; i < Hidden<Width>::kBlocks; ++i) {
        total += activated(sum.blocks[i], output_[head * Hidden<Width>::kBlocks + i]);
      }
      scores[head] = std::clamp(int(total / kPerScore), -kMaxEstimate, kMaxEstimate);
    }
    return scores;
  }

 private:
  [[gnu::always_inline]] static int activated(const Block& block, const Block& weights) {
    Ints sums{};
    for (int i = 0; i < Block::kVectors; ++i) {
      const auto whole = SignedShorts(block.vectors[i]), leaked = whole >> kLeakShift;
      sums += multiply_pairs(Shorts(whole > leaked ? whole : leaked), weights.vectors[i]);
    }
    return total(sums);
  }

  Architecture architecture_;
  std::vector<Block> input_;
  std::array<Block, std::size_t{kProofCostHeads} * WidestHidden::kBlocks> output_{};
  StoneLayer stone_layer_;
};

}  // namespace clobber
