// An evaluator is all that the search knows of a game: nodes with their scores and keys, and their
// moves with priors. This one takes both from a message network.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <stdexcept>

#include "evaluators.hpp"
#include "nnue/message_accumulator.hpp"

namespace clobber {

template <class RulesType>
class MessageEvaluator {
 public:
  using Rules = RulesType;
  using Bits = Rules::Bits;
  // Values tell a winner, but no score.
  static constexpr bool kHasValues = !Rules::kHasScore;
  static constexpr FeatureSet kFeatures = Rules::kHasTowers ? FeatureSet::kTowers
                                          : kHasValues      ? FeatureSet::kPatternsAndValues
                                                            : FeatureSet::kPatterns;
  // Of the whole position: its number of stones, and four of its value or of its lead.
  using PositionFeatures = std::array<std::uint16_t, kFeatures == FeatureSet::kPatterns ? 1 : 5>;

  struct Node {
    std::conditional_t<kHasValues, Sum<Bits>, typename Rules::State> state;
    int score;  // for its mover
    bool is_over;
    PositionFeatures features;
    MessageAccumulator<Bits> accumulator;  // not made once the game is over
  };

  const Rules rules;

  // Only a game without a score needs `values`.
  MessageEvaluator(const Rules& rules, const MessageNetwork& network, ValueStore* values)
      : rules(rules), network_(network), values_(values), transformer_(network, rules.stride) {
    if (network.features() != kFeatures) {
      throw std::invalid_argument("the network has other features");
    }
    if (kHasValues && values == nullptr) {
      throw std::invalid_argument("the game needs a store of values");
    }
  }

  void start(const Rules::State& state, Node& node) const {
    if constexpr (kHasValues) {
      node.state = sums().root(state);
    } else {
      node.state = state;
    }
    // The value is 0 so far, which takes no time.
    Budget unlimited;
    Meter meter(unlimited);
    describe(node, meter);
    transformer_.refresh(node.accumulator);
    if (!node.is_over) evaluate(node);
  }

  [[gnu::noinline]] void play(const Node& node, Move move, Node& child, Meter& meter) const {
    if constexpr (kHasValues) {
      child.state = sums().after(node.state, move, meter);
    } else {
      child.state = rules.play(node.state, move);
    }
    describe(child, meter);
    if (child.is_over) return;
    transformer_.update(node.accumulator, move, child.accumulator);
    evaluate(child);
  }

  // For the player who makes the move.
  [[nodiscard]] int score(const Node& node, Move move, Meter& meter) const {
    Node child;
    play(node, move, child, meter);
    return -child.score;
  }

  [[nodiscard]] static Key key(Key context, const Node& node) {
    if constexpr (kHasValues) {
      return context.with(node.state.small_value, 0).with(node.state.stones);
    } else if constexpr (Rules::kHasTowers) {
      // A sum of products (the NH hash) is several times as fast as mixing each height in.
      const auto words =
          std::bit_cast<std::array<std::uint64_t, kWidth<Bits> / 4>>(node.state.heights);
      Bits128 sum = 0;
      for (std::size_t i = 0; i < words.size(); i += 2) {
        sum += Bits128(words[i] + kSalts[i]) * (words[i + 1] + kSalts[i + 1]);
      }
      return context.with(word(sum, 0), word(sum, 1))
          .with(static_cast<const Stones<Bits>&>(node.state));
    } else {
      return context.with(node.accumulator.scene.stones);
    }
  }

  template <class Visit>
  void for_each_move(const Node& node, Visit visit) const {
    if constexpr (kHasValues) {
      sums().for_each_move(node.state, visit);
    } else {
      rules.for_each_move(node.state, visit);
    }
  }

  // For a move from the table, which may be another position's.
  [[nodiscard]] bool is_legal(const Node& node, Move move) const {
    const Stones<Bits>& stones = node.accumulator.scene.stones;
    if (move.is_pass()) {
      if constexpr (kHasValues)
        return move.from < values_->forms.left(node.state.small_value).size();
      if constexpr (Rules::kHasPasses) return rules.must_pass(node.state);
      return false;
    }
    const int distance = std::abs(move.to - move.from);
    return std::max(move.from, move.to) < kWidth<Bits> &&
           (distance == 1 || distance == rules.stride) && has(stones.mine, move.from) &&
           has(targets(stones), move.to);
  }

