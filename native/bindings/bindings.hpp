// The core trusts its arguments, so each binding checks them: none may crash the process.
#pragma once

#include <nanobind/nanobind.h>

#include <stdexcept>
#include <string>

#include "gil.hpp"
#include "rules/games.hpp"

namespace clobber {

namespace nb = nanobind;

constexpr int kMaxThreads = 256;

inline void require(bool in_range, const char* what) {
  if (!in_range) throw std::invalid_argument(std::string(what) + " is out of range");
}

inline void require_threads(int threads) {
  require(1 <= threads && threads <= kMaxThreads, "threads");
}

inline void require_score(int score) {
  require(-kMaxStones - 1 <= score && score <= kMaxStones + 1, "the score");
}

// For a whole container, such as a string.
nb::bytes as_bytes(const auto& items) {
  return nb::bytes(items.data(), items.size() * sizeof *items.data());
}

void bind_basics(nb::module_& module);
void bind_batch(nb::module_& module);
void bind_engine(nb::module_& module);
void bind_nimbers(nb::module_& module);
void bind_proofs(nb::module_& module);
void bind_self_play(nb::module_& module);
void bind_solver(nb::module_& module);
void bind_training(nb::module_& module);
void bind_values(nb::module_& module);

}  // namespace clobber
