#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "plain_board.hpp"
#include "proofs/blocks.hpp"

namespace clobber {

using namespace nb::literals;

void bind_proofs(nb::module_& module) {
  nb::class_<Oracle>(module, "Oracle");  // NOLINT(bugprone-*): making it registers it

  nb::class_<Writer>(module, "ProofWriter")
      .def(
          "__init__",
          [](Writer* self, Game game, bool has_score, int small, const Oracle& oracle,
             std::size_t memory, Budget& budget) {
            const bool takes_own = game == Game::kCannibal || game == Game::kSanJego;
            const bool has_towers = game == Game::kSanJego || game == Game::kSanJegoEnemy;
            new (self)
                Writer(game, {takes_own, has_towers, has_score, small}, oracle, memory, budget);
          },
          "game"_a, "has_score"_a, "small"_a, "oracle"_a, "memory"_a, "budget"_a,
          nb::keep_alive<1, 5>(), nb::keep_alive<1, 7>())
      .def(
          "prove",
          [](Writer& self, int files, const std::vector<int>& cells, int score) {
            self.prove(plain_board(files, cells), score);
          },
          "files"_a, "cells"_a, "score"_a, WithoutGil());

  const auto as_bytes = [](const std::string& text) { return nb::bytes(text.data(), text.size()); };
  nb::class_<Blocks>(module, "ProofBlocks")
      .def(nb::init<Writer&>(), "writer"_a, nb::keep_alive<1, 2>(), WithoutGil())
      .def_prop_ro("claims", &Blocks::claims)
      .def("rests", [=](const Blocks& self) { return as_bytes(self.rests()); })
      .def(
          "block",
          [=](const Blocks& self, std::size_t first, std::size_t count) {
            return as_bytes(self.block(first, count));
          },
          "first"_a, "count"_a);
}

}  // namespace clobber
