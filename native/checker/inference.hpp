// What follows from the claims made so far. These are the only steps that a proof may use.
//
// A claim is about a position with Right to move. Without a score it says that Left moves last in
// the position plus the claim's bound, which is a small-islands value. With a score it says that
// Left ends with the bound or more.
#pragma once

#include <algorithm>
#include <functional>
#include <utility>

#include "claims.hpp"
#include "reduction.hpp"

namespace checker {

class Inference {
 public:
  // `form_of` gives the form that a claim's bound stands for.
  Inference(const Rules& rules, Resources& resources, std::function<Form(int)> form_of)
      : rules(rules),
        forms(resources),
        reducer(rules, forms, resources),
        claims(resources),
        form_of_(std::move(form_of)) {}

  const Rules rules;
  Forms forms;
  Reducer reducer;
  Claims claims;

  // Left wins position + value with Right to move; that is, the sum is >= 0.
  bool wins(const Reduced& position, Form value) {
    const Sum small = forms.plus(position.small_value, value);
    if (!position.has_islands())
      return forms.less_equal(forms.negative(small.others), small.longest);
    // If islands + g >= 0 and g <= h, then islands + h >= 0.
    return claims.any(position.name, [&](int bound) {
      return forms.less_equal(form_of_(bound), forms.total(small));
    });
  }

  // Left, to move, wins position + value by a move in the value of all but the islands that stay.
  bool wins_in_the_value(const Reduced& position, Form value) {
    const Sum small = forms.plus(position.small_value, value);
    if (!position.has_islands())
      return !forms.less_equal(small.longest, forms.negative(small.others));
    return claims.any(position.name, [&](int bound) {
      const Form g = form_of_(bound);
      return std::ranges::any_of(forms.lefts(forms.total(small)),
                                 [&](Form option) { return forms.less_equal(g, option); });
    });
  }

  // With Right to move, Left ends with `score` or more.
  bool scores(const Board& board, int score) {
    if (rules.stacks) {
      if (least_score(board, rules) >= score) return true;
    } else if (board.steps(kRight, rules).empty()) {
      return win_with_margin(board) >= score;
    }
    return claims.any(reducer.reduce(board).name, [&](int bound) { return bound >= score; });
  }

  // The same with Left to move, who has no step: she passes, or the game is over.
  bool scores_without_a_step(const Board& board, int score) {
    return rules.stacks ? scores(board, score) : -win_with_margin(board) >= score;
  }

 private:
  std::function<Form(int)> form_of_;
};

}  // namespace checker
