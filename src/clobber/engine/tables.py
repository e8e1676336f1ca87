"""The tables behind an engine's searches of one game, within one memory limit."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from clobber import weights
from clobber._native import budget, core, from_move, to_grid
from clobber.rules import RULE_SETS, Game, Move, Position
from clobber.solver.solver import MOST_VALUE_MEMORY, Solver

SMALL_ISLAND = 11
"""The most stones of an island that the search replaces by its value."""

# A move made without an evaluation of every move is a bad one, so a short limit may be overrun.
_LEAST_SECONDS_FOR_FIRST_PLY = 0.05


class SearchTables:
    """An eighth of the memory holds transpositions, a quarter proofs, and the remainder values."""

    def __init__(
        self,
        game: Game,
        memory: int,
        small: int = SMALL_ISLAND,
        network: weights.Network | None = None,
    ) -> None:
        self.game = game
        self._network = network or weights.evaluation_network(game)
        self._memory, self._small = memory, small
        self._values = None
        # Values tell the winner, but no margin.
        if RULE_SETS[game].is_sum_of_islands and RULE_SETS[game].is_win_or_loss:
            self._values = core.ValueStore(
                core.Game[game.name], min(memory // 8 * 5, MOST_VALUE_MEMORY), small
            )
        self._transpositions = core.TranspositionTable(memory // 8)

    @cached_property
    def solver(self) -> Solver:
        """The solver that takes over from the search."""
        return Solver(self.game, self._memory // 4, values=self._values)

    @property
    def is_full(self) -> bool:
        """Whether values have run out of room, so that new tables would serve better."""
        return self._values is not None and self._values.small < self._small

    def forget_searches(self) -> None:
        """Keep only the island values, which are the same in every game."""
        self._transpositions = core.TranspositionTable(self._memory // 8)
        self.__dict__.pop("solver", None)

    def search(
        self,
        position: Position,
        moves: Sequence[Move] | None = None,
        time: float | None = None,
        parameters: Mapping[str, int] | None = None,
    ) -> core.RootSearch:
        """A search that has looked one move ahead, at `moves` or at all."""
        first_ply = budget(time and max(time, _LEAST_SECONDS_FOR_FIRST_PLY))
        allowed = None if moves is None else [from_move(position, move) for move in moves]
        return core.search(
            to_grid(position),
            self._network,
            self._values,
            self._transpositions,
            allowed,
            first_ply,
            parameters or {},
        )
