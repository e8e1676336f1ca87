// A stone layer (nnue/stone_layer.hpp) in floating point, with its gradient.
#pragma once

#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "nnue/network.hpp"
#include "samples.hpp"

namespace clobber {

class StoneLayerFit {
 public:
  static constexpr int kChannels = StoneLayer::kChannels, kUnits = StoneLayer::kUnits;
  using HiddenUnits = std::array<float, kUnits>;

  // The pool is a sum over many stones, so its matrix must move more slowly than other weights.
  static constexpr float kPoolShare = 0.25F;
  static constexpr float kMatrixScale =
      kPoolShare * Network::kInputScale * (1 << StoneLayer::kPoolShift) / StoneLayer::kChannelScale;

  // Takes up the layer's weights, which begin with the matrix. Call it again when they change.
  void use(const float* weights) {
    matrix_ = weights, rows_ = weights + kMatrixSize;
    for (int i = 0; i < kMatrixSize; ++i) transposed_[i % kUnits][i / kUnits] = weights[i];
  }

  [[gnu::flatten]] HiddenUnits forward(std::span<const Samples::Stone> stones) {
    sums_.resize(stones.size());
    Layer<kChannels> pool{};
    for (std::size_t i = 0; i < stones.size(); ++i) {
      Layer<kChannels> sum{};
      for_each_row(stones, stones[i], [&](std::size_t row) { sum.add(1, rows_ + row); });
      pool.each([&](Floats& some, int first) {
        const Floats input = sum.vectors[first / kFloats];
        some += (input > 0 ? input : Floats{}) * kPoolShare;
      });
      sum.store(sums_[i].data());
    }
    pool.store(pool_.data());
    Layer<kUnits> hidden{};
    for (std::size_t c = 0; c < kChannels; ++c) hidden.add(pool_[c], matrix_ + c * kUnits);
    HiddenUnits result;
    hidden.store(result.data());
    return result;
  }

  // After `forward` with the same stones. Adds to a gradient that is laid out as the weights are.
  [[gnu::flatten]] void backward(std::span<const Samples::Stone> stones,
                                 const HiddenUnits& of_hidden, float* gradient) const {
    Layer<kUnits> of_units{};
    of_units.add(1, of_hidden.data());
    for (std::size_t c = 0; c < kChannels; ++c) of_units.add_to(gradient + c * kUnits, pool_[c]);
    Layer<kChannels> of_pool{};
    for (int unit = 0; unit < kUnits; ++unit) {
      of_pool.add(of_hidden[unit] * kPoolShare, transposed_[unit].data());
    }
    for (std::size_t i = 0; i < stones.size(); ++i) {
      Layer<kChannels> of_sum{};
      of_sum.each([&](Floats& some, int first) {
        some = load(&sums_[i][first]) > 0 ? of_pool.vectors[first / kFloats] : Floats{};
      });
      for_each_row(stones, stones[i],
                   [&](std::size_t row) { of_sum.add_to(gradient + kMatrixSize + row, 1); });
    }
  }

 private:
  static constexpr int kMatrixSize = kChannels * kUnits, kFloats = kIntsAVector;
  using Channels = std::array<float, kChannels>;
  using Floats = float __attribute__((vector_size(sizeof(Ints))));

  static Floats load(const float* place) {
    Floats some;
    std::memcpy(&some, place, sizeof some);
    return some;
  }

  // Numbers that stay in registers. Left to itself, the compiler keeps them in memory.
  template <int kSize>
  struct Layer {
    Floats vectors[kSize / kFloats];  // NOLINT(*-avoid-c-arrays): std::array drops the attribute

    template <class Visit>
    void each(Visit visit) {
#pragma GCC unroll 16
      for (int i = 0; i < kSize / kFloats; ++i) visit(vectors[i], i * kFloats);
    }
    void add(float factor, const float* more) {
      each([&](Floats& some, int first) { some += factor * load(more + first); });
    }
    void store(float* place) {
      each([&](Floats some, int first) { std::memcpy(place + first, &some, sizeof some); });
    }
    void add_to(float* sums, float factor) {
      each([&](Floats some, int first) {
        some = load(sums + first) + factor * some;
        std::memcpy(sums + first, &some, sizeof some);
      });
    }
  };

  template <class Visit>
  static void for_each_row(std::span<const Samples::Stone> stones, const Samples::Stone& stone,
                           Visit visit) {
    const auto row = [](std::size_t feature, int role) {
      return (feature * StoneLayer::kRoles + role) * kChannels;
    };
    visit(row(stone.feature, StoneLayer::kOwn));
    const int role = stone.is_mine ? StoneLayer::kToMine : StoneLayer::kToTheirs;
    for (int i = 0; i < stone.degree; ++i) visit(row(stones[stone.near[i]].feature, role));
  }

  const float *matrix_ = nullptr, *rows_ = nullptr;
  std::array<Channels, kUnits> transposed_{};
  std::vector<Channels> sums_;
  Channels pool_{};
};

}  // namespace clobber
