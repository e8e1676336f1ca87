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
    // One width is enough to learn from, and compiles three times as fast as all.
    const Layout layout(grid);
    require(layout.width() <= kWidth<Bits128>, "the board's size");
    with_rules_of_width<Bits128>(grid, layout, [&]<class Rules>(Rules rules, const auto& state) {
      const auto play_with = [&]<class Judge>(const Judge& judge) {
        typename Judge::Node start;
        judge.start(state, start);
        for (int game = 0; game < games_each; ++game) {
          self_play(judge, start, {exploration, lambda}, random, samples, meter);
        }
      };
      if constexpr (!Rules::kHasTowers) {
        if (arithmetic != nullptr) return play_with(SumJudge<Rules>(rules, network, *arithmetic));
      }
      require(Rules::kHasScore, "Clobber without values");
      if constexpr (Rules::kHasScore) play_with(ScoreJudge<Rules>(rules, network));
    });
  }
  return samples;
}

}  // namespace

void bind_training(nb::module_& module) {
  nb::class_<Samples>(module, "Samples").def("__len__", [](const Samples& self) {
    return self.samples.size();
  });

  module.def("self_play", &play_games, "starts"_a, "games_each"_a, "network"_a,
             "arithmetic"_a.none(), "exploration"_a, "trace_decay"_a, "seed"_a, "budget"_a,
             WithoutGil());

  nb::class_<Learner>(module, "Learner")
      .def(nb::init<std::vector<float>>(), "weights"_a)
      .def("weights", &Learner::weights)
      .def("rounded", &Learner::rounded)
      .def(
          "fit",
          [](Learner& self, const std::vector<const Samples*>& shards, float rate,
             std::uint64_t seed, Budget& budget) {
            std::mt19937_64 random(seed);
            Meter meter(budget);
            Samples samples;
            for (const Samples* shard : shards) {
              require(shard != nullptr, "a shard");
              samples.append(*shard);
            }
            return self.fit(samples, rate, random, meter);
          },
          "shards"_a, "rate"_a, "seed"_a, "budget"_a, WithoutGil());
}

}  // namespace clobber
