#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/variant.h>
#include <nanobind/stl/vector.h>

#include <cstring>

#include "bindings.hpp"
#include "proofs/solver_oracle.hpp"
#include "solver/job_graph.hpp"
#include "solver/outcome_table_builder.hpp"
#include "solver/solver.hpp"
#include "values/game_graph.hpp"

namespace clobber {

using namespace nb::literals;

namespace {

Secret secret_of(const nb::bytes& random) {
  Secret secret;
  require(random.size() == sizeof secret, "the secret's length");
  std::memcpy(secret.data(), random.data(), sizeof secret);
  for (std::uint64_t& number : secret) number >>= 64 - Fingerprint::kBits;
  return secret;
}

// A winning move in grid + value: on the board, or to this Left option of the value.
std::optional<std::variant<Cells, GameGraph>> win_sum(Solver& solver, const Grid& grid,
                                                      const GameGraph& value,
                                                      const Network& cost_network, int threads,
                                                      Budget& budget) {
  require_threads(threads);
  Meter meter(budget);
  const Form form = value.build(solver.forms(), meter);
  const Solver::Answer cells = solver.win(grid, cost_network, threads, budget, form);
  if (!cells || cells->first != cells->second) return cells;
  // The answer is proved, so no limit may take it away now.
  Budget unlimited;
  Meter unmetered(unlimited);
  return GameGraph(solver.forms(), solver.forms().left(form)[cells->first], unmetered);
}

// `read` gives the next of the table's bytes.
std::unique_ptr<OutcomeTable> read_outcome_table(std::uint32_t size,
                                                 const nb::typed<nb::callable, nb::bytes()>& read,
                                                 Budget& budget) {
  auto table = std::make_unique<OutcomeTable>(size);
  for (std::span<std::byte> rest = table->bytes(); !rest.empty();) {
    Meter(budget).check();
    const auto chunk = nb::cast<nb::bytes>(read());
    require_intact(chunk.size() > 0 && chunk.size() <= rest.size());
    std::memcpy(rest.data(), chunk.data(), chunk.size());
    rest = rest.subspan(chunk.size());
  }
  table->open();
  return table;
}

void bind_outcome_table(nb::module_& module) {
  nb::class_<OutcomeTable>(module, "OutcomeTable")
      .def_prop_ro("stones", &OutcomeTable::most_stones)
      .def(
          "part",
          [](const OutcomeTable& self, std::size_t first, std::size_t count) {
            const auto rest = self.bytes().subspan(std::min(first, self.bytes().size()));
            return clobber::as_bytes(rest.first(std::min(count, rest.size())));
          },
          "first"_a, "count"_a);
  module.def("read_outcome_table", read_outcome_table, "size"_a, "read"_a, "budget"_a);
  module.def(
      "build_outcome_table",
      [](int stones, Budget& budget) {
        require(2 <= stones && stones <= OutcomeTable::kMostStones, "the number of stones");
        Meter meter(budget);
        return OutcomeTableBuilder::build(stones, meter);
      },
      "stones"_a, "budget"_a, WithoutGil());
}

void bind_job_graph(nb::module_& module) {
  using Children = std::vector<std::tuple<std::size_t, int, int, int>>;
  nb::class_<JobGraph>(module, "JobGraph")
      .def(nb::init<>())
      .def("add", &JobGraph::add)
      .def("win", &JobGraph::win, "node"_a)
      .def(
          "split",
          [](JobGraph& self, std::size_t node, const Children& rows) {
            // The numbers may come from a checkpoint.
            const auto limited = [](int cost) { return std::clamp(cost, -kMostCost, kMostCost); };
            std::vector<std::pair<std::size_t, ProofCost>> children;
            for (const auto& [child, logit, loss, win] : rows) {
              children.emplace_back(child, ProofCost{limited(logit), limited(loss), limited(win)});
            }
            self.split(node, children);
          },
          "node"_a, "children"_a)
      .def("lend", &JobGraph::lend, "root"_a, "worker"_a, "may_speculate"_a)
      .def(
          "take_back", [](JobGraph& self, std::size_t node) { self[node].lent = false; }, "node"_a)
      .def("matters", &JobGraph::matters, "node"_a, "root"_a)
      .def(
          "wins", [](JobGraph& self, std::size_t node) { return self[node].wins; }, "node"_a)
      .def(
          "expected_nodes",
          [](JobGraph& self, std::size_t node) -> std::optional<float> {
            if (!self[node].has_estimate) return std::nullopt;
            return nodes_of(self[node].estimate.cost());
          },
          "node"_a);
}

}  // namespace

void bind_solver(nb::module_& module) {
  nb::class_<Oracle>(module, "Oracle");  // NOLINT(bugprone-*): making it registers it

  bind_outcome_table(module);
  bind_job_graph(module);
  module.def("nodes_of", [](int cost) { return nodes_of(cost); }, "cost"_a);
  module.attr("SECRET_BYTES") = sizeof(Secret);
  nb::class_<Solver>(module, "Solver")
      .def(
          "__init__",
          [](Solver* self, Game game, std::size_t table_bytes, std::size_t tree_bytes,
             ValueStore* values, const nb::bytes& secret) {
            new (self) Solver(game, table_bytes, tree_bytes, values, secret_of(secret));
          },
          "game"_a, "table_memory"_a, "tree_memory"_a, "values"_a.none(), "secret"_a,
          nb::keep_alive<1, 5>())
      .def("use", &Solver::use, "outcomes"_a, nb::keep_alive<1, 2>())
      .def("keep_results", &Solver::keep_results, "nodes"_a)
      .def("take_results", [](Solver& self) { return as_bytes(self.take_results().bytes()); })
      .def(
          "learn",
          [](Solver& self, const nb::bytes& results, Budget& budget) {
            const auto bytes = std::as_bytes(std::span(results.c_str(), results.size()));
            const gil::Released released;
            Meter meter(budget);
            self.learn(bytes, meter);
          },
          "results"_a, "budget"_a)
      .def("oracle", oracle_of, "cost_network"_a, nb::keep_alive<0, 1>(), nb::keep_alive<0, 2>())
      .def(
          "win",
          [](Solver& self, const Grid& grid, const Network& cost_network, int threads,
             Budget& budget) {
            require_threads(threads);
            return self.win(grid, cost_network, threads, budget);
          },
          "grid"_a, "cost_network"_a, "threads"_a, "budget"_a, WithoutGil())
      .def("win_sum", win_sum, "grid"_a, "graph"_a, "cost_network"_a, "threads"_a, "budget"_a,
           WithoutGil())
      .def(
          "reach",
          [](Solver& self, const Grid& grid, int target, const Network& cost_network, int threads,
             Budget& budget) {
            require_threads(threads), require_score(target);
            return self.reach(grid, target, cost_network, threads, budget);
          },
          "grid"_a, "target"_a, "cost_network"_a, "threads"_a, "budget"_a, WithoutGil())
      .def(
          "attempt",
          [](Solver& self, const Grid& grid, std::optional<int> target, const Network& cost_network,
             int threads, Budget& budget) {
            require_threads(threads), require_score(target.value_or(0));
            Solver::OpenMoves open;
            const Solver::Answer answer =
                target ? self.reach(grid, *target, cost_network, threads, budget, &open)
                       : self.win(grid, cost_network, threads, budget, kZero, &open);
            std::vector<std::tuple<int, int, int, int, int>> rows;
            rows.reserve(open.size());
            for (const auto& [cells, estimate] : open) {
              rows.emplace_back(cells.first, cells.second, estimate.logit, estimate.loss_cost,
                                estimate.win_cost);
            }
            return std::pair(answer, rows);
          },
          "grid"_a, "target"_a.none(), "cost_network"_a, "threads"_a, "budget"_a, WithoutGil());
}

}  // namespace clobber
