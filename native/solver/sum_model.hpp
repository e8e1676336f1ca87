// Clobber and Cannibal for the solver: who moves last in the large islands on the board plus the
// values of the small ones. Those are added up into the bound while that is cheap, and else kept as
// terms. So a small island is worked out once, however many positions hold it. The mover is Left.
//
// Each short cut keeps the position's value, or follows from the order of games (Berlekamp, Conway
// and Guy, Winning Ways):
// - A position is the sum of its islands, since islands never join; an island equals its canonical
//   form; a dead one is 0; and an island and its negative add up to 0.
// - An island with a certain symmetry is 0, however large it is (half_turn.hpp).
// - If g <= h and Left wins G + g moving first, she wins G + h moving first: hence the bound.
// - Left loses g + h moving first exactly when g <= -h, so the last sum need not be worked out. The
//   outcome table often tells that of an island g that has no value.
// - In Cannibal, a move onto one's own stone is often dominated (island_split.hpp).
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "cost_estimator.hpp"
#include "depth_first.hpp"
#include "half_turn.hpp"
#include "island_keys.hpp"
#include "island_split.hpp"
#include "outcome_table.hpp"
#include "solver/proof_cost.hpp"
#include "terms.hpp"
#include "values/value_store.hpp"

namespace clobber {

// The outcome table, and the up scale in the solver's own store of values.
struct Outcomes {
  const OutcomeTable& table;
  UpScale scale;

  Outcomes(const OutcomeTable& table, ValueStore& values)
      : table(table), scale(values.forms, kCachedStandings) {
    if (values.game != Game::kClobber) throw std::invalid_argument("the table is for Clobber");
  }

 private:
  static constexpr std::size_t kCachedStandings = 1 << 13;
};

template <class BitsType>
class SumModel {
 public:
  using Bits = BitsType;
  // Every option carries its terms, so there is room for few: one for every 12 squares. An island
  // whose value finds no room stays on the board.
  using SmallTerms = Terms<kWidth<Bits> / 12>;
  // As the mover after it sees the position.
  struct Option : Candidate {
    Stones<Bits> stones;
    int islands;
    SmallTerms terms;
  };
  struct Position {
    Stones<Bits> stones;
    Form bound;
    SmallTerms terms;
    bool one_island;
  };

  // `outcomes` may be null.
  SumModel(Game game, int stride, const Network& network, ValueStore& values,
           const Outcomes* outcomes, const Secret& secret, Meter& meter)
      : takes_own_(rules_of(game).takes_own),
        all_small_(rules_of(game).is_all_small),
        stride_(stride),
        secret_(secret),
        estimator_(network, stride, outcomes != nullptr),
        patterns_(stride),
        values_(values),
        outcomes_(outcomes),
        forms_(values.forms),
        meter_(meter) {}

  void start(const Stones<Bits>& stones, Form value, Position& position) const {
    position = {stones, value, {}, false};
  }

  // A move that wins on the spot; or else nothing, and the options that are not lost on the spot.
  std::optional<Move> list_options(const Position& position, std::vector<Option>& options) {
    Option passed{{{}, Forms::negative(position.bound), kPass},
                  {position.stones.theirs, position.stones.mine},
                  0,
                  position.terms};
    passed.terms.negate();
    small_ = values_.small.load(std::memory_order_relaxed);
    islands_.clear();
    if (position.one_island) {
      islands_.push_back(position.stones.all());
    } else {
      for_each_island(position.stones.all(), stride_,
                      [&](const Bits& each) { islands_.push_back(each); });
    }
    for (const Bits& island : islands_) {
      const Stones<Bits> stones = position.stones.within(island);
      const Bits movers = stones.mine & neighbours(takes_own_ ? island : stones.theirs, stride_);
      if (!movers) continue;
      Option others = passed;
      kept_.clear();
      for (const Bits& other : islands_) {
        if (other != island) settle(other, others);
      }
      if (const auto move = list_moves_in(stones, movers, others, options)) return move;
    }
    return list_moves_in_values(passed, options);
  }

  template <class Viewer>
  auto show(const Position& position, const Option& option, Viewer& viewer) {
    return viewer(option.stones, patterns_.features(position.stones, option.move), [&](auto visit) {
      visit(bias_);
      values_.features.for_each_feature(option.bound, option.terms, meter_, visit);
    });
  }

  CostEstimator<Bits>& estimator() { return estimator_; }

  [[nodiscard]] ProofCost estimate(const Position& position, const Option& option) {
    return show(position, option, estimator_);
  }

  void play(const Position& /*position*/, const Option& option, Position& child) const {
    child = {option.stones, option.bound, option.terms, option.islands == 1};
  }

