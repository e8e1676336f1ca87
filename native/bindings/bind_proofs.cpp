#include <nanobind/stl/optional.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include "bindings.hpp"
#include "guarded.hpp"
#include "plain_board.hpp"
#include "proofs/writer.hpp"

namespace clobber {

using namespace nb::literals;

namespace {

using GuardedWriter = Guarded<Writer, true>;

std::vector<nb::bytes> all_as_bytes(const std::vector<std::string>& strings) {
  std::vector<nb::bytes> all;
  all.reserve(strings.size());
  for (const std::string& each : strings) all.push_back(as_bytes(each));
  return all;
}

}  // namespace

void bind_proofs(nb::module_& module) {
  nb::class_<GuardedWriter>(module, "ProofWriter")
      .def(
          "__init__",
          [](GuardedWriter* self, Game game, std::string_view name, bool has_score,
             int small_stones, const Oracle& oracle, std::size_t memory, Budget& budget) {
            const checker::Rules rules = checker::rules_of(name, has_score, small_stones);
            new (self) GuardedWriter(game, rules, oracle, memory, budget);
          },
          "game"_a, "game_name"_a, "has_score"_a, "small_stones"_a, "oracle"_a, "memory"_a,
          "budget"_a, nb::keep_alive<1, 6>(), nb::keep_alive<1, 8>())
      .def(
          "prove",
          [](GuardedWriter& self, int files, const std::vector<int>& cells, int score,
             unsigned order, std::size_t most_claims, const std::vector<Walk::Line>& lines) {
            require_score(score);
            const checker::Board board = plain_board(files, cells);
            const Walk::Plan plan{order, most_claims, {lines.begin(), lines.end()}};
            const auto writer = self.use();
            if (writer->has_score()) return writer->prove_score(board, score, plan);
            return writer->prove_win({writer->game(), files, board.height(), cells}, plan);
          },
          "files"_a, "cells"_a, "score"_a, "order"_a, "most_claims"_a, "begun_lines"_a,
          WithoutGil())
      .def(
          "finish_part",
          [](GuardedWriter& self, unsigned count) {
            if (count == 0) throw std::invalid_argument("a block needs a claim");
            const Writer::Part part = [&] {
              const gil::Released released;
              return self.use()->finish_part(count);
            }();
            return std::tuple(part.claims, all_as_bytes(part.frames), all_as_bytes(part.used));
          },
          "claims_per_block"_a)
      .def(
          "learn",
          [](GuardedWriter& self, const nb::bytes& values, const std::vector<nb::bytes>& blocks,
             std::size_t skipped) {
            const std::string_view listed(values.c_str(), values.size());
            std::vector<std::string_view> views;
            views.reserve(blocks.size());
            for (const nb::bytes& block : blocks) views.emplace_back(block.c_str(), block.size());
            const gil::Released released;
            try {
              self.use()->learn(listed, views, skipped);
            } catch (const checker::Malformed&) {
              throw std::invalid_argument("the part is malformed");
            }
          },
          "listed_values"_a, "blocks"_a, "skipped"_a);
}

}  // namespace clobber
