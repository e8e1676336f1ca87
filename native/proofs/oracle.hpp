// All that the writer of proofs asks of a solver. In a grid, the mover's stones are positive.
#pragma once

#include <functional>
#include <optional>

#include "rules/games.hpp"
#include "support/budget.hpp"
#include "values/value_store.hpp"

namespace clobber {

struct Oracle {
  // The solver's own store. A game with a score has none.
  std::function<ValueStore&()> values;
  // A move by which the mover, as Left, moves last in grid + value. Cells {i, i} are the move to
  // the value's i-th Left option.
  std::function<std::optional<Cells>(const Grid&, Form, Budget&)> win;
  // A move that gets the mover a result of the target or more. The mover has a step.
  std::function<std::optional<Cells>(const Grid&, int, Budget&)> reach;
};

}  // namespace clobber
