// The key of San Jego's towers in play. They are one part (proof_key.hpp), with a word for each
// square: its height, negative for the opponent. The hash is a sum over the squares too, so a move
// changes few terms of either.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "proof_key.hpp"
#include "rules/games.hpp"

namespace clobber {

// It wraps. The fingerprint's true sum lies far inside 128 bits.
struct TowerSum {
  std::uint64_t hash = 0;
  Bits128 fingerprint = 0;
};

class TowerKeys {
 public:
  TowerKeys(const Layout& layout, const Secret& secret) : layout_(layout), secret_(secret) {}

  template <class Bits>
  static int signed_height(const Towers<Bits>& towers, int square) {
    return has(towers.mine, square) ? towers.heights[square] : -towers.heights[square];
  }

  void add(int square, int height, TowerSum& sum) const {
    sum.hash += kFactors[square] * std::uint64_t(height);
    sum.fingerprint += Bits128(secret_[kFirstSquare + square]) * Bits128(height);
  }

  template <class Bits>
  [[nodiscard]] TowerSum sum(const Towers<Bits>& towers, const Bits& squares) const {
    TowerSum sum;
    for_each_square(squares, [&](int square) { add(square, signed_height(towers, square), sum); });
    return sum;
  }

  [[nodiscard]] ProofKey key(const TowerSum& sum, std::uint32_t spare_moves) const {
    const std::uint64_t others = std::uint64_t{spare_moves} << 8 | layout_.stride();
    return {quick_hash(sum.hash, others), Fingerprint(secret_, Fingerprint::kTowers)
                                              .add(layout_.stride())
                                              .add(spare_moves)
                                              .add_signed(sum.fingerprint)
                                              .value()};
  }

  // Later, a position's mirror image is met too seldom to pay for its key.
  template <class Bits>
  [[nodiscard]] bool is_early(const Bits& in_play) const {
    return count(in_play) + kMirroredPlies >= layout_.rows() * layout_.columns();
  }

  // A turn or a mirror of the board changes no result, so any one image may stand for all. The
  // fixed hash chooses, so that the choice is the same in every run.
  template <class Bits>
  [[nodiscard, gnu::noinline]] ProofKey least_key(const Towers<Bits>& towers, const Bits& in_play,
                                                  std::uint32_t spare_moves) const {
    const int rows = layout_.rows(), columns = layout_.columns(), stride = layout_.stride();
    const auto for_each_image = [&](int symmetry, auto visit) {
      for (int row = 0; row < rows; ++row) {
        for (int column = 0; column < columns; ++column) {
          const int square = row * stride + column;
          const int x = (symmetry & 1) != 0 ? columns - 1 - column : column;
          const int y = (symmetry & 2) != 0 ? rows - 1 - row : row;
          visit((symmetry & 4) != 0 ? x * stride + y : y * stride + x,
                has(in_play, square) ? signed_height(towers, square) : 0);
        }
      }
    };
    std::pair least{~std::uint64_t{0}, 0};
    for (int symmetry = 0; symmetry < (rows == columns ? 8 : 4); ++symmetry) {
      TowerSum sum;
      for_each_image(symmetry, [&](int square, int height) { add(square, height, sum); });
      least = std::min(least, {sum.hash, symmetry});
    }
    TowerSum sum;
    for_each_image(least.second, [&](int square, int height) { add(square, height, sum); });
    return key(sum, spare_moves);
  }

 private:
  static constexpr int kMirroredPlies = 6, kFirstSquare = 4;
  static_assert(kFirstSquare + kWidth<Bits384> <= std::tuple_size_v<Secret>);

  static constexpr auto kFactors = [] {
    std::array<std::uint64_t, kWidth<Bits384>> factors{};
    for (std::size_t square = 0; square < factors.size(); ++square) {
      factors[square] = quick_hash(square, 0);
    }
    return factors;
  }();

  Layout layout_;
  const Secret& secret_;
};

}  // namespace clobber
