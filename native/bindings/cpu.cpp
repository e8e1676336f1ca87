// Tells Python which build of the core this processor can run.
#include <nanobind/nanobind.h>

NB_MODULE(_cpu, module) {
  module.def("has_avx2", []() -> bool {
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("fma");
#else
    return false;
#endif
  });
}
