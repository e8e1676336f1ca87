// The canonical forms of Conway's games, by the definitions in Winning Ways (Berlekamp, Conway and
// Guy). It takes no short cut but to remember results, so that it can be checked by reading.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <span>
#include <stdexcept>
#include <vector>

#include "hash_tables.hpp"

namespace checker {

using Form = Id;
constexpr Form kZero = 0;

// Recursion goes at most a few times as deep as this.
constexpr int kMostMoves = 500;

// A sum whose last addition is put off. It would cost the most, and a comparison can do without it.
struct Sum {
  Form longest = kZero, others = kZero;
};

class Forms {
 public:
  using Options = std::span<const Form>;
  using List = std::vector<Form>;

  explicit Forms(Resources& resources)
      : resources_(resources),
        options_(resources),
        notes_(&resources),
        order_(resources),
        summed_(resources),
        sums_(&resources) {
    store({}, {});
  }

  // Valid until another game is made.
  [[nodiscard]] Options lefts(Form g) const { return options_[g].subspan(1, options_[g][0]); }
  [[nodiscard]] Options rights(Form g) const { return options_[g].subspan(1 + options_[g][0]); }
  static List copy(Options options) { return {options.begin(), options.end()}; }

  // g <= h unless h <= a Left option of g, or a Right option of h is <= g.
  bool less_equal(Form g, Form h) {
    if (g == h) return true;
    if (const auto known = order_.find(g, h)) return *known;
    resources_.tick();
    const bool holds = std::ranges::none_of(lefts(g), [&](Form x) { return less_equal(h, x); }) &&
                       std::ranges::none_of(rights(h), [&](Form x) { return less_equal(x, g); });
    order_.add(g, h, holds);
    return holds;
  }

  // {left | right} without its dominated and reversible options: the same value, in canonical form.
  Form make(List left, List right) {
    const auto for_left = [&](Form g, Form h) { return less_equal(g, h); };
    const auto for_right = [&](Form g, Form h) { return less_equal(h, g); };
    left = undominated(left, for_left), right = undominated(right, for_right);
    const Form whole = store(left, right);
    if (const auto known = notes_[whole].simplest) return *known;
    left = undominated(bypassed(left, whole, &Forms::lefts, &Forms::rights, for_left), for_left);
    right =
        undominated(bypassed(right, whole, &Forms::rights, &Forms::lefts, for_right), for_right);
    const Form simplest = store(left, right);
    notes_[whole].simplest = notes_[simplest].simplest = simplest;
    return simplest;
  }

  Form sum(Form g, Form h) {
    if (g == kZero || h == kZero) return g == kZero ? h : g;
    const std::array pair{std::min(g, h), std::max(g, h)};
    if (const auto known = summed_.find(pair)) return sums_[*known];
    List left, right;
    for (const Form x : copy(lefts(g))) left.push_back(sum(x, h));
    for (const Form x : copy(lefts(h))) left.push_back(sum(g, x));
    for (const Form x : copy(rights(g))) right.push_back(sum(x, h));
    for (const Form x : copy(rights(h))) right.push_back(sum(g, x));
    const Form total = make(std::move(left), std::move(right));
    summed_.add(pair);
    sums_.push_back(total);
    return total;
  }

  Sum plus(Sum terms, Form g) {
    if (notes_[g].longest_play > notes_[terms.longest].longest_play) std::swap(g, terms.longest);
    return {terms.longest, sum(terms.others, g)};
  }
  Form total(Sum terms) { return sum(terms.longest, terms.others); }

  Form negative(Form g) {
    if (const auto known = notes_[g].negative) return *known;
    List left = copy(rights(g)), right = copy(lefts(g));
    for (Form& x : left) x = negative(x);
    for (Form& x : right) x = negative(x);
    std::ranges::sort(left), std::ranges::sort(right);
    const Form result = store(left, right);
    notes_[g].negative = result;
    return result;
  }

 private:
  struct Notes {
    int longest_play = 0;
    std::optional<Form> simplest, negative;
  };

  // `no_better(g, h)`: this player likes h at least as much as g.
  template <class NoBetter>
  List undominated(const List& options, NoBetter no_better) {
    List kept;
    kept.reserve(options.size());
    for (const Form g : options) {
      resources_.tick();
      if (std::ranges::any_of(kept, [&](Form h) { return no_better(g, h); })) continue;
      std::erase_if(kept, [&](Form h) { return no_better(h, g); });
      kept.push_back(g);
    }
    std::ranges::sort(kept);
    return kept;
  }

  // An option with an answer that is no better than the whole gives way to that answer's options.
  template <class Side, class NoBetter>
  List bypassed(List options, Form whole, Side own, Side other, NoBetter no_better) {
    List kept;
    for (std::size_t i = 0; i < options.size(); ++i) {
      resources_.tick();
      const Options answers = (this->*other)(options[i]);
      const auto answer =
          std::ranges::find_if(answers, [&](Form g) { return no_better(g, whole); });
      if (answer == answers.end()) {
        kept.push_back(options[i]);
        continue;
      }
      for (const Form g : (this->*own)(*answer)) {
        if (std::ranges::find(options, g) == options.end()) options.push_back(g);
      }
    }
    return kept;
  }

  Form store(const List& left, const List& right) {
    List form{Id(left.size())};
    form.insert(form.end(), left.begin(), left.end());
    form.insert(form.end(), right.begin(), right.end());
    if (const auto known = options_.find(form)) return *known;
    Notes notes;
    for (const Form g : Options(form).subspan(1)) {
      notes.longest_play = std::max(notes.longest_play, notes_[g].longest_play + 1);
    }
    if (notes.longest_play > kMostMoves) throw std::overflow_error("a game is too long");
    notes_.push_back(notes);
    return options_.add(form);
  }

  Resources& resources_;
  Interner<Id> options_;  // the number of Left's options, those options, and Right's
  Vector<Notes> notes_;
  ComparisonTable order_;
  Interner<Id> summed_;
  Deque<Form> sums_;
};

}  // namespace checker
