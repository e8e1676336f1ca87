// San Jego for the solver, one question at a time: can the mover end with a score of `target` or
// more? That is so when some move leaves the opponent unable to reach 1 - target.
//
// Only islands of both colours are in play, and in each of them both players can move.
// - An island of one colour secures a tower for its owner. That is its tallest, or if she may move
//   onto her own towers, all of them piled up from the rim inwards. Then it also gives her n - 1
//   spare moves. No other way to play there gives a taller tower or more moves, and with more of
//   either she can play as she would with less.
// - Of the two secured towers only one matters. If they give the mover her score already, his is
//   too low to take it from her. If they do not, hers is too low to give it to her.
// - No tower outgrows its island.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "cost_estimator.hpp"
#include "depth_first.hpp"
#include "island_split.hpp"
#include "nnue/tower_features.hpp"
#include "tower_keys.hpp"

namespace clobber {

template <class BitsType>
class TowerModel {
 public:
  using Bits = BitsType;
  // What a player has in islands of her colour alone.
  struct Secured {
    std::int16_t tower, spares;
  };
  struct Summary {
    Bits in_play;
    std::array<Secured, 2> secured;  // the mover's first
    std::int16_t target;
    std::int16_t heaviest;  // the most stones of an island in play; an option's only
  };
  struct Position : Summary {
    Towers<Bits> towers;  // spare moves are not made on it
    Move spare_move;      // on the board at the root, and else a pass
  };
  // As the mover after it sees the position.
  struct Option : Candidate {
    Summary summary;
  };

  TowerModel(const SanJego<Bits>& rules, const Layout& layout, const Network& network,
             const Secret& secret)
      : rules_(rules), keys_(layout, secret), estimator_(network, rules.stride) {}

  void start(const Towers<Bits>& towers, int target, Position& position) const {
    position = {{towers.all(), {}, std::int16_t(target), 0}, towers, kPass};
    for_each_island(towers.all(), rules_.stride, [&](const Bits& island) {
      if ((island & towers.mine) && (island & towers.theirs)) return;
      set_aside(island, towers.mine, towers, towers.total(island), position);
      if (rules_.takes_own && count(island) > 1 && (island & towers.mine)) {
        position.spare_move = move_from_the_rim(island, rules_.stride);
      }
    });
  }

  // A move that wins on the spot; or else nothing, and the options that are not lost on the spot.
  std::optional<Move> list_options(const Position& position, std::vector<Option>& options) {
    const Towers<Bits>& towers = position.towers;
    Summary passed{position.in_play,
                   {position.secured[1], position.secured[0]},
                   std::int16_t(1 - position.target),
                   0};
    islands_.clear();
    for_each_island(position.in_play, rules_.stride, [&](const Bits& island) {
      islands_.push_back({island, towers.total(island)});
    });
    child_ = {{towers.theirs, towers.mine}, towers.heights};
    const Bits joints = possible_joints(position.in_play, rules_.stride);
    for (const Island& island : islands_) {
      passed.heaviest = heaviest_but(&island);
      for (Bits movers =
               island.squares & towers.mine & neighbours(rules_.targets(towers), rules_.stride);
           movers;) {
        IslandSplit<Bits> split;
        split.find(island.squares, lowest(movers), joints, rules_.stride);
        movers ^= bit<Bits>(split.from);
        if (const auto move = list_moves_of(split, island.stones, towers, passed, options)) {
          return move;
        }
      }
    }
    // At a root with nothing in play, a player without a spare move passes.
    if (position.secured[0].spares > 0 || islands_.empty()) {
      passed.heaviest = heaviest_but(nullptr), --passed.secured[1].spares;
      if (offer(passed, position.spare_move, options)) return position.spare_move;
    }
    // Keys come last, since most positions have a move that wins on the spot.
    const TowerSum sum = keys_.sum(child_, position.in_play);
    for (Option& option : options) option.key = key_of(position, option, sum);
    return std::nullopt;
  }

