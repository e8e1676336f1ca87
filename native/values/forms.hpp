// Comparison, addition, simplification and atomic weights of short games, all on canonical forms,
// so that equal games are one number and every result can be cached. The definitions are Conway's;
// see Berlekamp, Conway and Guy, Winning Ways: chapter 3 for canonical forms, and chapter 8 for
// atomic weights.
//
// Any number of threads may share one store, and an answer that is already known costs no lock and
// no allocation. A call that takes a Meter may throw Stopped, OutOfMemory or FormTooLarge; the
// store stays usable.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <optional>
#include <stdexcept>
#include <utility>
#include <vector>

#include "support/budget.hpp"
#include "values/comparison_cache.hpp"
#include "values/concurrent_map.hpp"
#include "values/form_table.hpp"
#include "values/option_list.hpp"

namespace clobber {

class Forms : public FormTable {
 public:
  // The least limit that leaves room for the empty tables.
  static constexpr std::size_t kMinBytes = std::size_t{1} << 18;

  explicit Forms(std::size_t byte_limit)
      : FormTable(std::max(byte_limit, kMinBytes)), sums_(allowance()), comparisons_(allowance()) {}

  [[gnu::always_inline]] bool less_equal(Form g, Form h, Meter& meter) {
    const LandmarkBounds of_g = bounds(g), of_h = bounds(h);
    return of_g.allows_less_equal(of_h) &&
           (g == h || of_g.proves_less_equal(of_h) || search_less_equal(g, h, meter));
  }

  Form sum(Form g, Form h, Meter& meter) {
    if (g == kZero || h == kZero) return g | h;
    if (g == negative(h)) return kZero;
    const bool negate = normalize_sum(g, h);
    const auto known = sums_.find({g, h});
    const Form total = known ? *known : compute_sum(g, h, meter);
    return negative_if(total, negate);
  }

  // Starts to fetch a sum that is to be asked for.
  void prefetch_sum(Form g, Form h) const {
    normalize_sum(g, h);
    sums_.prefetch({g, h});
  }

  // Both give the canonical form of {lefts | rights}.
  Form simplify(Options lefts, Options rights, Meter& meter);
  Form make(const std::vector<Form>& lefts, const std::vector<Form>& rights, Meter& meter) {
    return simplify(lefts, rights, meter);
  }

  // Takes on trust that {lefts | rights} is in canonical form.
  Form adopt(std::vector<Form> lefts, std::vector<Form> rights) {
    std::ranges::sort(lefts);
    std::ranges::sort(rights);
    return known_canonical(lefts, rights);
  }

  Form integer(int n) {
    if (n < -kMaxBirthday || n > kMaxBirthday) throw FormTooLarge();
    Form g = kZero;
    for (int i = 0; i < std::abs(n); ++i) g = known_canonical({&g, 1}, {});
    return n < 0 ? negative(g) : g;
  }

  Form nimber(int n) {
    if (n < 0 || n > kMaxBirthday) throw FormTooLarge();
    // Each is stored before the next, so they come sorted.
    std::vector<Form> smaller;
    smaller.reserve(n);
    for (int i = 0; i < n; ++i) smaller.push_back(known_canonical(smaller, smaller));
    return known_canonical(smaller, smaller);
  }

  // Only for a game that is all-small.
  Form atomic_weight(Form g, Meter& meter) {
    const Form stored = record(g).weight_plus_one.load(std::memory_order_acquire);
    const Form weight = stored != 0 ? stored - 1 : compute_weight(g & ~Form{1}, meter);
    return (g & 1) != 0 ? negative(weight) : weight;
  }

 private:
  class Canonicalizer;

  // With more, as strips have, a comparison does better to stop at the first that refutes it.
  static constexpr std::size_t kFewOptions = 8;

  // g + h, h + g and their negatives share an entry. Returns whether it has negated the two.
  static bool normalize_sum(Form& g, Form& h) {
    const Form larger = std::max(g, h), smaller = std::min(g, h);
    const Form negate = ((larger & 2) != 0 ? larger : smaller) & 1;
    g = negative_if(larger, negate), h = negative_if(smaller, negate);
    return negate != 0;
  }

