// Fits a network in floating point: Adam on the cross-entropy of minibatches. The
// weights are clipped to the ranges in which the network's integers cannot overflow.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <span>
#include <stdexcept>
#include <vector>

#include "nnue/network.hpp"
#include "samples.hpp"
#include "stone_layer_fit.hpp"
#include "support/budget.hpp"

namespace clobber {

class Optimizer {
 public:
  Optimizer(const Architecture& architecture, std::vector<float> weights)
      : architecture_(architecture), weights_(std::move(weights)) {
    if (weights_.size() != architecture.weights()) {
      throw std::invalid_argument("the weights are for a network of another shape");
    }
    for_each_part([&](std::span<const float> part, float most, float /*scale*/) {
      if (!std::ranges::all_of(part, [&](float weight) { return std::abs(weight) <= most; })) {
        throw std::invalid_argument("a weight is out of range");
      }
    });
  }

  [[nodiscard]] const std::vector<float>& weights() const { return weights_; }

  // As Network takes them.
  [[nodiscard]] std::vector<std::uint8_t> quantised() {
    std::vector<std::uint8_t> bytes;
    const std::size_t wide_bytes = 2 * architecture_.wide_weights();
    for_each_part([&](std::span<const float> part, float /*most*/, float scale) {
      for (const float weight : part) {
        const long number = std::lround(weight * scale);
        bytes.push_back(std::uint8_t(number));
        if (bytes.size() < wide_bytes) bytes.push_back(std::uint8_t(number >> 8));
      }
    });
    return bytes;
  }

  // One pass in random order. Returns the mean squared error, each sample's before it was learnt.
  double fit(Samples& data, float rate, std::mt19937_64& random, Meter& meter) {
    auto& samples = data.samples;
    for (std::size_t i = samples.size(); i > 1; --i) {
      std::swap(samples[i - 1], samples[random() % i]);
    }
    double squares = 0;
    const std::size_t batch = architecture_.channels > 0 ? kStoneLayerBatch : kBatch;
    for (std::size_t i = 0; i < samples.size(); ++i) {
      meter.tick();
      if (i % batch == 0 && architecture_.channels > 0) stone_layer_.use(&weights_[layer_]);
      const auto stones =
          std::span(data.stones).first(samples[i].stones_end).subspan(samples[i].stones_begin);
      const auto features =
          std::span(data.features).subspan(samples[i].begin, samples[i].end - samples[i].begin);
      const double error = with_hidden(architecture_.hidden, [&]<int Width>(const Hidden<Width>&) {
        return add_gradient<Width>(features, stones, samples[i]);
      });
      squares += error * error;
      if ((i + 1) % batch == 0) step(rate);
    }
    return squares / double(std::max<std::size_t>(1, samples.size()));
  }

 private:
  // A step visits every weight, so a smaller batch would spend its time there.
  static constexpr std::size_t kBatch = 512, kStoneLayerBatch = 2048;
  static constexpr float kMaxInput = 1, kMaxMatrix = 4;
  static constexpr float kMaxOutput = float(Network::kMaxOutputWeight) / Network::kOutputScale;

  static constexpr const char* kOtherSamples = "the samples are for another kind of network";

  // Adam's 1 - beta1, 1 - beta2 and epsilon. That is large, so that one sample with a rare feature
  // does not move its weights by a whole step.
  static constexpr float kMeanRate = 0.1F, kSquareRate = 0.002F, kEpsilon = 0.01F;
  // Keeps the averages of unused features out of the subnormal numbers, which are slow.
  static constexpr float kTiny = 1e-12F;

  // Else a stone layer's weights drift apart until its channels saturate.
  static constexpr float kLayerDecay = 0.05F;

  // Costs count for less than the chance, with which they share the hidden layer.
  static constexpr float kCostWeight = 0.15F;
  // The cost of an unlikely answer is still learnt a little, since the search may need it.
  static constexpr float kLeastLikelihood = 0.05F;
  // The error of a cost is exponential, so it is cut off at this many doublings.
  static constexpr float kMaxUnderestimate = 3;

