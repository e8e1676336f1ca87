// Evaluators for the small networks (nnue/network.hpp): nodes, their moves and keys, and a static
// evaluation of each move. There is one for each set of features that such a network may have.
#pragma once

#include <algorithm>
#include <stdexcept>

#include "nnue/accumulator.hpp"
#include "nnue/network.hpp"
#include "nnue/tower_features.hpp"
#include "rules/games.hpp"
#include "support/key.hpp"
#include "values/sums.hpp"

namespace clobber {

// A finished game outranks every estimate, and a larger win a smaller one.
constexpr int kWin = 20000;
constexpr int final_score(int result) {
  return result > 0 ? kWin + result : result < 0 ? result - kWin : 0;
}

// By the stones' patterns alone. It plays Cannibal, whose margin no value tells.
template <class RulesType>
class PatternEvaluator {
 public:
  using Rules = RulesType;
  using Bits = Rules::Bits;
  static constexpr FeatureSet kFeatures = FeatureSet::kPatterns;
  struct Node {
    Stones<Bits> state;
    Accumulator<Bits> accumulator;
  };

  const Rules rules;

  PatternEvaluator(const Rules& rules, const Network& network)
      : rules(rules), transformer_(network, rules.stride) {}

  void start(const Stones<Bits>& state, Node& node) const {
    node.state = rules.live(state);
    transformer_.refresh(node.state, node.accumulator);
  }

  // For the player who makes the move.
  [[nodiscard]] int score(const Node& node, Move move, Meter& /*unused*/) const {
    const Stones<Bits> child = rules.live(node.state.after(move));
    if (rules.is_over(child)) return -final_score(rules.result(child));
    return -transformer_.template evaluate_child<1>(node.state, node.accumulator, move, child,
                                                    [](auto /*add*/) {})[0];
  }

  void play(const Node& node, Move move, Node& child, Meter& /*unused*/) const {
    child.state = rules.live(node.state.after(move));
    transformer_.update(node.state, node.accumulator, move, child.state, child.accumulator);
  }

  [[nodiscard]] static Key key(Key context, const Node& node) { return context.with(node.state); }

  template <class Visit>
  void for_each_move(const Node& node, Visit visit) const {
    rules.for_each_move(node.state, visit);
  }

  template <class Visit>
  void for_each_feature(const Node& node, Meter& /*unused*/, Visit visit) const {
    transformer_.for_each_feature(node.state, node.accumulator, visit);
  }

 private:
  FeatureTransformer<Bits> transformer_;
};

// By the large islands' patterns and the exact value of the small ones. It plays Clobber.
template <class RulesType>
class SumEvaluator {
 public:
  using Rules = RulesType;
  using Bits = Rules::Bits;
  static constexpr FeatureSet kFeatures = FeatureSet::kPatternsAndValues;
  struct Node {
    Sum<Bits> sum;
    Accumulator<Bits> accumulator;
  };

  const Rules rules;

  SumEvaluator(const Rules& rules, const Network& network, ValueStore& values)
      : rules(rules), sums_(rules, values), values_(values), transformer_(network, rules.stride) {}

  void start(const Stones<Bits>& state, Node& node) const {
    node.sum = sums_.root(state);
    transformer_.refresh(node.sum.stones, node.accumulator);
  }

  [[nodiscard]] int score(const Node& node, Move move, Meter& meter) const {
    const Sum<Bits> child = sums_.after(node.sum, move, meter);
    if (!child.stones.all()) {
      return final_score(values_.forms.left_wins_first(child.small_value) ? -1 : 1);
    }
    const auto of_value = [&](auto add) {
      values_.features.for_each_feature(child.small_value, meter, add);
    };
    return -transformer_.template evaluate_child<1>(node.sum.stones, node.accumulator, move,
                                                    child.stones, of_value)[0];
  }

  void play(const Node& node, Move move, Node& child, Meter& meter) const {
    child.sum = sums_.after(node.sum, move, meter);
    transformer_.update(node.sum.stones, node.accumulator, move, child.sum.stones,
                        child.accumulator);
  }

  [[nodiscard]] static Key key(Key context, const Node& node) {
    return context.with(node.sum.small_value, 0).with(node.sum.stones);
  }

  template <class Visit>
  void for_each_move(const Node& node, Visit visit) const {
    sums_.for_each_move(node.sum, visit);
  }

  template <class Visit>
  void for_each_feature(const Node& node, Meter& meter, Visit visit) const {
    transformer_.for_each_feature(node.sum.stones, node.accumulator, visit);
    values_.features.for_each_feature(node.sum.small_value, meter, visit);
  }

 private:
  Sums<Rules> sums_;
  ValueStore& values_;
  FeatureTransformer<Bits> transformer_;
};

// By the towers. It plays San Jego.
template <class RulesType>
class TowerEvaluator {
 public:
  using Rules = RulesType;
  using Bits = Rules::Bits;
  static constexpr FeatureSet kFeatures = FeatureSet::kTowers;
  struct Node {
    Towers<Bits> state;
  };

  const Rules rules;

  TowerEvaluator(const Rules& rules, const Network& network)
      : rules(rules), network_(network), features_(rules) {}

  void start(const Towers<Bits>& state, Node& node) const { node.state = state; }

  [[nodiscard]] int score(const Node& node, Move move, Meter& /*unused*/) const {
    const Towers<Bits> child = rules.play(node.state, move);
    if (rules.is_over(child)) return -final_score(rules.result(child));
    return -network_.evaluate<1>([&](auto add) { features_.for_each_feature(child, add); })[0];
  }

  void play(const Node& node, Move move, Node& child, Meter& /*unused*/) const {
    child.state = rules.play(node.state, move);
  }

  [[nodiscard]] static Key key(Key context, const Node& node) { return context.with(node.state); }

  template <class Visit>
  void for_each_move(const Node& node, Visit visit) const {
    rules.for_each_move(node.state, visit);
  }

  template <class Visit>
  void for_each_feature(const Node& node, Meter& /*unused*/, Visit visit) const {
    features_.for_each_feature(node.state, visit);
  }

 private:
  const Network& network_;
  TowerFeatures<Bits> features_;
};

// Calls `run` with the evaluator of these rules. Only a game without a score needs `values`.
template <class Rules, class Run>
auto with_evaluator(const Rules& rules, const Network& network, ValueStore* values, Run run) {
  const auto checked = [&]<class Evaluator>(const Evaluator& evaluator) {
    if (network.kind() != NetworkKind::kEvaluation || network.features() != Evaluator::kFeatures) {
      throw std::invalid_argument("the network is of another kind, or has other features");
    }
    return run(evaluator);
  };
  if constexpr (Rules::kHasTowers) {
    return checked(TowerEvaluator<Rules>(rules, network));
  } else if constexpr (Rules::kHasScore) {
    return checked(PatternEvaluator<Rules>(rules, network));
  } else {
    static_assert(Rules::kIsSumOfIslands);
    if (values == nullptr) throw std::invalid_argument("the game needs a store of values");
    return checked(SumEvaluator<Rules>(rules, network, *values));
  }
}

}  // namespace clobber