  Form known_canonical(Options lefts, Options rights) {
    if (const auto found = find(lefts, rights)) return *found;
    return intern(lefts, rights,
                  LandmarkBounds::from_options(union_of_bounds(lefts), union_of_bounds(rights)));
  }

  // Bit i is set if the bounds of option i pass the test.
  std::uint32_t passing(Options options, auto test) const {
    std::uint32_t found = 0;
    for (std::size_t i = 0; i < options.size(); ++i) {
      prefetch(options[i]);
      found |= std::uint32_t{test(bounds(options[i]))} << i;
    }
    return found;
  }

  static bool any_among(Options options, std::uint32_t bits, auto test) {
    for (; bits != 0; bits &= bits - 1) {
      if (test(options[std::countr_zero(bits)])) return true;
    }
    return false;
  }

  static bool has(Options options, Form g) {
    bool found = false;
    for (const Form option : options) found |= option == g;
    return found;
  }

  // For two different games, g <= h unless h <= some g^L or some h^R <= g.
  [[gnu::noinline]] bool search_less_equal(Form g, Form h, Meter& meter) {
    if (left_stop(g) > left_stop(h) || right_stop(g) > right_stop(h)) return false;
    if (left_stop(g) < right_stop(h)) return true;
    if (is_nimber(g) && is_nimber(h)) return false;
    // g <= h and -h <= -g share an entry.
    const std::uint64_t key =
        std::min(std::uint64_t{g} << 32 | h, std::uint64_t{negative(h)} << 32 | negative(g));
    const auto cached = [&](auto is_refuted) {
      if (const auto known = comparisons_.find(key)) return *known;
      meter.tick();
      const bool holds = !is_refuted();
      comparisons_.insert(key, holds);
      return holds;
    };
    const auto is_above_h = [&](Form gl) { return less_equal(h, gl, meter); };
    const auto is_below_g = [&](Form hr) { return less_equal(hr, g, meter); };
    const Options lefts = left(g), rights = right(h);
    if (lefts.size() + rights.size() > kFewOptions) {
      return cached([&] {
        return std::ranges::any_of(lefts, is_above_h) || std::ranges::any_of(rights, is_below_g);
      });
    }
    // The landmarks are tried on all before any is searched, so that their cache misses overlap.
    comparisons_.prefetch(key);
    if (has(lefts, h) || has(rights, g)) return false;
    const LandmarkBounds of_g = bounds(g), of_h = bounds(h);
    const std::uint32_t open_lefts =
        passing(lefts, [&](const LandmarkBounds& of_gl) { return of_h.allows_less_equal(of_gl); });
    const std::uint32_t open_rights =
        passing(rights, [&](const LandmarkBounds& of_hr) { return of_hr.allows_less_equal(of_g); });
    return (open_lefts | open_rights) == 0 || cached([&] {
             return any_among(lefts, open_lefts, is_above_h) ||
                    any_among(rights, open_rights, is_below_g);
           });
  }

  [[gnu::noinline]] Form compute_sum(Form g, Form h, Meter& meter) {
    meter.tick();
    Form total = kZero;
    if (is_nimber(g) && is_nimber(h)) {
      total = nimber(birthday(g) ^ birthday(h));
    } else {
      const auto moves = [&](Options in_g, Options in_h) {
        // Nobody moves in a number while there is anything else.
        if (is_number(g) != is_number(h)) (is_number(g) ? in_g : in_h) = {};
        for (const Form option : in_g) prefetch_sum(option, h);
        for (const Form option : in_h) prefetch_sum(g, option);
        std::vector<Form> options;
        options.reserve(in_g.size() + in_h.size());
        for (const Form option : in_g) prefetch(options.emplace_back(sum(option, h, meter)));
        for (const Form option : in_h) prefetch(options.emplace_back(sum(g, option, meter)));
        return options;
      };
      std::vector<Form> lefts = moves(left(g), left(h)), rights = moves(right(g), right(h));
      // Adding a number keeps a form canonical.
      total = is_number(g) != is_number(h) ? adopt(std::move(lefts), std::move(rights))
                                           : simplify(lefts, rights, meter);
    }
    sums_.insert({g, h}, total);
    return total;
  }

