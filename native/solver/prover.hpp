// One thread's depth-first proof that a position is won or lost, for any model of a game.
//
// A model lists a node's options, each with a key, a stake and a score. Scores only choose the
// order in which options are tried; no result depends on them.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <deque>
#include <limits>
#include <optional>
#include <vector>

#include "budget.hpp"
#include "claims.hpp"
#include "engine/judges.hpp"
#include "facts.hpp"

namespace clobber {

// The scores of options that a model has settled by itself.
constexpr int kSurelyWins = kWin, kSurelyLoses = -kWin;

template <class Model>
class Prover {
 public:
  using Node = Model::Node;
  using Option = Model::Option;

  // `claims` is null for a thread that works alone.
  Prover(Model& model, Facts& facts, Claims* claims, Meter& meter)
      : model_(model), facts_(facts), claims_(claims), meter_(meter) {}

  // A winning move, or nothing if the mover loses.
  std::optional<Move> winning_move(const Node& root) {
    const Option* winner = find_winner(root, frame(0));
    return winner != nullptr ? std::optional(winner->move) : std::nullopt;
  }

 private:
  static constexpr std::size_t kNowhere = std::numeric_limits<std::size_t>::max();
  static constexpr std::uint64_t kNodesPerChore = 128;

  struct Frame {
    std::size_t ply;
    std::vector<Option> options;
    const Option* current = nullptr;
  };

  Frame& frame(std::size_t ply) {
    if (ply == frames_.size()) frames_.push_back({ply, {}});
    return frames_[ply];
  }

  [[nodiscard]] auto no_better() const {
    return [this](Stake a, Stake b) { return model_.no_better(a, b); };
  }

  static std::uint64_t work(const Option& option) { return option.key.low + option.stake; }

  // Whether the option's own mover wins, if that is known.
  [[nodiscard]] std::optional<bool> known(const Option& option) const {
    return facts_.find(option.key, option.stake, no_better());
  }

  const Option* find_winner(const Node& node, Frame& here) {
    meter_.count_node();
    if (++nodes_ % kNodesPerChore == 0) do_chores(here.ply);

    // 1. List the options. One may win on the spot.
    std::vector<Option>& options = here.options;
    options.clear();
    model_.list(node, options);
    meter_.tick(int(options.size()) * kWidth<typename Model::Bits> / 512);
    std::erase_if(options, [](const Option& option) { return option.score <= kSurelyLoses; });
    for (const Option& option : options) {
      if (option.score >= kSurelyWins) return &option;
    }

    // 2. Look them all up before any is searched.
    for (const Option& option : options) facts_.prefetch(option.key);
    std::size_t open = 0;
    for (const Option& option : options) {
      const std::optional<bool> opponent_wins = known(option);
      if (opponent_wins == false) return &option;
      if (!opponent_wins) options[open++] = option;
    }
    options.resize(open);

    // 3. Search the rest, likeliest first.
    for (Option& option : options) model_.estimate(node, option);
    for (std::size_t i = 0; i < options.size() && abandon_above_ == kNowhere; ++i) {
      choose(options, i);
      if (!opponent_wins(node, options[i], here)) return &options[i];
    }
    return nullptr;
  }

  // Brings the option to search next to place i. Threads stay together in a move that looks like
  // a win, since one win is enough, and spread over moves that must all be refuted.
  void choose(std::vector<Option>& options, std::size_t i) const {
    const auto rest = std::span(options).subspan(i);
    auto best = std::ranges::max_element(rest, {}, &Option::score);
    if (claims_ != nullptr && (i > 0 || best->score < 0) && claims_->taken(work(*best))) {
      best = std::ranges::max_element(rest, {}, [&](const Option& option) {
        return option.score - (claims_->taken(work(option)) ? 2 * kWin : 0);
      });
    }
    std::swap(options[i], *best);
  }

  bool opponent_wins(const Node& node, const Option& option, Frame& here) {
    if (const std::optional<bool> result = known(option)) return *result;
    here.current = &option;
    Node child;
    model_.play(node, option, child);
    const std::uint64_t nodes_before = nodes_;
    const Claims::Claim claim(claims_, work(option));
    const bool wins = find_winner(child, frame(here.ply + 1)) != nullptr;

    // An abandoned search proves nothing, and is never stored.
    if (abandon_above_ == here.ply) {
      abandon_above_ = kNowhere;
      return found_by_another_;
    }
    if (abandon_above_ != kNowhere) return true;
    facts_.store(option.key, option.stake, wins, nodes_ - nodes_before, no_better());
    return wins;
  }

  void do_chores(std::size_t ply) {
    facts_.make_room(kNodesPerChore, meter_);
    if (claims_ == nullptr) return;
    // Another thread may have settled a position that this one is still inside.
    for (std::size_t above = 0; above < ply; ++above) {
      if (const std::optional<bool> result = known(*frames_[above].current)) {
        abandon_above_ = above, found_by_another_ = *result;
        return;
      }
    }
  }

  Model& model_;
  Facts& facts_;
  Claims* claims_;
  Meter& meter_;
  std::deque<Frame> frames_;
  std::uint64_t nodes_ = 0;
  std::size_t abandon_above_ = kNowhere;
  bool found_by_another_ = false;
};

}  // namespace clobber