  [[nodiscard]] bool no_better(Form g, Form h) const { return forms_.less_equal(g, h, meter_); }

  static constexpr bool kBoundIsForm = true;
  static bool can_share(const Option& option) { return option.terms.empty(); }

 private:
  // An island that stays on the board.
  struct Kept {
    Bits squares;
    ProofKey key;
  };
  struct Split : IslandSplit<Bits> {
    // Whether the outcome table has the largest piece; and the steps to it, after each move.
    bool is_in_table;
    std::uint64_t hash;
    OutcomeTable::Shape shape;
    std::array<OutcomeTable::Colouring, 4> colourings;
  };

  // Moves that leave only small pieces come first: they need no search, and one often wins.
  std::optional<Move> list_moves_in(const Stones<Bits>& island, const Bits& movers,
                                    const Option& others, std::vector<Option>& options) {
    if (!kept_.empty()) kept_by_others_ = kept_;
    const bool looks_up = outcomes_ != nullptr && others.islands == 0 && others.terms.empty();
    const int reach = looks_up ? outcomes_->table.most_stones() : 0;
    const Bits joints = possible_joints(island.all(), stride_);
    int small = 0, large = 0;
    for_each_square(movers, [&](int from) {
      Split& each = splits_[small + large];
      each.find(island.all(), from, joints, stride_);
      each.is_in_table = each.size > 0 && each.largest <= reach;
      if (each.is_in_table) each.hash = outcomes_->table.hash(each.pieces[each.size - 1], stride_);
      const bool is_small = each.largest <= std::max(small_, reach);
      small_splits_[small] = large_splits_[large] = &each;
      small += int(is_small), large += int(!is_small);
    });
    // Each step waits for memory, so it is taken for all splits before the next.
    const auto first_splits = std::span(small_splits_).first(looks_up ? small : 0);
    for (Split* each : first_splits) {
      if (each->is_in_table) each->shape = outcomes_->table.shape(each->hash, each->largest);
    }
    for (Split* each : first_splits) {
      if (each->is_in_table) find_colourings(island, *each);
    }
    for (int i = 0; i < large; ++i) small_splits_[small + i] = large_splits_[i];
    for (const Split* each : std::span(small_splits_).first(small + large)) {
      if (const auto move = list_moves_of(*each, others, options)) return move;
    }
    return std::nullopt;
  }

  std::optional<Move> list_moves_of(const Split& split, const Option& others,
                                    std::vector<Option>& options) {
    const Bits from = bit<Bits>(split.from);
    const OutcomeTable::Colouring* colouring = split.colourings.data();
    for (Bits targets = split.targets(others.stones.mine); targets; ++colouring) {
      const Move move{std::uint16_t(split.from), std::uint16_t(lowest(targets))};
      const Bits to = bit<Bits>(move.to);
      targets ^= to;
      const Stones<Bits> stones =
          Stones<Bits>{others.stones.mine & ~to, (others.stones.theirs ^ from) | to}.within(
              ~split.singles);
      if (split.is_in_table) {
        const std::optional<bool> opponent_wins = look_up(split, stones, others.bound, *colouring);
        if (opponent_wins == false) return move;
        if (opponent_wins) continue;
      }
      Option& option = options.emplace_back(others);
      option.move = move, option.stones = stones;
      kept_.clear();
      if (others.islands > 0) kept_ = kept_by_others_;
      if (wins_by_last(options, settle_pieces(split, option))) return move;
    }
    return std::nullopt;
  }

  void find_colourings(const Stones<Bits>& island, Split& split) const {
    const Bits& piece = split.pieces[split.size - 1];
    OutcomeTable::Colouring* next = split.colourings.data();
    for_each_square(split.targets(island.theirs), [&](int to) {
      const auto left = Vertices(extract(island.theirs & ~bit<Bits>(to), piece));
      *next++ = outcomes_->table.colouring(split.shape, left);
    });
  }

  // Whether the mover wins the pieces of a split plus `bound`, if the outcome table tells.
  std::optional<bool> look_up(const Split& split, const Stones<Bits>& stones, Form bound,
                              OutcomeTable::Colouring largest) {
    for (int i = 0; i + 1 < split.size; ++i) {
      std::optional<Form> sum = value_of(stones.within(split.pieces[i]));
      if (sum == kZero) continue;
      if (sum && bound != kZero) {
        sum = values_.sum_born_by(bound, *sum, values_.latest_birthday, meter_);
      }
      if (!sum) return std::nullopt;
      bound = *sum;
    }
    const std::optional<bool> loses = outcomes_->table.standing(largest).is_at_most(
        outcomes_->scale.standing(Forms::negative(bound), meter_));
    return loses ? std::optional(!*loses) : std::nullopt;
  }