  [[gnu::noinline]] Form compute_weight(Form g, Meter& meter) {
    if (!is_all_small(g)) throw std::domain_error("only an all-small game has an atomic weight");
    meter.tick();
    Form weight = kZero;
    if (!is_nimber(g)) {
      const Form two = integer(2);
      std::vector<Form> lefts, rights;
      for (const Form gl : left(g)) {
        lefts.push_back(sum(atomic_weight(gl, meter), negative(two), meter));
      }
      for (const Form gr : right(g)) rights.push_back(sum(atomic_weight(gr, meter), two, meter));
      weight = make(lefts, rights, meter);
      if (is_integer(weight)) {
        // Of the integers that fit, g's order against a far star chooses.
        const Form far_star = nimber(record(g).largest_nimber + 1);
        const int fitting = left(weight).empty() ? -birthday(weight) : birthday(weight);
        if (less_equal(far_star, g, meter)) {
          weight = largest_integer_not_reaching(rights, fitting, meter);
        } else if (less_equal(g, far_star, meter)) {
          for (Form& option : lefts) option = negative(option);
          weight = negative(largest_integer_not_reaching(lefts, -fitting, meter));
        } else {
          weight = kZero;
        }
      }
    }
    record(g).weight_plus_one.store(weight + 1, std::memory_order_release);
    return weight;
  }

  // The largest integer, from n on, that is >= none of the games.
  Form largest_integer_not_reaching(Options games, int n, Meter& meter) {
    for (;; ++n) {
      const Form next = integer(n + 1);
      if (std::ranges::any_of(games, [&](Form g) { return less_equal(g, next, meter); })) {
        return integer(n);
      }
    }
  }

  ConcurrentMap<2> sums_;
  ComparisonCache comparisons_;
  std::array<std::atomic<Form>, kLandmarks.size()> landmarks_{};  // each plus one, once it is met
};

// Brings a game to canonical form, by removing dominated options and bypassing reversible ones.
// Each step keeps its value, so comparisons with it stay true.
// Right's options are kept negated: then both sides want the largest, and one code serves both.
class Forms::Canonicalizer {
 public:
  Canonicalizer(Forms& forms, const LandmarkBounds& bounds, Meter& meter)
      : forms_(forms), meter_(meter), bounds_{bounds, -bounds} {}

  // Takes a side's options, but for those that lie under a landmark that another one reaches. That
  // is half of them, and costs one step each. `all` is the union of their bounds, as they are kept.
  void offer(int side, Options options, const LandmarkBounds& all) {
    OptionList& kept = sides_[side];
    kept.resize(options.size());
    std::size_t size = 0;
    for (const Form option : options) {
      const Form g = kept[size] = negative_if(option, side);
      size += std::size_t{!forms_.bounds(g).proves_less(all)};
    }
    kept.resize(size);
    for (const Form g : kept) {
      for (const Form reply : forms_.right(g)) forms_.prefetch_bounds(reply);
    }
  }

  // Reversing comes first, since the landmarks settle far more of it than of dominance.
  Form simplify() {
    for (const int side : {0, 1}) {
      bypass_reversible(side);
      remove_dominated(sides_[side]);
    }
    for (Form& option : sides_[1]) option = negative(option);
    for (const OptionList& side : sides_) std::ranges::sort(side);
    return forms_.intern(sides_[0], sides_[1], bounds_[0]);
  }

 private:
  static constexpr std::size_t kFirstAnswers = 64;  // the landmarks leave few to be searched
  static constexpr int kUnorderedBypasses = 16;     // most sides need no more
  static constexpr std::size_t kSortedPerTick = 16;

  void bypass_reversible(int side) {
    OptionList& options = sides_[side];
    int bypasses = 0;
    for (std::size_t kept = 0; kept < options.size();) {
      meter_.tick();
      const Options replies = forms_.right(options[kept]);
      const auto reply = std::ranges::find_if(replies, [&](Form g) { return at_least(side, g); });
      if (reply == replies.end()) {
        ++kept;
        continue;
      }
      const Options replacements = forms_.left(*reply);
      const std::size_t others = options.size() - 1;
      options[kept] = options[others];
      options.resize(others + replacements.size());
      for (std::size_t i = 0; i < replacements.size(); ++i) {
        forms_.prefetch(options[others + i] = replacements[i]);
      }
      if (++bypasses > kUnorderedBypasses) order_untried(options, kept);
    }
  }

