#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "guarded.hpp"
#include "solver/solver.hpp"
#include "training/evaluation_play.hpp"
#include "training/optimizer.hpp"
#include "training/proof_cost_play.hpp"
#include "training/samples.hpp"

namespace clobber {
namespace {

using namespace nb::literals;

// For each kind of network one width is enough to learn from, and compiles far faster than all.
using PlayedBits = Bits128;
using SolvedBits = Bits64;

// One start in so many does without the outcome table, as small solves and the engine do.
constexpr int kWithoutOutcomes = 4;

// Most questions about a score ask for little more than a win.
int random_target(std::mt19937_64& random) {
  const int distance = int(random() % 4 * (random() % 4));
  return random() % 2 == 0 ? 1 + distance : -distance;
}

Samples play_games(const std::vector<Grid>& starts, int games_each, const Network& network,
                   ValueStore* values, double exploration, float lambda, std::uint64_t seed,
                   Budget& budget, const OutcomeTable* table) {
  require(0 <= exploration && exploration <= 1 && 0 <= lambda && lambda <= 1, "a share");
  const Secret no_secret{};  // nothing is proved here
  Samples samples;
  std::mt19937_64 random(seed);
  Meter meter(budget);
  const SelfPlay settings{exploration, lambda};
  const auto with_model = [&]<class Model>(Model model, const auto& state, auto goal) {
    for (int game = 0; game < games_each; ++game) {
      typename Model::Position start;
      model.start(state, goal(), start);
      play_for_proof_cost(model, start, settings, random, samples, meter);
    }
  };
  const auto with_evaluations = [&]<class Evaluator>(const Evaluator& evaluator,
                                                     const auto& state) {
    typename Evaluator::Node start;
    evaluator.start(state, start);
    for (int game = 0; game < games_each; ++game) {
      play_for_evaluation(evaluator, start, settings, random, samples, meter);
    }
  };
  const bool is_proof_cost = network.kind() == NetworkKind::kProofCost;
  std::optional<Outcomes> outcomes;
  if (table != nullptr && values != nullptr) outcomes.emplace(*table, *values);
  for (const Grid& grid : starts) {
    const Layout layout(grid);
    require(layout.width() <= (is_proof_cost ? kWidth<SolvedBits> : kWidth<PlayedBits>),
            "the board's size");
    require(values == nullptr || values->game == grid.game, "the game of the values");
    if (!is_proof_cost) {
      with_rules_of_width<PlayedBits>(grid, layout, [&](auto rules, const auto& state) {
        with_evaluator(rules, network, values,
                       [&](const auto& evaluator) { with_evaluations(evaluator, state); });
      });
    } else if (values != nullptr) {
      const bool looks_up = outcomes && random() % kWithoutOutcomes != 0;
      with_model(SumModel<SolvedBits>(grid.game, layout.stride(), network, *values,
                                      looks_up ? &*outcomes : nullptr, no_secret, meter),
                 Stones<SolvedBits>::from(grid, layout), [] { return kZero; });
    } else {
      with_rules_of_width<SolvedBits>(
          grid, layout, [&]<class Rules>(Rules rules, const auto& state) {
            if constexpr (Rules::kHasScore) {
              with_model(ScoreModel<Rules>(rules, layout, network, no_secret), state,
                         [&] { return random_target(random); });
            } else {
              throw std::invalid_argument("the game has no score, and so needs values");
            }
          });
    }
  }
  return samples;
}

}  // namespace

void bind_training(nb::module_& module) {
  nb::class_<Samples>(module, "Samples").def("__len__", [](const Samples& self) {
    return self.samples.size();
  });

  module.def("self_play", &play_games, "starts"_a, "games_each"_a, "network"_a, "values"_a.none(),
             "exploration"_a, "trace_decay"_a, "seed"_a, "budget"_a,
             "outcomes"_a.none() = nb::none(), WithoutGil());

  using Self = Guarded<Optimizer>;
  nb::class_<Self>(module, "Optimizer")
      .def(nb::init<const Architecture&, std::vector<float>>(), "architecture"_a, "weights"_a)
      .def("weights", [](Self& self) { return self.use()->weights(); })
      .def("quantised", [](Self& self) { return as_bytes(self.use()->quantised()); })
      .def(
          "fit",
          // The shards are copies, since another thread may empty their list meanwhile.
          [](Self& self, const std::vector<Samples>& shards, float rate, std::uint64_t seed,
             Budget& budget) {
            require(0 <= rate && rate <= 1, "the rate");
            std::mt19937_64 random(seed);
            Meter meter(budget);
            Samples samples;
            for (const Samples& shard : shards) samples.append(shard);
            return self.use()->fit(samples, rate, random, meter);
          },
          "shards"_a, "rate"_a, "seed"_a, "budget"_a, WithoutGil());
}

}  // namespace clobber