  template <class Viewer>
  auto show(const Position& position, const Option& option, Viewer& viewer) {
    const Summary& summary = option.summary;
    const Move move = move_in_play(position, option);
    if (!estimator_.has_stone_layer()) return show_plainly(position, move, viewer);
    const Towers<Bits>& towers = position.towers;
    const Stones<Bits> stones = stones_after(towers, move).within(summary.in_play);
    const int moved = move.is_pass() ? 0 : towers.heights[move.from];
    // What the player who is behind has to build.
    const int needed = leads(summary) ? summary.secured[0].tower - summary.target + 1
                                      : summary.secured[1].tower + summary.target;
    const auto feature_of = [&, needed, moved, stride = rules_.stride](int square) {
      const Bits around = neighbours(bit<Bits>(square), stride);
      const int height = towers.heights[square] + (square == move.to ? moved : 0);
      const int near = count(around & stones.all());
      const int size =
          kGaps * (std::min(height, kTall) - 1) + std::clamp(needed - height, 0, kGaps - 1);
      const int neighbourhood = near * (near + 1) / 2 - 1 + count(around & stones.mine);
      return 2 * (kNeighbourhoods * size + neighbourhood) + int(has(stones.mine, square));
    };
    return viewer(stones, feature_of, [&](auto visit) {
      const int spares = summary.secured[0].spares - summary.secured[1].spares;
      visit(target_feature(summary.target));
      visit(std::clamp(needed, 0, kRange - 1) + (leads(summary) ? kRange : 0));
      visit(2 * kRange + std::clamp(summary.heaviest - needed, 0, kRange - 1));
      visit(3 * kRange + std::clamp(spares + kRange / 2, 0, kRange - 1));
    });
  }

  CostEstimator<Bits>& estimator() { return estimator_; }

  [[nodiscard]] ProofCost estimate(const Position& position, const Option& option) {
    return show(position, option, estimator_);
  }

  void play(const Position& position, const Option& option, Position& child) const {
    child = {option.summary, rules_.play(position.towers, move_in_play(position, option)), kPass};
  }

  // A bound is the target and the secured tower that matters, each counted so that more is better.
  [[nodiscard]] static bool no_better(Bound a, Bound b) {
    return a / kBoundRange <= b / kBoundRange && a % kBoundRange <= b % kBoundRange;
  }

  static constexpr bool kBoundIsForm = false;
  static bool can_share(const Option& /*option*/) { return true; }

 private:
  struct Island {
    Bits squares;
    int stones;
  };

  static constexpr int kBoundRange = 4096;
  static_assert(kBoundRange > 2 * (kMaxStones + 2));

  // A tower's feature has its height up to kTall, whether it is as tall as is needed or how far
  // short, and how many of its one to four neighbours are the mover's.
  static constexpr int kTall = 9, kGaps = 3, kNeighbourhoods = 2 + 3 + 4 + 5;
  static constexpr int kRange = 24;  // of each number that tells of the whole position

  static bool leads(const Summary& summary) {
    return summary.secured[0].tower - summary.secured[1].tower >= summary.target;
  }

  static Move move_in_play(const Position& position, const Option& option) {
    return has(position.in_play, option.move.from) ? option.move : kPass;
  }

  static Stones<Bits> stones_after(const Stones<Bits>& stones, Move move) {
    return move.is_pass() ? Stones<Bits>{stones.theirs, stones.mine} : stones.after(move);
  }

  // A network without a stone layer has the features of the evaluation network.
  template <class Viewer>
  [[gnu::noinline]] auto show_plainly(const Position& position, Move move, Viewer& viewer) const {
    return viewer(
        Stones<Bits>{}, [](int /*square*/) { return 0; },
        [&](auto visit) {
          TowerFeatures<Bits>(rules_).for_each_feature(rules_.play(position.towers, move), visit,
                                                       1 - position.target);
          visit(target_feature(1 - position.target));
        });
  }

  [[nodiscard]] std::int16_t heaviest_but(const Island* left_out) const {
    int most = 0;
    for (const Island& each : islands_) most = std::max(most, &each == left_out ? 0 : each.stones);
    return std::int16_t(most);
  }

