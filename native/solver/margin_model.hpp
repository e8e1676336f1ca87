// Cannibal's margin for the solver, one question at a time: can the mover get `target` or more?
//
// Count for each player the moves that she makes from here on, and those that she has left at the
// end. The mover's lead in that count is her result if it is positive, and else one more than it.
// So the question is whether she can get some lead, and a move gives it to her if the opponent then
// cannot get 2 - lead.
//
// An island of one colour with n stones is n - 1 spare moves, which its owner gets by moving from
// the rim. She gains nothing by wasting any: with more, she can play as she would with fewer. So a
// position is its islands of both colours and each player's spare moves. Those cannot cancel, as
// values would, since a player who has none must move on the board.
#pragma once

#include <optional>
#include <vector>

#include "cost_estimator.hpp"
#include "depth_first.hpp"
#include "island_keys.hpp"
#include "island_split.hpp"

namespace clobber {

template <class BitsType>
class MarginModel {
 public:
  using Bits = BitsType;
  struct State {
    Stones<Bits> stones;  // in islands of both colours
    int my_spares, their_spares;
    int lead;  // that the mover needs
  };
  struct Position : State {
    Move spare_move;  // on the board at the root, and else a pass
  };
  // As the mover after it sees the position.
  struct Option : Candidate {
    State state;
  };

  MarginModel(const Clobbering<Bits, true>& rules, const Layout& /*layout*/, const Network& network,
              const Secret& secret)
      : stride_(rules.stride), secret_(secret), estimator_(network, stride_), patterns_(stride_) {}

  void start(const Stones<Bits>& stones, int target, Position& position) const {
    position = {{stones, 0, 0, target > 0 ? target : target + 1}, kPass};
    for_each_island(stones.all(), stride_, [&](const Bits& island) {
      if (set_aside(island, position) && count(island) > 1 && (island & stones.mine)) {
        position.spare_move = move_from_the_rim(island, stride_);
      }
    });
  }

  // A move that wins on the spot; or else nothing, and the options that are not lost on the spot.
  std::optional<Move> list_options(const Position& position, std::vector<Option>& options) {
    const State passed{{position.stones.theirs, position.stones.mine},
                       position.their_spares,
                       position.my_spares,
                       2 - position.lead};
    islands_.clear();
    for_each_island(passed.stones.all(), stride_,
                    [&](const Bits& island) { islands_.push_back({island, {}}); });
    if (islands_.size() > 1 || position.my_spares > 0) {
      for (Island& each : islands_) each.key = key_of(passed, each.squares);
    }
    ProofKey whole;
    const Bits joints = possible_joints(passed.stones.all(), stride_);
    for (const Island& island : islands_) {
      ProofKey others;
      for (const Island& other : islands_) others = &other == &island ? others : others + other.key;
      whole = others + island.key;
      for (Bits movers = island.squares & position.stones.mine; movers;) {
        IslandSplit<Bits> split;
        split.find(island.squares, lowest(movers), joints, stride_);
        movers ^= bit<Bits>(split.from);
        if (const auto move = list_moves_of(split, passed, others, options)) return move;
      }
    }
    if (position.my_spares == 0) return std::nullopt;
    State state = passed;
    --state.their_spares;
    const std::optional<bool> opponent_wins = verdict(state, int(islands_.size()));
    if (!opponent_wins) options.push_back(option_of(state, whole, position.spare_move));
    return opponent_wins == false ? std::optional(position.spare_move) : std::nullopt;
  }

  template <class Viewer>
  auto show(const Position& position, const Option& option, Viewer& viewer) {
    const State& state = option.state;
    const bool is_spare = !has(position.stones.mine, option.move.from);
    return viewer(state.stones, patterns_.features(position.stones, is_spare ? kPass : option.move),
                  [&](auto visit) {
                    visit(bias_);
                    visit(target_feature(state.lead - state.my_spares + state.their_spares));
                  });
  }

  CostEstimator<Bits>& estimator() { return estimator_; }

  [[nodiscard]] ProofCost estimate(const Position& position, const Option& option) {
    return show(position, option, estimator_);
  }

  void play(const Position& /*position*/, const Option& option, Position& child) const {
    child = {option.state, kPass};
  }

  [[nodiscard]] static bool no_better(Bound a, Bound b) { return a <= b; }

  static constexpr bool kBoundIsForm = false;
  static bool can_share(const Option& /*option*/) { return true; }

 private:
  struct Island {
    Bits squares;
    ProofKey key;
  };

  static constexpr int kBoundOfZero = 2 * kMaxStones;  // so that no bound is negative

  // Turns an island of one colour into spare moves, and tells whether it was one.
  static bool set_aside(const Bits& island, State& state) {
    const bool is_mine = !(island & state.stones.theirs);
    if (!is_mine && (island & state.stones.mine)) return false;
    (is_mine ? state.my_spares : state.their_spares) += count(island) - 1;
    state.stones = state.stones.within(~island);
    return true;
  }

  std::optional<Move> list_moves_of(const IslandSplit<Bits>& split, const State& passed,
                                    ProofKey others, std::vector<Option>& options) const {
    for (Bits targets = split.targets(passed.stones.mine); targets;) {
      const Move move{std::uint16_t(split.from), std::uint16_t(lowest(targets))};
      targets ^= bit<Bits>(move.to);
      State state = passed;
      state.stones =
          Stones<Bits>{passed.stones.theirs, passed.stones.mine}.after(move).within(~split.singles);
      int islands = int(islands_.size()) - 1;
      for (const Bits& piece : split.all_pieces()) islands += int(!set_aside(piece, state));
      const std::optional<bool> opponent_wins = verdict(state, islands);
      if (opponent_wins == false) return move;
      if (opponent_wins) continue;
      ProofKey key = others;
      for (const Bits& piece : split.all_pieces()) {
        if (piece & state.stones.all()) key = key + key_of(state, piece);
      }
      options.push_back(option_of(state, key, move));
    }
    return std::nullopt;
  }

  // An island of n stones holds at most n - 1 moves, and the mover can take the first.
  static std::optional<bool> verdict(const State& state, int islands) {
    const int moves = count(state.stones.all()) - islands;
    const int needed = state.lead - state.my_spares + state.their_spares;
    if (needed > moves) return false;
    if (needed <= (moves > 0 ? 2 - moves : 0)) return true;
    return std::nullopt;
  }

  [[nodiscard]] ProofKey key_of(const State& state, const Bits& island) const {
    return island_key(state.stones.within(island), stride_, secret_);
  }

  [[nodiscard]] Option option_of(const State& state, ProofKey islands, Move move) const {
    const auto spares = std::uint32_t(state.my_spares << 16 | state.their_spares);
    const ProofKey key{quick_hash(spares, 0),
                       Fingerprint(secret_, Fingerprint::kSpareMoves).add(spares).value()};
    return {{islands + key, Bound(kBoundOfZero - state.lead), move}, state};
  }

  int stride_, bias_ = bias_feature();
  const Secret& secret_;
  CostEstimator<Bits> estimator_;
  PatternsAfter<Bits> patterns_;
  std::vector<Island> islands_;
};

}  // namespace clobber