  // Calls `visit` with each part of the weights, their limit, and the integer that stands for 1.
  template <class Visit>
  void for_each_part(Visit visit) {
    const std::span all(weights_);
    const std::size_t rows = architecture_.wide_weights();
    visit(all.first(output_), kMaxInput, Network::kInputScale);
    visit(all.first(layer_).subspan(output_), kMaxOutput, Network::kOutputScale);
    visit(all.first(rows).subspan(layer_), kMaxMatrix, StoneLayerFit::kMatrixScale);
    visit(all.subspan(rows), kMaxInput, StoneLayer::kChannelScale);
  }

  static float slope(float hidden) { return hidden > 0 ? 1.0F : 1.0F / (1 << kLeakShift); }

  // Backpropagation. Returns the error of the chance.
  template <int Width>
  float add_gradient(std::span<const std::uint16_t> features,
                     std::span<const Samples::Stone> stones, const Samples::Sample& sample) {
    std::array<float, Width> hidden{}, hidden_gradient{};
    if (!stones.empty()) {
      if (architecture_.channels == 0) throw std::invalid_argument(kOtherSamples);
      if constexpr (Width == StoneLayer::kUnits) hidden = stone_layer_.forward(stones);
    }
    for (const std::size_t feature : features) {
      if (feature * Width >= output_) throw std::invalid_argument(kOtherSamples);
      for (int i = 0; i < Width; ++i) hidden[i] += weights_[feature * Width + i];
    }
    float error_of_chance = 0;
    for (int head = 0; head < architecture_.heads(); ++head) {
      const std::size_t first = output_ + head * Width;
      float output = 0;
      for (int i = 0; i < Width; ++i) output += slope(hidden[i]) * hidden[i] * weights_[first + i];
      const float error = head == 0 ? error_of_chance = sigmoid(output) - sample.target
                                    : error_of_cost(output, head == 2, sample);
      for (int i = 0; i < Width; ++i) {
        gradient_[first + i] += error * slope(hidden[i]) * hidden[i];
        hidden_gradient[i] += error * slope(hidden[i]) * weights_[first + i];
      }
    }
    for (const std::size_t feature : features) {
      for (int i = 0; i < Width; ++i) gradient_[feature * Width + i] += hidden_gradient[i];
    }
    if constexpr (Width == StoneLayer::kUnits) {
      if (!stones.empty()) stone_layer_.backward(stones, hidden_gradient, &gradient_[layer_]);
    }
    return error_of_chance;
  }

  // This fits the logarithm of the mean, since the rare large proofs are most of the work. The
  // cost of an answer counts as far as that answer is likely.
  static float error_of_cost(float output, bool of_win, const Samples::Sample& sample) {
    const float likelihood = kLeastLikelihood + (of_win ? sample.target : 1 - sample.target);
    const float underestimate = std::min(kMaxUnderestimate, sample.costs[of_win ? 1 : 0] - output);
    return kCostWeight * likelihood * (1 - std::exp2(underestimate));
  }

  void step(float rate) {
    bias_correction_ += kSquareRate * (1 - bias_correction_);
    rate *= std::sqrt(bias_correction_);
    for (std::size_t i = 0; i < weights_.size(); ++i) {
      const float gradient = gradient_[i] + kTiny;
      mean_[i] += kMeanRate * (gradient - mean_[i]);
      square_[i] += kSquareRate * (gradient * gradient - square_[i]);
      weights_[i] -= rate * mean_[i] / (std::sqrt(square_[i]) + kEpsilon);
    }
    std::ranges::fill(gradient_, 0);
    for (float& weight : std::span(weights_).subspan(layer_)) weight *= 1 - kLayerDecay * rate;
    for_each_part([](std::span<float> part, float most, float /*scale*/) {
      for (float& weight : part) weight = std::min(std::max(weight, -most), most);
    });
  }

  Architecture architecture_;
  std::vector<float> weights_;
  std::size_t output_ = architecture_.input_weights();  // where the output weights begin
  std::size_t layer_ = architecture_.head_weights();    // and those of the stone layer
  StoneLayerFit stone_layer_;
  std::vector<float> gradient_ = std::vector<float>(weights_.size());
  std::vector<float> mean_ = gradient_, square_ = gradient_;
  float bias_correction_ = 0;
};

}  // namespace clobber