  // Takes an island of one colour, of so many stones, out of play.
  void set_aside(const Bits& island, const Bits& mine, const Towers<Bits>& towers, int stones,
                 Summary& summary) const {
    Secured& secured = summary.secured[island & mine ? 0 : 1];
    const int tower = rules_.takes_own ? stones : towers.tallest(island);
    secured.tower = std::max(secured.tower, std::int16_t(tower));
    if (rules_.takes_own) secured.spares += std::int16_t(count(island) - 1);
    summary.in_play &= ~island;
  }

  std::optional<Move> list_moves_of(const IslandSplit<Bits>& split, int island_stones,
                                    const Towers<Bits>& towers, const Summary& passed,
                                    std::vector<Option>& options) {
    const int moved = towers.heights[split.from];
    std::array<int, 4> stones{};
    int rest = island_stones - moved - towers.total(split.singles);
    for (int i = 0; i < split.size; ++i) {
      stones[i] = i + 1 < split.size ? towers.total(split.pieces[i]) : rest;
      rest -= stones[i];
    }
    for (Bits targets = split.around & rules_.targets(towers); targets;) {
      const Move move{std::uint16_t(split.from), std::uint16_t(lowest(targets))};
      targets ^= bit<Bits>(move.to);
      const Stones<Bits> after = towers.after(move);
      Summary summary = passed;
      summary.in_play ^= bit<Bits>(move.from);
      child_.heights[move.to] += moved;
      for_each_square(split.singles, [&](int square) {
        set_aside(bit<Bits>(square), after.mine, child_, child_.heights[square], summary);
      });
      for (int i = 0; i < split.size; ++i) {
        const Bits& piece = split.pieces[i];
        const int total = stones[i] + (has(piece, move.to) ? moved : 0);
        if ((piece & after.mine) && (piece & after.theirs)) {
          summary.heaviest = std::max(summary.heaviest, std::int16_t(total));
        } else {
          set_aside(piece, after.mine, child_, total, summary);
        }
      }
      child_.heights[move.to] -= moved;
      if (offer(summary, move, options)) return move;
    }
    return std::nullopt;
  }

  // Lists an option whose verdict is open, and tells whether it wins.
  static bool offer(const Summary& summary, Move move, std::vector<Option>& options) {
    const int mine = summary.secured[0].tower, theirs = summary.secured[1].tower;
    const int heaviest = summary.heaviest;
    if (std::max(mine, heaviest) - theirs < summary.target) return true;
    if (mine - std::max(theirs, heaviest) >= summary.target) return false;
    const int tower = kBoundRange / 2 + (leads(summary) ? mine + 1 : -theirs);
    const auto bound = Bound((kBoundRange / 2 - summary.target) * kBoundRange + tower);
    options.push_back({{{}, bound, move}, summary});
    return false;
  }

  // `sum` is that of the towers in play before the move, as the next mover sees them.
  [[nodiscard]] ProofKey key_of(const Position& position, const Option& option,
                                TowerSum sum) const {
    const Summary& summary = option.summary;
    const Move move = move_in_play(position, option);
    const auto spares = std::uint32_t(summary.secured[0].spares << 16 | summary.secured[1].spares);
    if (keys_.is_early(summary.in_play)) {
      return keys_.least_key(rules_.play(position.towers, move), summary.in_play, spares);
    }
    Bits gone = position.in_play ^ summary.in_play;
    if (!move.is_pass()) {
      gone |= bit<Bits>(move.to);
      const int height = child_.heights[move.from] + child_.heights[move.to];
      if (has(summary.in_play, move.to)) keys_.add(move.to, -height, sum);
    }
    for_each_square(gone, [&](int square) {
      keys_.add(square, -TowerKeys::signed_height(child_, square), sum);
    });
    return keys_.key(sum, spares);
  }

  SanJego<Bits> rules_;
  TowerKeys keys_;
  CostEstimator<Bits> estimator_;
  std::vector<Island> islands_;
  Towers<Bits> child_{};  // of the position that is being listed, after a pass
};

}  // namespace clobber
