// Clobber and Cannibal as sums: large islands stay on the board, and all small ones are replaced by
// the canonical form of their sum, the rest. The mover is Left.
//
// Each step leaves the position's value as it was, and so its winner:
//  - a position is the sum of its islands, since islands never join;
//  - an island equals its canonical form, and a dead one is 0;
//  - an island and its negative add up to 0.
// The rest is the stake: if g <= h and Left wins G + g moving first, she wins G + h moving first.
#pragma once

#include <vector>

#include "eval/sight.hpp"
#include "key.hpp"
#include "prover.hpp"
#include "rest_rows.hpp"
#include "values/islands.hpp"

namespace clobber {

// What the threads of a solve share about values.
struct Arithmetic {
  Forms forms;
  IslandValues islands;
  RestRows rest_rows;
  int small;  // the most stones of an island that is replaced by its value

  Arithmetic(Game game, std::size_t bytes, int small, Meter& meter)
      : forms(bytes), islands(forms, game), rest_rows(forms, meter), small(small) {}
};

template <class Rules>
class SumModel {
 public:
  using Bits = Rules::Bits;
  struct Node {
    Stones<Bits> stones;
    Form rest;
    Sight<Bits> sight;
  };
  // A position after a move, as its own mover sees it. A move in the rest is a pass on the board.
  struct Option {
    Stones<Bits> stones;
    Key key;
    Form stake;
    Move move;
    int score;
  };

  SumModel(const Rules& rules, Arithmetic& arithmetic, const Network& network, Meter& meter)
      : rules_(rules),
        arithmetic_(arithmetic),
        forms_(arithmetic.forms),
        network_(network),
        eye_(network, rules.stride),
        meter_(meter) {}

  // The root keeps its small islands, so that its moves are real ones.
  void start(const Stones<Bits>& stones, Node& node) const {
    node.stones = rules_.live(stones), node.rest = kZero;
    eye_.look(node.stones, node.sight);
  }

  void list(const Node& node, std::vector<Option>& options) {
    const Bits all = node.stones.all(), targets = rules_.targets(node.stones);
    const Form rest = Forms::negative(node.rest);
    for_each_square(node.stones.mine & neighbours(targets, rules_.stride), [&](int from) {
      pieces_.clear();
      for_each_island(all ^ bit<Bits>(from), rules_.stride,
                      [&](const Bits& piece) { pieces_.push_back(piece); });
      const Bits near = neighbours(bit<Bits>(from), rules_.stride) & targets;
      Bits distinct = near & node.stones.theirs;
      // Whichever of its own stones it takes, the same position is left.
      if (near != distinct) distinct |= bit<Bits>(lowest(near ^ distinct));
      for_each_square(distinct, [&](int to) {
        const Move move{std::uint16_t(from), std::uint16_t(to)};
        options.push_back(reduced(node.stones.after(move), rest, move));
      });
    });
    if (forms_.left(node.rest).empty()) return;
    pieces_.clear();
    for_each_island(all, rules_.stride, [&](const Bits& piece) { pieces_.push_back(piece); });
    Option option{{node.stones.theirs, node.stones.mine}, {}, kZero, kPass, 0};
    islands_.clear();
    for (const Bits& piece : pieces_) add_island(piece, option);
    for (const Form g : forms_.left(node.rest)) {
      option.stake = Forms::negative(g);
      options.push_back(settled(option));
    }
  }

  void estimate(const Node& node, Option& option) const {
    Row sum = eye_.glance(node.stones, node.sight, option.move, option.stones);
    arithmetic_.rest_rows.for_each_row(option.stake, [&](int row) { sum += network_.rows()[row]; });
    option.score = -network_.score(sum);
  }

  void play(const Node& node, const Option& option, Node& child) const {
    child.stones = option.stones, child.rest = option.stake;
    eye_.follow(node.stones, node.sight, option.move, option.stones, child.sight);
  }

  [[nodiscard]] bool no_better(Form g, Form h) const { return forms_.less_equal(g, h, meter_); }

  template <class Visit>
  void for_each_row(const Node& node, Visit visit) const {
    eye_.for_each_row(node.stones, node.sight, visit);
    arithmetic_.rest_rows.for_each_row(node.rest, visit);
  }

 private:
  // Sums of many unlike values grow without bound; past this age, an island stays on the board.
  static constexpr int kOldestRest = 24;

  struct Island {
    Bits squares;
    Key key;
  };

  // `pieces_` holds the islands of `stones`.
  Option reduced(const Stones<Bits>& stones, Form rest, Move move) {
    Option option{stones, {}, rest, move, 0};
    islands_.clear();
    for (const Bits& piece : pieces_) {
      if (absorb(stones.within(piece), option.stake)) {
        option.stones = option.stones.within(~piece);
      } else {
        add_island(piece, option);
      }
    }
    return settled(option);
  }

  bool absorb(const Stones<Bits>& island, Form& rest) {
    const int size = count(island.all());
    if (size == 1 || (!Rules::kTakesOwn && !(island.mine && island.theirs))) return true;
    if (size > arithmetic_.small) return false;
    const Form value = arithmetic_.islands.value(island.mine, island.theirs, rules_.stride, meter_);
    if (value != kZero && forms_.birthday(rest) + forms_.birthday(value) > kOldestRest)
      return false;
    rest = forms_.sum(rest, value, meter_);
    return true;
  }

  // Adds an island to the option's key, or takes it off the board together with its negative.
  void add_island(const Bits& squares, Option& option) {
    const Stones<Bits> island = option.stones.within(squares);
    const Key key = island_key(island);
    for (Island& other : islands_) {
      if (other.key + key == Key() ||
          (other.key == key && island_key({island.theirs, island.mine}) == key)) {
        option.stones = option.stones.within(~(squares | other.squares));
        option.key = option.key - other.key;
        other = islands_.back();
        islands_.pop_back();
        return;
      }
    }
    islands_.push_back({squares, key});
    option.key = option.key + key;
  }

  // The same wherever the island lies, and negated by a swap of colours unless that only turns it.
  [[nodiscard]] Key island_key(const Stones<Bits>& island) const {
    if (const auto small = small_key(island.mine, island.theirs, rules_.stride)) {
      const auto& words = small->words;
      const Key key = Key().with(words[0] | std::uint64_t{words[1]} << 32, words[2]);
      return small->swapped ? Key() - key : key;
    }
    const int first = lowest(island.all());
    const Bits mine = island.mine >> first, theirs = island.theirs >> first;
    const Key context = Key().with(rules_.stride, ~std::uint64_t{0});
    return has(mine, 0) ? context.with(Stones<Bits>{mine, theirs})
                        : Key() - context.with(Stones<Bits>{theirs, mine});
  }

  [[nodiscard]] Option settled(Option option) const {
    if (!option.stones.all()) {
      option.score = forms_.left_wins_first(option.stake) ? kSurelyLoses : kSurelyWins;
    }
    return option;
  }

  Rules rules_;
  Arithmetic& arithmetic_;
  Forms& forms_;
  const Network& network_;
  Eye<Bits> eye_;
  Meter& meter_;
  std::vector<Bits> pieces_;
  std::vector<Island> islands_;
};

}  // namespace clobber
