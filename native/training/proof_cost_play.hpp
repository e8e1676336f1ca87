// Self-play for a proof-cost network. Each position learns the backup of its options' costs, so
// they grow from the end of the game towards the sizes of whole proofs, with no solving.
#pragma once

#include <algorithm>
#include <deque>
#include <random>
#include <vector>

#include "samples.hpp"
#include "solver/cost_estimator.hpp"
#include "solver/proof_cost.hpp"

namespace clobber {

// As in a proof: the winner's most promising move, or the loser's in proportion to its work.
inline std::size_t move_in_proof(const std::vector<ProofCost>& options, bool wins, double chance) {
  if (wins) {
    return std::size_t(std::ranges::max_element(options, {}, &ProofCost::depth_first_priority) -
                       options.begin());
  }
  double work = 0;
  for (const ProofCost& option : options) work += nodes_of(option.win_cost);
  work *= chance;
  std::size_t i = 0;
  while (i + 1 < options.size() && (work -= nodes_of(options[i].win_cost)) > 0) ++i;
  return i;
}

// Adds a sample of what the network sees after a move.
template <class Model>
void record(Model& model, const typename Model::Position& position,
            const typename Model::Option& option, Samples& out) {
  using Bits = Model::Bits;
  const CostEstimator<Bits>& estimator = model.estimator();
  const auto add = [&](int feature) { out.features.push_back(std::uint16_t(feature)); };
  const auto recorder = [&](const Stones<Bits>& stones, auto feature_of, auto features) {
    features(add);
    if (estimator.has_stone_layer()) add(estimator.count_feature(stones));
    for_each_square(stones.all(), [&](int square) {
      if (!estimator.has_stone_layer()) return add(feature_of(square));
      Samples::Stone stone{std::uint16_t(feature_of(square)), has(stones.mine, square), 0, {}};
      const Bits around = neighbours(bit<Bits>(square), estimator.stride()) & stones.all();
      for_each_square(around, [&](int near) {
        stone.near[stone.degree++] = std::uint8_t(count(stones.all() & (bit<Bits>(near) - 1)));
      });
      out.stones.push_back(stone);
    });
  };
  Samples::Sample sample{out.features.size(), 0};
  sample.stones_begin = out.stones.size();
  model.show(position, option, recorder);
  sample.end = out.features.size(), sample.stones_end = out.stones.size();
  out.samples.push_back(sample);
}

// Plays on from the end of a line, first with random moves. Half of the games are then played to
// win, and half follow a path of a proof.
template <class Model>
void play_on(Model& model, std::deque<typename Model::Position>& line, std::size_t random_moves,
             SelfPlay settings, std::mt19937_64& random, Samples& out, Meter& meter) {
  const bool in_proof = random() % 2 == 0;
  std::vector<typename Model::Option> options;
  std::vector<ProofCost> costs;
  std::vector<bool> explored;
  if (model.list_options(line.back(), options) || options.empty()) return;
  for (std::size_t chosen = random() % options.size();;) {
    meter.count_node();
    const auto& parent = line.back();
    record(model, parent, options[chosen], out);
    model.play(parent, options[chosen], line.emplace_back());
    const auto& node = line.back();
    Samples::Sample& sample = out.samples.back();
    options.clear();
    const bool wins_at_once = model.list_options(node, options).has_value();
    if (wins_at_once || options.empty()) {
      sample.target = wins_at_once ? 1 : 0;
      explored.push_back(false);
      break;
    }

    Backup backup;
    costs.clear();
    for (const auto& option : options) backup.add(costs.emplace_back(model.estimate(node, option)));
    const auto likeliest = std::ranges::min_element(costs, {}, &ProofCost::logit);
    sample.target = sigmoid(float(-likeliest->logit) / kScorePerLogit);
    sample.costs = {float(backup.result().loss_cost) / kDoubling,
                    float(backup.result().win_cost) / kDoubling};

    const auto best = std::size_t(likeliest - costs.begin());
    chosen = best;
    if (explored.size() + 1 < random_moves || uniform(random) < settings.exploration) {
      chosen = random() % options.size();
    } else if (in_proof) {
      chosen = move_in_proof(costs, likeliest->logit < 0, uniform(random));
    }
    explored.push_back(chosen != best);
  }
  apply_td_lambda(std::span(out.samples).last(explored.size()), explored, settings.lambda);
}

// A game, and some that branch off it. Late positions are cheaper to play, and differ more.
template <class Model>
void play_for_proof_cost(Model& model, const typename Model::Position& start, SelfPlay settings,
                         std::mt19937_64& random, Samples& out, Meter& meter) {
  constexpr int kBranches = 2;
  std::deque<typename Model::Position> line{start};
  play_on(model, line, 1 + random() % kLongestRandomOpening, settings, random, out, meter);
  const std::deque<typename Model::Position> game = line;
  for (int branch = 0; branch < kBranches && game.size() > 1; ++branch) {
    line = {game[random() % (game.size() - 1)]};
    play_on(model, line, 1, settings, random, out, meter);
  }
}

}  // namespace clobber
