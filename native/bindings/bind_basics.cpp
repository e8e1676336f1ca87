#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "rules/games.hpp"
#include "support/budget.hpp"

namespace clobber {

using namespace nb::literals;

void bind_basics(nb::module_& module) {
  nb::exception<Stopped>(module, "Stopped");  // NOLINT(bugprone-*): making it registers it

  module.attr("MAX_THREADS") = kMaxThreads;

  nb::enum_<Game>(module, "Game")
      .value("CLOBBER", Game::kClobber)
      .value("CANNIBAL", Game::kCannibal)
      .value("SANJEGO", Game::kSanJego)
      .value("SANJEGO_ENEMY", Game::kSanJegoEnemy)
      .value("IMPARTIAL", Game::kImpartial)
      .value("IMPARTIAL_CANNIBAL", Game::kImpartialCannibal);

  nb::class_<Grid>(module, "Grid")
      .def(
          "__init__",
          [](Grid* self, Game game, int files, int ranks, std::vector<int> cells) {
            const auto is_tower = [](int cell) { return cell < -1 || cell > 1; };
            const RuleSet rules = rules_of<Games::kAll>(game);
            require(rules.stacks || std::ranges::none_of(cells, is_tower), "a tower's height");
            Grid grid(game, files, ranks, std::move(cells));
            require(grid.fits_board() || rules.is_impartial, "the size");
            new (self) Grid(std::move(grid));
          },
          "game"_a, "files"_a, "ranks"_a, "cells"_a);

  nb::class_<Budget>(module, "Budget")
      .def(
          "__init__",
          [](Budget* self, std::optional<double> seconds, std::optional<std::uint64_t> nodes,
             nb::typed<nb::callable, bool(std::uint64_t, double)> poll) {
            require(seconds.value_or(0) >= 0, "the time");
            new (self) Budget(seconds.value_or(Budget::kForever), nodes.value_or(Budget::kAnyNodes),
                              [poll = std::move(poll)](unsigned long long used, double elapsed) {
                                return gil::Callback()(poll, "Kd", used, elapsed);
                              });
          },
          "seconds"_a.none(), "nodes"_a.none(), "poll"_a)
      .def(nb::init<const Budget&, std::uint64_t>(), "whole"_a, "nodes"_a)
      .def("check", [](Budget& self) { Meter(self).check(); })
      .def("charge", &Budget::charge, "nodes"_a)
      .def(
          "rewind",
          [](Budget& self, double elapsed) {
            require(0 <= elapsed && elapsed <= self.elapsed(), "the time");
            self.rewind(elapsed);
          },
          "elapsed"_a)
      .def_prop_ro("nodes_left", &Budget::nodes_left)
      .def_prop_ro("seconds", &Budget::seconds)
      .def_prop_ro("nodes", &Budget::nodes)
      .def_prop_ro("elapsed", &Budget::elapsed);
}

}  // namespace clobber
