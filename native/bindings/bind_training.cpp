#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "training/learner.hpp"
#include "training/samples.hpp"

namespace clobber {
namespace {

using namespace nb::literals;

Samples play_games(const std::vector<Grid>& starts, int games_each, const Network& network,
                   Arithmetic* arithmetic, double exploration, float lambda, std::uint64_t seed,
                   Budget& budget) {
  Samples samples;
  std::mt19937_64 random(seed);
  Meter meter(budget);
  for (const Grid& grid : starts) {
    with_rules(grid, Layout(grid), [&]<class Rules>(Rules rules, const auto& state) {
      if constexpr (Rules::kHasTowers) {
        throw std::invalid_argument("San Jego has no network");
      } else {
        const auto play_with = [&]<class Judge>(Judge judge) {
          typename Judge::Node start;
          judge.start(state, start);
          for (int game = 0; game < games_each; ++game) {
            self_play(judge, start, {exploration, lambda}, random, samples, meter);
          }
        };
        if (arithmetic != nullptr) {
          play_with(SumJudge<Rules>(rules, *arithmetic, network, meter));
        } else {
          play_with(PatternJudge<Rules>(rules, network));
        }
      }
    });
  }
  return samples;
}

}  // namespace

void bind_training(nb::module_& module) {
  nb::class_<Samples>(module, "Samples").def("__len__", [](const Samples& self) {
    return self.samples.size();
  });

  nb::class_<Arithmetic>(module, "Arithmetic")
      .def(
          "__init__",
          [](Arithmetic* self, Game game, std::size_t memory, int small) {
            Budget unlimited;
            Meter meter(unlimited);
            new (self) Arithmetic(game, memory, small, meter);
          },
          "game"_a, "memory"_a, "small"_a);

  module.def("self_play", &play_games, "starts"_a, "games_each"_a, "network"_a,
             "arithmetic"_a.none(), "exploration"_a, "trace_decay"_a, "seed"_a, "budget"_a,
             WithoutGil());

  nb::class_<Learner>(module, "Learner")
      .def(nb::init<std::vector<float>>(), "weights"_a)
      .def("weights", &Learner::weights)
      .def("rounded", &Learner::rounded)
      .def(
          "fit",
          [](Learner& self, Samples& samples, float rate, std::uint64_t seed, Budget& budget) {
            std::mt19937_64 random(seed);
            Meter meter(budget);
            return self.fit(samples, rate, random, meter);
          },
          "samples"_a, "rate"_a, "seed"_a, "budget"_a, WithoutGil());
}

}  // namespace clobber
