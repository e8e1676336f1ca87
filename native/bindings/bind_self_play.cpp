#include <nanobind/stl/pair.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "bindings.hpp"
#include "training/batches.hpp"
#include "training/search_play.hpp"

namespace clobber {
namespace {

using namespace nb::literals;

// A short search needs little, and this stays in the processor's cache.
constexpr std::size_t kTableBytes = 1 << 16;
// Far more than a batch has stones or moves.
constexpr int kMostColumns = 1 << 24;

std::pair<nb::bytes, nb::bytes> play_by_search(const std::vector<Grid>& starts, int games_each,
                                               const MessageNetwork& network, ValueStore* values,
                                               int depth, double exploration, float lambda,
                                               double ranked_share, std::uint64_t seed,
                                               Budget& budget) {
  require(0 <= exploration && exploration <= 1 && 0 <= lambda && lambda <= 1, "a share");
  require(1 <= depth && depth <= 1000, "the depth");
  PlayedGames games;
  {
    const gil::Released released;
    std::mt19937_64 random(seed);
    Meter meter(budget);
    TranspositionTable table(kTableBytes);
    for (const Grid& grid : starts) {
      const Layout layout(grid);
      require(layout.width() <= kWidth<TrainingBits>, "the board's size");
      require(std::ranges::all_of(grid.cells, [](int cell) { return std::abs(cell) <= 1; }),
              "a height");
      require(values == nullptr || values->game == grid.game, "the game of the values");
      with_rules_of_width<TrainingBits>(grid, layout, [&](auto rules, const auto& state) {
        const MessageEvaluator evaluator(rules, network, values);
        SearchPlayer player(evaluator, key_of(grid.game, layout), table,
                            {{exploration, lambda}, depth, ranked_share}, random);
        for (int game = 0; game < games_each; ++game) {
          table.begin_search();
          player.play_game(state, games, meter);
        }
      });
    }
  }
  return {as_bytes(games.positions), as_bytes(games.rankings)};
}

// Calls `add(scene, record)` for each record.
template <class Record, class Add>
void for_each_scene(const nb::bytes& records, bool has_towers, Add add) {
  require(records.size() % sizeof(Record) == 0, "the size of the records");
  for (std::size_t at = 0; at < records.size(); at += sizeof(Record)) {
    RankedPosition record;
    std::memcpy(&record, records.c_str() + at, sizeof(Record));
    has_towers ? add(PlayedScene<true>(record.position), record)
               : add(PlayedScene<false>(record.position), record);
  }
}

ValueBatch value_batch(const nb::bytes& positions, bool has_towers, bool with_neighbours) {
  ValueBatch batch;
  for_each_scene<PlayedPosition>(positions, has_towers, [&](const auto& scene, const auto&) {
    scene.add_to(batch, with_neighbours);
  });
  return batch;
}

PolicyBatch policy_batch(const nb::bytes& rankings, bool has_towers) {
  PolicyBatch batch;
  for_each_scene<RankedPosition>(rankings, has_towers, [&](const auto& scene, const auto& ranked) {
    scene.add_to(batch, ranked);
  });
  return batch;
}

// PyTorch wants memory that it may write to.
nb::bytearray as_buffer(const auto& items) {
  return nb::bytearray(items.data(), items.size() * sizeof *items.data());
}

}  // namespace

void bind_self_play(nb::module_& module) {
  module.def("search_play", &play_by_search, "starts"_a, "games_each"_a, "network"_a,
             "values"_a.none(), "depth"_a, "exploration"_a, "trace_decay"_a, "ranked_share"_a,
             "seed"_a, "budget"_a);

  nb::class_<SparseRows>(module, "SparseRows")
      .def_prop_ro("columns", [](const SparseRows& self) { return as_buffer(self.columns); })
      .def_prop_ro("offsets", [](const SparseRows& self) { return as_buffer(self.offsets); })
      .def(
          "transposed",
          [](const SparseRows& self, int width) {
            require(0 <= width && width <= kMostColumns, "the width");
            return self.transposed(width);
          },
          "width"_a);

  nb::class_<ValueBatch>(module, "ValueBatch")
      .def_ro("stones", &ValueBatch::stones)
      .def_ro("sides", &ValueBatch::sides)
      .def_ro("neighbours", &ValueBatch::neighbours);
  module.def("value_batch", &value_batch, "positions"_a, "has_towers"_a, "with_neighbours"_a);

  nb::class_<PolicyBatch>(module, "PolicyBatch")
      .def_ro("moves", &PolicyBatch::moves)
      .def_ro("positions", &PolicyBatch::positions)
      .def_prop_ro("scores", [](const PolicyBatch& self) { return as_buffer(self.scores); });
  module.def("policy_batch", &policy_batch, "rankings"_a, "has_towers"_a);
}

}  // namespace clobber