  // A move in a value is a pass on the board. In the bound, its squares number the option.
  std::optional<Move> list_moves_in_values(Option& passed, std::vector<Option>& options) {
    if (passed.bound == kZero && passed.terms.empty()) return std::nullopt;
    kept_.clear();
    for (const Bits& island : islands_) keep(island, passed);
    std::uint16_t number = 0;
    for (const Form reply : forms_.left(Forms::negative(passed.bound))) {
      const Move move{number, number};
      ++number;
      Option& option = options.emplace_back(passed);
      option.move = move, option.bound = Forms::negative(reply);
      if (wins_by_last(options, verdict(option))) return move;
    }
    for (std::size_t i = 0; i < passed.terms.size(); ++i) {
      for (const Form reply : forms_.right(passed.terms.begin()[i])) {
        const Move move{number, number};
        ++number;
        Option& option = options.emplace_back(passed);
        option.move = move;
        option.terms.remove(i);
        option.terms.add(reply, option.bound, values_, meter_);
        if (wins_by_last(options, verdict(option))) return move;
      }
    }
    return std::nullopt;
  }

  // Keeps the last option if its verdict is open, and tells whether it wins.
  bool wins_by_last(std::vector<Option>& options, std::optional<bool> opponent_wins) const {
    Option& option = options.back();
    if (opponent_wins) {
      options.pop_back();
    } else if (!option.terms.empty()) {
      option.key = option.key + option.terms.key(secret_);
    }
    return opponent_wins == false;
  }

  // Whether the option's mover wins, if that takes no search.
  std::optional<bool> settle_pieces(const Split& split, Option& option) {
    for (int i = 0; i < split.size; ++i) {
      if (option.stones.all() == split.pieces[i] && option.terms.empty()) {
        if (const auto value = value_of(option.stones)) {
          return !forms_.less_equal(*value, Forms::negative(option.bound), meter_);
        }
      }
      settle(split.pieces[i], option);
    }
    return verdict(option);
  }

  std::optional<bool> verdict(const Option& option) {
    if (option.islands > 0) return std::nullopt;
    return left_wins_first(option.bound, option.terms, all_small_, forms_, meter_);
  }

  // Nothing for most islands that are large.
  std::optional<Form> value_of(const Stones<Bits>& island) {
    const int stones = count(island.all());
    if (takes_own_ ? stones == 1 : !(island.mine && island.theirs)) return kZero;
    if (stones <= small_ || is_short_strip(island.all())) {
      return values_.value(island, stride_, meter_);
    }
    if (is_zero_by_half_turn(island, stride_)) return kZero;
    return std::nullopt;
  }

  // Strips have few subpositions, so longer ones have cheap values.
  [[nodiscard]] bool is_short_strip(const Bits& island) const {
    return (!(island & island >> 1) || !(island & island >> stride_)) &&
           count(island) <= 2 * small_;
  }

  // Replaces an island by its value if it can.
  void settle(const Bits& squares, Option& option) {
    const std::optional<Form> value = value_of(option.stones.within(squares));
    if (value && option.terms.add(*value, option.bound, values_, meter_)) {
      option.stones = option.stones.within(~squares);
    } else {
      keep(squares, option);
    }
  }

  // Adds an island to the option's key, or takes it off the board together with its negative.
  void keep(const Bits& squares, Option& option) {
    const Stones<Bits> island = option.stones.within(squares);
    const ProofKey key = island_key(island, stride_, secret_);
    for (Kept& other : kept_) {
      const bool may_cancel = other.key.hash == -key.hash || other.key.hash == key.hash;
      if (may_cancel &&
          other.key == island_key<Bits>({island.theirs, island.mine}, stride_, secret_)) {
        option.stones = option.stones.within(~(squares | other.squares));
        --option.islands;
        other = kept_.back();
        kept_.pop_back();
        option.key = {};
        for (const Kept& each : kept_) option.key = option.key + each.key;
        return;
      }
    }
    kept_.push_back({squares, key});
    option.key = option.key + key;
    ++option.islands;
  }

  bool takes_own_, all_small_;
  int stride_, small_ = 0, bias_ = bias_feature();
  const Secret& secret_;
  CostEstimator<Bits> estimator_;
  PatternsAfter<Bits> patterns_;
  ValueStore& values_;
  const Outcomes* outcomes_;
  Forms& forms_;
  Meter& meter_;
  std::vector<Bits> islands_;
  std::vector<Kept> kept_, kept_by_others_;
  std::array<Split, kWidth<Bits>> splits_;
  std::array<Split*, kWidth<Bits>> small_splits_, large_splits_;
};

}  // namespace clobber
