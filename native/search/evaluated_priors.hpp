// An evaluator of evaluators.hpp, as the search wants it. Those networks have no policy, so a
// move's prior is its evaluation.
#pragma once

#include <cstdlib>

#include "evaluators.hpp"

namespace clobber {

template <class Evaluator>
class EvaluatedPriors {
 public:
  using Rules = Evaluator::Rules;
  using Bits = Rules::Bits;
  struct Node : Evaluator::Node {
    int score;  // for its mover
    bool is_over;
  };

  const Rules rules;

  explicit EvaluatedPriors(const Evaluator& evaluator)
      : rules(evaluator.rules), evaluator_(evaluator) {}

  // The search never asks for the root's own score.
  void start(const Rules::State& state, Node& node) const { evaluator_.start(state, node); }

  [[nodiscard, gnu::noinline]] int score(const Node& node, Move move, Meter& meter) const {
    return evaluator_.score(node, move, meter);
  }

  void play(const Node& node, Move move, Node& child, Meter& meter) const {
    child.score = -score(node, move, meter);
    evaluator_.play(node, move, child, meter);
    child.is_over = std::abs(child.score) >= kWin;
    // A draw's score does not tell.
    if constexpr (Rules::kHasPasses) child.is_over = rules.is_over(child.state);
  }

  [[nodiscard]] static Key key(Key context, const Node& node) {
    return Evaluator::key(context, node);
  }

  template <class Visit>
  void for_each_move(const Node& node, Visit visit) const {
    evaluator_.for_each_move(node, visit);
  }

  [[nodiscard]] bool is_legal(const Node& node, Move wanted) const {
    bool found = false;
    for_each_move(node, [&](Move move) { found |= move == wanted; });
    return found;
  }

  template <class Visit>
  void for_each_prior(const Node& node, Meter& meter, Visit visit) const {
    for_each_move(node, [&](Move move) {
      meter.tick();
      visit(move, score(node, move, meter));
    });
  }

 private:
  Evaluator evaluator_;
};

}  // namespace clobber
