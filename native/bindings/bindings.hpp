#pragma once

#include <nanobind/nanobind.h>

namespace clobber {

namespace nb = nanobind;
using WithoutGil = nb::call_guard<nb::gil_scoped_release>;

void bind_basics(nb::module_& module);

}  // namespace clobber