  // Calls `visit(move, prior)` for each move.
  template <class Visit>
  void for_each_prior(const Node& node, Meter& meter, Visit visit) const {
    const Scene<Bits>& scene = node.accumulator.scene;
    int best = kLeastPrior;
    transformer_.for_each_prior(scene, targets(scene.stones), [&](Move move, int prior) {
      best = std::max(best, prior);
      visit(move, prior);
    });
    if constexpr (Rules::kHasPasses) {
      if (best == kLeastPrior) visit(kPass, best);
    }
    if constexpr (kHasValues) {
      // The policy knows no values. But a move in one leaves the stones alone, so the head can
      // score it, and it ranks as far below the best move as that score is below the position's.
      MessageNetwork::Pools turned;
      turned.assign_turned(node.accumulator.pools);
      sums().for_each_value_move(node.state, [&](Move move) {
        PositionFeatures features = node.features;
        describe_value(sums().value_after(node.state, move), features, meter);
        visit(move, best - std::max(0, node.score + score(turned, features)));
      });
    }
  }

  [[nodiscard]] Bits targets(const Stones<Bits>& stones) const {
    return rules.takes_own ? stones.all() : stones.theirs;
  }

 private:
  // Below any prior, and far from the end of an int.
  static constexpr int kLeastPrior = -(1 << 28);

  static constexpr auto kSalts = [] {
    std::array<std::uint64_t, kWidth<Bits> / 4> salts{};
    for (std::uint64_t last = 1; std::uint64_t& salt : salts)
      salt = last = (last ^ last >> 29) * 0x9E3779B97F4A7C15;
    return salts;
  }();

  [[nodiscard]] Sums<Rules> sums() const { return {rules, *values_}; }

  // Sets the scene's stones and the features of the whole position; or the score of a finished
  // game.
  void describe(Node& node, Meter& meter) const {
    Scene<Bits>& scene = node.accumulator.scene;
    if constexpr (kHasValues) {
      scene.stones = node.state.stones;
      node.is_over = !scene.stones.all();
      if (node.is_over) {
        node.score = final_score(values_->forms.left_wins_first(node.state.small_value) ? 1 : -1);
        return;
      }
      describe_value(node.state.small_value, node.features, meter);
    } else {
      scene.stones = rules.live(node.state);
      node.is_over = rules.is_over(node.state);
      if (node.is_over) node.score = final_score(rules.result(node.state));
      if constexpr (Rules::kHasTowers) describe_lead(node);
    }
    node.features[0] = std::min(count(scene.stones.all()), MessageNetwork::kStoneCounts - 1);
  }

  void describe_value(Form value, PositionFeatures& features, Meter& meter) const {
    int next = 1;
    values_->features.for_each_feature(value, meter, [&](int feature) {
      features[next++] = std::uint16_t(feature + value_offset_);
    });
  }

  void describe_lead(Node& node) const {
    Scene<Bits>& scene = node.accumulator.scene;
    int next = 1;
    scene.heights = node.state.heights.data();
    // Every embedding depends on this, so it is one that few moves change.
    const auto& [mine, theirs] = scene.stones;
    const Bits in_contact =
        (mine & neighbours(theirs, rules.stride)) | (theirs & neighbours(mine, rules.stride));
    scene.record = node.state.tallest(node.state.all() ^ in_contact);
    const int assured = TowerFeatures<Bits>(rules).for_each_lead(node.state, [&](int feature) {
      node.features[next++] = std::uint16_t(MessageNetwork::kStoneCounts + feature);
    });
    // From the end, where the leads do not reach.
    constexpr int kTallest = 64;
    node.features[next] = MessageNetwork::kPositionFeatures - 1 - std::min(assured, kTallest);
  }

  [[nodiscard]] int score(const MessageNetwork::Pools& pools,
                          const PositionFeatures& features) const {
    return network_.score(pools, [&](auto add) { std::ranges::for_each(features, add); });
  }

  void evaluate(Node& node) const { node.score = score(node.accumulator.pools, node.features); }

  const MessageNetwork& network_;
  ValueStore* values_;
  MessageTransformer<Bits, Rules::kHasTowers> transformer_;
  // A value's features are numbered for a network of patterns.
  int value_offset_ = MessageNetwork::kStoneCounts - bias_feature() - 1;
};

}  // namespace clobber
