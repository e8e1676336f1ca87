// The one place where proofs meet the solver. Only bind_solver.cpp includes it, so that the solver
// is compiled once.
#pragma once

#include "proofs/oracle.hpp"
#include "solver/solver.hpp"

namespace clobber {

// It must not outlive the solver or the network.
inline Oracle oracle_of(Solver& solver, const Network& network) {
  return {
      [&]() -> ValueStore& { return solver.values(); },
      [&](const Grid& grid, Form value, Budget& budget) {
        return solver.win(grid, network, 1, budget, value);
      },
      [&](const Grid& grid, int target, Budget& budget) {
        return solver.reach(grid, target, network, 1, budget);
      },
  };
}

}  // namespace clobber
