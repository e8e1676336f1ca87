#include <nanobind/stl/map.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "guarded.hpp"
#include "rules/perft.hpp"
#include "search/root_search.hpp"

namespace clobber {
namespace {

using namespace nb::literals;

// The paths of `depth` moves that begin with each move.
std::vector<std::pair<Cells, std::uint64_t>> divide(const Grid& grid, int depth, int threads,
                                                    Budget& budget) {
  require(depth >= 1, "the depth");
  require_threads(threads);
  const Layout layout(grid);
  return with_rules<Games::kAll>(grid, layout, [&](auto rules, const auto& state) {
    std::vector<Move> moves;
    rules.for_each_move(state, [&](Move move) { moves.push_back(move); });
    std::vector<std::pair<Cells, std::uint64_t>> counts(moves.size());
    std::atomic<std::size_t> next = 0, done = 0;
    race(threads, budget, [&](int thread, Meter& meter) {
      for (std::size_t i = next++; i < moves.size(); i = next++, ++done) {
        counts[i] = {cells_of(moves[i], layout),
                     perft(rules, rules.play(state, moves[i]), depth - 1, meter)};
      }
      // The caller's thread stays, to hear Ctrl-C.
      for (; thread == 0 && done < moves.size(); meter.check()) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
      }
      return false;
    });
    if (done < moves.size()) throw Stopped();
    return counts;
  });
}

// What the core's rules make of a line of moves: the moves at its end, or else the result.
std::pair<std::vector<Cells>, std::optional<int>> replay(const Grid& grid,
                                                         const std::vector<Cells>& line) {
  const Layout layout(grid);
  return with_rules<Games::kAll>(grid, layout, [&](auto rules, auto state) {
    for (const Cells& cells : line) {
      std::optional<Move> found;
      rules.for_each_move(state, [&](Move move) {
        if (cells_of(move, layout) == cells) found = move;
      });
      if (!found) throw std::invalid_argument("an illegal move");
      state = rules.play(state, *found);
    }
    std::vector<Cells> moves;
    rules.for_each_move(state, [&](Move move) { moves.push_back(cells_of(move, layout)); });
    return std::pair(moves,
                     rules.is_over(state) ? std::optional(rules.result(state)) : std::nullopt);
  });
}

nb::bytes catalogue_image(int stones, Budget& budget) {
  Serializer image;
  {
    const gil::Released released;
    SmallValues values(Game::kClobber, std::size_t{1} << 30, stones);
    Meter meter(budget);
    values.island_table.fill(meter);
    image = values.serialize();
  }
  return as_bytes(image.bytes());
}

std::span<const std::byte> view(const nb::bytes& bytes) {
  return std::as_bytes(std::span(bytes.c_str(), bytes.size()));
}

SearchParameters parameters_with(const std::map<std::string, int>& changed) {
  SearchParameters parameters;
  for (const auto& [name, value] : changed) {
    const auto found = std::ranges::find(kSearchParameters, name, &NamedParameter::name);
    require(found != kSearchParameters.end() && found->least <= value && value <= found->most,
            "a parameter");
    parameters.*found->member = value;
  }
  return parameters;
}

// By name, the value, the least and the most.
std::map<std::string, std::vector<int>> search_parameters() {
  std::map<std::string, std::vector<int>> listed;
  for (const auto& [name, member, least, most] : kSearchParameters) {
    listed[name] = {SearchParameters().*member, least, most};
  }
  return listed;
}

using GuardedSearch = Guarded<std::unique_ptr<RootSearch>>;

template <class AnyNetwork>
std::unique_ptr<GuardedSearch> search(const Grid& grid, const AnyNetwork& network,
                                      ValueStore* values, TranspositionTable& table,
                                      const std::optional<std::vector<Cells>>& allowed,
                                      Budget& budget, const std::map<std::string, int>& changed) {
  require(values == nullptr || values->game == grid.game, "the game of the values");
  return std::make_unique<GuardedSearch>(
      make_search(grid, network, values, table, allowed, parameters_with(changed), budget));
}

}  // namespace

