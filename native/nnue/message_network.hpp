// The engine's network: one step of message passing between neighbouring stones, by look-ups alone.
//
//   1. A stone's features (stone_features.hpp) add up to its embedding, which goes through a ReLU.
//      Because that comes before the stones are added up, it can tell how patterns fit together.
//   2. The embeddings are pooled twice: all added, and the mover's less the opponent's. A move
//      changes few of them, so the pools are updated (message_accumulator.hpp).
//   3. The pools and the features of the whole position meet in one small layer, the head, which
//      gives the logit of the mover's chance.
//
// A second, narrower network over the same features is the policy. It ranks all moves for the price
// of about one evaluation, so that the search need play only a few.
//
// Rapfi's Mixnet is a design of this kind for Gomoku. All of it is integer, so every processor
// gives the same scores. training/engine/model.py is the same in PyTorch.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstring>
#include <span>
#include <stdexcept>
#include <vector>

#include "network.hpp"
#include "stone_features.hpp"
#include "vectors.hpp"

namespace clobber {

class MessageNetwork {
 public:
  static constexpr int kStoneUnits = 64, kHeadUnits = 16, kPolicyUnits = 16, kRoles = kMoveRoles;
  // The features of a whole position: the number of its stones, and those of a value or of a lead.
  static constexpr int kStoneCounts = 128, kPositionFeatures = kStoneCounts + kValueFeatures;

  // What stands for 1 in each part of the weights, in the order of the parts.
  static constexpr int kStoneScale = 64, kPoolScale = 8192, kPositionScale = 256;
  static constexpr int kOutputScale = 256, kPolicyScale = 32, kPolicyOutputScale = 256;

  using Embedding = Units<kStoneUnits>;
  using PolicyUnits = Units<kPolicyUnits>;
  // A pool wraps at 512, which spoils the estimate. On a full 19x19 board it nears 400.
  struct Pools {
    Embedding difference, all;

    // As the other player sees them.
    void assign_turned(const Pools& other) {
      difference.assign_negated(other.difference), all.assign(other.all);
    }
    void replace(const Embedding& old, const Embedding& now, bool is_mine) {
      const auto sign = std::uint16_t(2 * int(is_mine) - 1);
      for (int i = 0; i < Embedding::kVectors; ++i) {
        const Shorts change = now.vectors[i] - old.vectors[i];
        all.vectors[i] += change, difference.vectors[i] += change * sign;
      }
    }
  };

  // The look-ups come first, in 8 bits each, and then the other weights in 16.
  static constexpr std::size_t kBytes =
      kStoneFeatures * (kStoneUnits + kMoveRoles * kPolicyUnits) +
      2 * ((2 * kStoneUnits + kPositionFeatures + 1) * kHeadUnits + kPolicyUnits);

  // Any weights will do, since sums wrap.
  MessageNetwork(FeatureSet features, std::span<const std::byte> bytes) : features_(features) {
    if (bytes.size() != kBytes) {
      throw std::invalid_argument("the weights are for a network of another shape");
    }
    const auto read = [&](auto&& part) {
      const auto target = std::as_writable_bytes(std::span(part));
      std::memcpy(target.data(), bytes.data(), target.size());
      bytes = bytes.subspan(target.size());
    };
    const auto widen = [&]<int Size>(Units<Size>& units) {
      std::array<std::int8_t, Size> narrow;
      std::array<std::int16_t, Size> wide;
      read(narrow);
      std::ranges::copy(narrow, wide.begin());
      units = std::bit_cast<Units<Size>>(wide);
    };
    for (StoneWeights& each : stones_) widen(each.units);
    for (PolicyWeights& each : policy_) std::ranges::for_each(each.roles, widen);
    std::vector<HeadWeights> pools(2 * std::size_t{kStoneUnits});
    read(pools), read(positions_), read(output_), read(std::span(&policy_output_, 1));
    for (int input = 0; input < 2 * kStoneUnits; ++input) {
      for (int unit = 0; unit < kHeadUnits; ++unit) {
        pool_pairs_[input / 2].vectors[unit / kIntsAVector][2 * (unit % kIntsAVector) + input % 2] =
            pools[input][unit];
      }
    }
    stones_[Neighbourhoods::kNoFeature].units = {}, policy_[Neighbourhoods::kNoFeature].roles = {};
  }

  [[nodiscard]] FeatureSet features() const { return features_; }

  [[nodiscard]] const Embedding& stone(int feature) const { return stones_[feature].units; }
  [[nodiscard]] const PolicyUnits& policy(int feature, MoveRole role) const {
    return policy_[feature].roles[role];
  }

  // The mover's score. `for_each_feature(add)` calls `add` with each feature of the whole position.
  template <class Features>
  [[nodiscard]] int score(const Pools& pools, Features for_each_feature) const {
    constexpr int kVectors = kHeadUnits / kIntsAVector;
    Ints sums[kVectors] = {};  // NOLINT(*-avoid-c-arrays): std::array drops the attribute
#pragma GCC unroll 4
    for (std::size_t pair = 0; pair < kStoneUnits; ++pair) {
      std::uint32_t two;
      std::memcpy(&two, reinterpret_cast<const std::byte*>(&pools) + pair * sizeof two, sizeof two);
      const auto inputs = Shorts(Ints{} + two);
      for (int i = 0; i < kVectors; ++i) {
        sums[i] += multiply_pairs(inputs, pool_pairs_[pair].vectors[i]);
      }
    }
    auto units = std::bit_cast<std::array<std::int32_t, kHeadUnits>>(sums);
    for (int& unit : units) unit >>= kPoolShift;
    for_each_feature([&](int feature) {
      for (int i = 0; i < kHeadUnits; ++i) units[i] += positions_[feature][i];
    });
    unsigned output = 0;
    for (int i = 0; i < kHeadUnits; ++i) {
      output += unsigned(std::max(units[i], units[i] >> kLeakShift)) * unsigned(output_[i]);
    }
    constexpr int kPerScore = kPositionScale * kOutputScale / kScorePerLogit;
    return std::clamp(int(output) / kPerScore, -kMaxEstimate, kMaxEstimate);
  }

  // How good a move looks, as a score, up to a number that is the same for all moves of a position.
  [[nodiscard]] int prior(PolicyUnits& units) const {
    constexpr int kShift =
        std::countr_zero(unsigned{kPolicyScale * kPolicyOutputScale / kScorePerLogit});
    units.rectify();
    return units.dot(policy_output_) >> kShift;
  }

 private:
  static constexpr int kPoolShift =
      std::countr_zero(unsigned{kStoneScale * kPoolScale / kPositionScale});

  using HeadWeights = std::array<std::int16_t, kHeadUnits>;
  // So that a feature's weights share no cache line with another's.
  struct alignas(64) StoneWeights {
    Embedding units;
  };
  struct alignas(64) PolicyWeights {
    std::array<PolicyUnits, kMoveRoles> roles;
  };

  FeatureSet features_;
  std::vector<StoneWeights> stones_{kStoneFeatures};
  std::vector<PolicyWeights> policy_{kStoneFeatures};
  std::vector<HeadWeights> positions_{kPositionFeatures};
  // For two inputs at a time, as multiply_pairs takes them.
  std::array<Units<2 * kHeadUnits>, kStoneUnits> pool_pairs_{};
  HeadWeights output_{};
  PolicyUnits policy_output_{};
};

}  // namespace clobber
