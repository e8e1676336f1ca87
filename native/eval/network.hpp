// The learned evaluation: every feature adds a row of numbers to one sum, which goes through a
// ReLU to the logit of the mover's chance. All of it is integer, so every processor agrees.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

#include "patterns.hpp"

namespace clobber {

constexpr int kHidden = 32;
// Below zero a unit keeps an eighth of its slope. With none, large boards all come to score 0.
constexpr int kLeakShift = 3;
constexpr int kScorePerLogit = 256;
constexpr int kMaxEstimate = 15000;

// After the patterns' rows come one that is always added, and those that describe a game value.
// San Jego's networks give the rows their own meanings.
constexpr int kValueRows = 836;
inline int bias_row() { return Patterns::get().count(); }
inline int row_count() { return bias_row() + 1 + kValueRows; }

class alignas(64) Row {
 public:
  Row& operator+=(const Row& other) {
    for (int i = 0; i < kVectors; ++i) vectors_[i] += other.vectors_[i];
    return *this;
  }
  Row& operator-=(const Row& other) {
    for (int i = 0; i < kVectors; ++i) vectors_[i] -= other.vectors_[i];
    return *this;
  }
  [[nodiscard]] std::array<std::int16_t, kHidden> numbers() const {
    return std::bit_cast<std::array<std::int16_t, kHidden>>(vectors_);
  }

 private:
#ifdef __AVX2__
  static constexpr int kVectorBytes = 32;
#else
  static constexpr int kVectorBytes = 16;
#endif
  static constexpr int kVectors = 2 * kHidden / kVectorBytes;
  // Unsigned, so that a sum may wrap on its way to a result that fits.
  using Vector = std::uint16_t __attribute__((vector_size(kVectorBytes)));

  Vector vectors_[kVectors];  // NOLINT(*-avoid-c-arrays): std::array drops the attribute
};

class Network {
 public:
  // 361 stones and five more rows of at most this size fit 16 bits.
  static constexpr int kRowScale = 89;
  // With weights of at most 4, kHidden products fit 31 bits.
  static constexpr int kOutputScale = 500;
  static constexpr int kMaxOutput = 4 * kOutputScale;

  // The rows, then the output weights.
  explicit Network(std::span<const std::int16_t> weights) : rows_(row_count()) {
    if (weights.size() != (rows_.size() + 1) * kHidden) {
      throw std::invalid_argument("the weights are for a network of another shape");
    }
    const auto output = weights.last(kHidden);
    const auto exceeds = [](auto numbers, int limit) {
      return std::ranges::any_of(numbers, [&](int number) { return std::abs(number) > limit; });
    };
    if (exceeds(weights.first(rows_.size() * kHidden), kRowScale) || exceeds(output, kMaxOutput)) {
      throw std::invalid_argument("a weight is out of range");
    }
    std::memcpy(static_cast<void*>(rows_.data()), weights.data(), rows_.size() * sizeof(Row));
    std::ranges::copy(output, output_.begin());
  }

  [[nodiscard]] const Row* rows() const { return rows_.data(); }

  [[nodiscard]] int score(const Row& sum) const {
    const auto hidden = sum.numbers();
    int total = 0;
#pragma GCC unroll 1  // Unrolled first, the loop would not become vector code.
    for (int i = 0; i < kHidden; ++i) {
      total += std::max(hidden[i], std::int16_t(hidden[i] >> kLeakShift)) * output_[i];
    }
    return std::clamp(total / (kRowScale * kOutputScale / kScorePerLogit), -kMaxEstimate,
                      kMaxEstimate);
  }

 private:
  std::vector<Row> rows_;
  alignas(64) std::array<std::int16_t, kHidden> output_{};
};

}  // namespace clobber