void bind_engine(nb::module_& module) {
  module.def("divide", &divide, "grid"_a, "depth"_a, "threads"_a, "budget"_a, WithoutGil());
  module.def("replay", &replay, "grid"_a, "line"_a);

  module.def("hidden_widths",
             [] { return std::vector(kHiddenWidths.begin(), kHiddenWidths.end()); });
  module.attr("CHANNELS") = StoneLayer::kChannels;
  module.attr("SCORE_PER_LOGIT") = kScorePerLogit;
  module.attr("WIN") = kWin;
  module.attr("MAX_DEPTH") = kMaxDepth;
  module.attr("ITERATION") = kIteration;
  module.attr("ITERATIONS_A_MOVE") = kIterationsAMove;

  nb::enum_<NetworkKind>(module, "NetworkKind")
      .value("EVALUATION", NetworkKind::kEvaluation)
      .value("PROOF_COST", NetworkKind::kProofCost);

  nb::enum_<FeatureSet>(module, "FeatureSet")
      .value("PATTERNS", FeatureSet::kPatterns)
      .value("PATTERNS_AND_VALUES", FeatureSet::kPatternsAndValues)
      .value("TOWERS", FeatureSet::kTowers);

  nb::class_<Architecture>(module, "Architecture")
      .def(nb::init<NetworkKind, FeatureSet, int, int>(), "kind"_a, "features"_a, "hidden"_a,
           "channels"_a = 0)
      .def_ro("kind", &Architecture::kind)
      .def_ro("features", &Architecture::features)
      .def_ro("hidden", &Architecture::hidden)
      .def_ro("channels", &Architecture::channels)
      .def_prop_ro("inputs", &Architecture::inputs)
      .def_prop_ro("heads", &Architecture::heads)
      .def_prop_ro("bytes", &Architecture::bytes)
      .def_prop_ro("wide_weights", &Architecture::wide_weights)
      .def_prop_ro("weights", &Architecture::weights);

  nb::class_<Network>(module, "Network")
      .def(
          "__init__",
          [](Network* self, const Architecture& architecture, const nb::bytes& weights) {
            new (self) Network(architecture, view(weights));
          },
          "architecture"_a, "weights"_a);

  nb::class_<MessageNetwork>(module, "MessageNetwork")
      .def_ro_static("STONE_FEATURES", &kStoneFeatures)
      .def_ro_static("POSITION_FEATURES", &MessageNetwork::kPositionFeatures)
      .def_ro_static("MOVE_ROLES", &MessageNetwork::kRoles)
      .def_ro_static("STONE_UNITS", &MessageNetwork::kStoneUnits)
      .def_ro_static("HEAD_UNITS", &MessageNetwork::kHeadUnits)
      .def_ro_static("POLICY_UNITS", &MessageNetwork::kPolicyUnits)
      .def_ro_static("BYTES", &MessageNetwork::kBytes)
      .def_ro_static("STONE_SCALE", &MessageNetwork::kStoneScale)
      .def_ro_static("POOL_SCALE", &MessageNetwork::kPoolScale)
      .def_ro_static("POSITION_SCALE", &MessageNetwork::kPositionScale)
      .def_ro_static("OUTPUT_SCALE", &MessageNetwork::kOutputScale)
      .def_ro_static("POLICY_SCALE", &MessageNetwork::kPolicyScale)
      .def_ro_static("POLICY_OUTPUT_SCALE", &MessageNetwork::kPolicyOutputScale)
      .def(
          "__init__",
          [](MessageNetwork* self, FeatureSet features, const nb::bytes& weights) {
            new (self) MessageNetwork(features, view(weights));
          },
          "features"_a, "weights"_a);

  nb::class_<ValueStore>(module, "ValueStore")
      .def(
          "__init__",
          [](ValueStore* self, Game game, std::size_t memory, int small,
             const std::optional<nb::bytes>& image) {
            require(0 <= small && small <= kMaxSquares, "the size of a small island");
            require(!image || game == Game::kClobber, "the game of the table");
            new (self) ValueStore(game, memory, small,
                                  image ? view(*image) : std::span<const std::byte>());
          },
          "game"_a, "memory"_a, "small"_a, "image"_a = nb::none())
      .def_rw("latest_birthday", &ValueStore::latest_birthday)
      .def_prop_ro("small", [](const ValueStore& self) { return self.small.load(); });

  module.def("catalogue_image", &catalogue_image, "stones"_a, "budget"_a);

  nb::class_<TranspositionTable>(module, "TranspositionTable")
      .def(nb::init<std::size_t>(), "memory"_a);

  nb::class_<GuardedSearch>(module, "RootSearch")
      .def(
          "deepen",
          [](GuardedSearch& self, int depth, int lines, int threads, Budget& budget) {
            require(depth >= 1 && depth <= kMaxDepth && lines >= 1, "a limit");
            require_threads(threads);
            return (*self.use())->deepen(depth, lines, threads, budget);
          },
          "depth"_a, "lines"_a, "threads"_a, "budget"_a, WithoutGil())
      .def(
          "best", [](GuardedSearch& self, int lines) { return (*self.use())->best(lines); },
          "lines"_a)
      .def("island_sizes", [](GuardedSearch& self) { return (*self.use())->island_sizes(); });

  module.def("search_parameters", &search_parameters);
  const auto def_search = [&](auto function) {
    module.def("search", function, "grid"_a, "network"_a, "values"_a.none(), "table"_a,
               "moves"_a.none(), "budget"_a, "parameters"_a = nb::dict(), nb::keep_alive<0, 2>(),
               nb::keep_alive<0, 3>(), nb::keep_alive<0, 4>(), WithoutGil());
  };
  def_search(&search<MessageNetwork>);
  def_search(&search<Network>);
}

}  // namespace clobber