  // Many bypasses can lead to one subposition. A form has a higher number than its subpositions, so
  // if the highest is always tried first, none is tried twice.
  [[gnu::noinline]] void order_untried(OptionList& options, std::size_t tried) {
    meter_.tick(int(options.size() / kSortedPerTick));
    Form* const untried = options.begin() + tried;
    std::sort(untried, options.end(), std::greater());
    options.resize(std::unique(untried, options.end()) - options.begin());
  }

  void remove_dominated(OptionList& options) {
    Form* kept = options.begin();
    for (const Form option : options) {
      meter_.tick();
      const auto dominates = [&](Form g) { return forms_.less_equal(option, g, meter_); };
      const auto is_dominated = [&](Form g) { return forms_.less_equal(g, option, meter_); };
      if (std::any_of(options.begin(), kept, dominates)) continue;
      kept = std::remove_if(options.begin(), kept, is_dominated);
      *kept++ = option;
    }
    options.resize(kept - options.begin());
  }

  // Whether g <= this game (side 0), or g <= its negative (side 1).
  bool at_least(int side, Form g) {
    const LandmarkBounds of_g = forms_.bounds(g);
    return of_g.allows_less_equal(bounds_[side]) &&
           (of_g.proves_less_equal(bounds_[side]) || search_at_least(side, g));
  }

  [[gnu::noinline]] bool search_at_least(int side, Form g) {
    const std::uint64_t key = (std::uint64_t{g} << 1 | std::uint64_t(side)) + 1;
    if (const std::uint64_t entry = answer_slot(key)) return (entry & 1) != 0;
    meter_.tick();
    for (const Form gl : forms_.left(g)) forms_.prefetch(gl);
    const bool holds =
        std::ranges::none_of(sides_[1 - side],
                             [&](Form x) { return forms_.less_equal(negative(x), g, meter_); }) &&
        std::ranges::none_of(forms_.left(g),
                             [&](Form gl) { return at_least(1 - side, negative(gl)); });
    remember(key, holds);
    return holds;
  }

  std::uint64_t& answer_slot(std::uint64_t key) {
    if (answers_.empty()) answers_.resize(kFirstAnswers);
    const std::size_t mask = answers_.size() - 1;
    std::size_t i = scramble(key) >> 32 & mask;
    while (answers_[i] != 0 && answers_[i] >> 1 != key) i = (i + 1) & mask;
    return answers_[i];
  }

  void remember(std::uint64_t key, bool holds) {
    answer_slot(key) = key << 1 | std::uint64_t{holds};
    if (++answered_ <= answers_.size() / 2) return;
    for (const std::uint64_t entry :
         std::exchange(answers_, std::vector<std::uint64_t>(4 * answers_.size()))) {
      if (entry != 0) answer_slot(entry >> 1) = entry;
    }
  }

  Forms& forms_;
  Meter& meter_;
  std::array<OptionList, 2> sides_;
  std::array<LandmarkBounds, 2> bounds_;
  std::vector<std::uint64_t> answers_;
  std::size_t answered_ = 0;
};

[[gnu::noinline]] inline Form Forms::simplify(Options lefts, Options rights, Meter& meter) {
  const LandmarkBounds of_lefts = union_of_bounds(lefts), of_rights = union_of_bounds(rights);
  const LandmarkBounds of_game = LandmarkBounds::from_options(of_lefts, of_rights);
  // The bounds are exact, so they show a game that equals a landmark. A quarter of all do.
  const std::optional<int> landmark = of_game.equal_landmark();
  if (landmark) {
    const Form stored = landmarks_[std::abs(*landmark)].load(std::memory_order_acquire);
    if (stored != 0) return negative_if(stored - 1, *landmark < 0);
  }
  Canonicalizer canonicalizer(*this, of_game, meter);
  canonicalizer.offer(0, lefts, of_lefts);
  canonicalizer.offer(1, rights, -of_rights);
  const Form g = canonicalizer.simplify();
  if (landmark) {
    landmarks_[std::abs(*landmark)].store(negative_if(g, *landmark < 0) + 1,
                                          std::memory_order_release);
  }
  return g;
}

}  // namespace clobber
