#include "bindings.hpp"

// One more level of macro, so that the module's name is expanded before it is pasted.
#define DEFINE_MODULE(name, module) NB_MODULE(name, module)

DEFINE_MODULE(CLOBBER_MODULE, module) {
  // What a daemon thread holds at exit is no leak.
  nanobind::set_leak_warnings(false);
  module.attr("SOURCE_DIGEST") = CLOBBER_SOURCE_DIGEST;
  clobber::bind_basics(module);
  clobber::bind_engine(module);
  clobber::bind_nimbers(module);
  clobber::bind_solver(module);
  clobber::bind_values(module);
#ifndef __EMSCRIPTEN__  // The browser app has no use for these.
  clobber::bind_batch(module);
  clobber::bind_proofs(module);
  clobber::bind_self_play(module);
  clobber::bind_training(module);
#endif
}
