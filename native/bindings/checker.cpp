// The checker is a module of its own, with none of the core in it.
#include "checker/checker.hpp"

#include <nanobind/nanobind.h>
#include <nanobind/stl/function.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/vector.h>

#include "plain_board.hpp"

namespace nb = nanobind;
using namespace nb::literals;
using checker::Checker, checker::Fault, checker::Reason;

namespace {

std::string_view view(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }
nb::bytes as_bytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

// The file and rank, counted from the bottom left, of both squares.
std::optional<std::vector<int>> squares(const Fault& fault, std::optional<checker::Step> step) {
  if (!step) return std::nullopt;
  const checker::Stone from = fault.board.stone(step->from), to = fault.board.stone(step->to);
  const int top = fault.board.height() - 1;
  return std::vector{from.x, top - from.y, to.x, top - to.y};
}

std::vector<std::vector<int>> rows(const Fault& fault) {
  const checker::Board& board = fault.board;
  std::vector rows(board.height(), std::vector<int>(board.width()));
  for (int y = 0; y < board.height(); ++y) {
    for (int x = 0; x < board.width(); ++x) rows[y][x] = board.stone(board.square(x, y)).height;
  }
  return rows;
}

}  // namespace

NB_MODULE(_checker, module) {
  // NOLINTNEXTLINE(bugprone-*): making it registers it
  nb::exception<checker::Malformed>(module, "Malformed");

  nb::enum_<Reason>(module, "Reason")
      .value("OUT_OF_ORDER", Reason::kOutOfOrder)
      .value("MISSING_REPLY", Reason::kMissingReply)
      .value("SPARE_REPLY", Reason::kSpareReply)
      .value("ILLEGAL_REPLY", Reason::kIllegalReply)
      .value("FAILING_REPLY", Reason::kFailingReply)
      .value("WRONG_ENDING", Reason::kWrongEnding);

  nb::class_<Fault>(module, "Fault")
      .def_ro("reason", &Fault::reason)
      .def_prop_ro("rows", rows)
      .def_prop_ro("move", [](const Fault& self) { return squares(self, self.move); })
      .def_prop_ro("reply", [](const Fault& self) { return squares(self, self.reply); });

  nb::class_<Checker>(module, "Checker")
      .def(
          "__init__",
          [](Checker* self, bool takes_own, bool has_towers, bool has_score, int small,
             const nb::bytes& rests, std::size_t memory, std::function<void()> poll) {
            new (self) Checker({takes_own, has_towers, has_score, small}, view(rests), memory,
                               std::move(poll));
          },
          "takes_own"_a, "has_towers"_a, "has_score"_a, "small"_a, "rests"_a, "memory"_a, "poll"_a)
      .def_prop_ro("claims", &Checker::claims)
      .def(
          "check",
          [](Checker& self, const nb::bytes& block) {
            const std::string_view bytes = view(block);
            const nb::gil_scoped_release released;
            return self.check(bytes);
          },
          "block"_a)
      .def(
          "trust", [](Checker& self, const nb::bytes& block) { self.trust(view(block)); },
          "block"_a)
      .def(
          "shows",
          [](Checker& self, int files, const std::vector<int>& cells, int score) {
            return self.shows(plain_board(files, cells), score);
          },
          "files"_a, "cells"_a, "score"_a, nb::call_guard<nb::gil_scoped_release>())
      .def(
          "name",
          [](Checker& self, int files, const std::vector<int>& cells) {
            return as_bytes(self.reduce(plain_board(files, cells)).name);
          },
          "files"_a, "cells"_a);

  module.def(
      "first_name",
      [](const nb::bytes& block) { return as_bytes(Checker::first_name(view(block))); }, "block"_a);
}
