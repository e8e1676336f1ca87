#pragma once

#include <nanobind/nanobind.h>

#include <stdexcept>
#include <string>

namespace clobber {

namespace nb = nanobind;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

inline void require(bool in_range, const char* what) {
  if (!in_range) throw std::invalid_argument(std::string(what) + " is out of range");
}

void bind_basics(nb::module_& module);
void bind_batch(nb::module_& module);
void bind_engine(nb::module_& module);
void bind_proofs(nb::module_& module);
void bind_solver(nb::module_& module);
void bind_training(nb::module_& module);
void bind_values(nb::module_& module);

}  // namespace clobber
