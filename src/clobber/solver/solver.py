"""The native solver, with its memory, its networks and the stored tables."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from clobber import _native, weights
from clobber._limits import MAX_NODES
from clobber._native import core, to_grid, to_move
from clobber.rules import RULE_SETS, Game, Move, Position
from clobber.solver import island_table, outcome_table
from clobber.solver.advice import OpenMove, advised
from clobber.solver.distributed.sharing import News
from clobber.solver.null_window import NullWindowSolver

SMALL_ISLAND = {Game.CLOBBER: island_table.STONES, Game.CANNIBAL: 8}
"""The most stones of an island that the solver replaces by its value.

Cannibal has more moves, and so costlier values, and no stored table.
"""

# A strip breaks only into strips, so on a long one Cannibal can afford islands as large as
# Clobber's. That takes `(xoo)^31` from 12 million nodes to 0.3 million.
_LONG_STRIP = 60
# From so many stones on, Cannibal's search repays the values of islands of this size.
_LARGER_ISLANDS = ((24, 9), (28, 10), (32, 11))

MOST_VALUE_MEMORY = 2**30
"""With more, the numbers of forms might not fit an entry of the proof table."""

# The best-first tree holds only the open top of a proof, so most memory goes to the proof table.
_TREE_SHARE, _LEAST_VALUE_SHARE = 1 / 16, 3 / 16
# Below so many stones in large islands, a solve is over before the table of islands is loaded.
_STONES_FOR_THE_TABLE = 18
# The table is built only for a solve that takes this long without it, and has the time.
_NODES_WITHOUT_THE_TABLE = 100_000
_SECONDS_TO_BUILD = 20
# Of the memory that values may take, the table of outcomes gets at most this, even to be built.
_MOST_OUTCOME_SHARE = 1 / 2

_Found = TypeVar("_Found")


class _DueError(Exception):
    """A search has come to where a stored table is worth its price."""


class Solver(NullWindowSolver):
    """A solver for one game that remembers what it has proved. For one thread at a time."""

    def __init__(
        self,
        game: Game,
        memory: int,
        small: int | None = None,
        *,
        values: core.ValueStore | None = None,
        recheck: bool = False,
        secret: bytes | None = None,
    ) -> None:
        """With `values` it shares that store; else it has its own, within `memory`.

        To `recheck` it takes another path: other moves first, smaller islands, no stored table.
        Its keys are its own too, as a solver draws a new secret for them, unless it is given one
        to share results with others.
        """
        self.game, self._secret = game, secret
        self._network = partial(weights.proof_cost_network, game, perturbed=recheck)
        self._small = (SMALL_ISLAND.get(game, 0) if small is None else small) - recheck
        # The table's size is a power of two.
        needs_values = values is None and RULE_SETS[game].is_sum_of_islands
        share = int(memory * (1 - _TREE_SHARE - (_LEAST_VALUE_SHARE if needs_values else 0)))
        self._table_bytes = 1 << share.bit_length() >> 1
        self._tree_bytes = int(memory * _TREE_SHARE)
        self._wants_table = (
            game is island_table.GAME
            and values is None
            and self._small >= island_table.STONES
            and memory >= island_table.LEAST_MEMORY
        )
        rest = memory - self._table_bytes - self._tree_bytes
        self._outcome_room = int(rest * _MOST_OUTCOME_SHARE) if self._wants_table else 0
        self._tiers = [tier for tier in outcome_table.TIERS if tier.bytes <= self._outcome_room]
        """The tables of outcomes that it has not yet taken."""
        self._damaged: set[outcome_table.Tier] = set()
        rest -= sum(tier.bytes for tier in self._tiers)
        self._value_bytes = min(rest, MOST_VALUE_MEMORY)
        self.nodes = 0
        """Of its searches for a win and of its jobs, including those that were stopped."""
        self._core = self._new_core(values or self._new_values())

    @property
    def is_full(self) -> bool:
        """Whether values have run out of room, so that a new solver would serve better."""
        return self._values is not None and self._values.small < self._small

    def oracle(self, position: Position, *, margin: bool) -> core.Oracle:
        """What the writers of the position's proof ask. Several threads may share it."""
        if self._could_use_table(position):
            self._take_table(_native.budget(), builds=False)
        return self._core.oracle(self._network(margin=margin))

    def attempt(
        self,
        position: Position,
        target: int | None,
        threads: int,
        budget: core.Budget,
        news: News | None = None,
        cost_scale: float = 1.0,
    ) -> tuple[tuple[int, int] | None, list[OpenMove]]:
        """A move that reaches the target; or else the moves that still may, with estimates."""
        with suppress(core.Stopped):
            if self._could_use_table(position):
                is_due = self.nodes >= _NODES_WITHOUT_THE_TABLE
                self._take_table(budget, builds=is_due and budget.seconds >= _SECONDS_TO_BUILD)
            self._take_outcomes(budget)
        if news:
            self._core.keep_results(news.least_nodes or MAX_NODES)
            with suppress(core.Stopped, MemoryError):
                for results in news.results:
                    self._core.learn(results, budget)
        network = self._network(margin=target is not None)
        move, open_moves = self._core.attempt(to_grid(position), target, network, threads, budget)
        if open_moves and self._values and position.rules.is_win_or_loss:
            open_moves = advised(position, open_moves, cost_scale, self._values, threads, budget)
        self.nodes += budget.nodes
        return move, open_moves

    def take_results(self) -> bytes:
        """Those that the last news asked for, for solvers with the same secret."""
        return self._core.take_results()

    def win_sum(
        self, position: Position, value: core.GameGraph, threads: int, budget: core.Budget
    ) -> Move | core.GameGraph | None:
        """A winning move in the position plus a value, whose Left is the mover; or an option."""
        grid, network = to_grid(position), self._network(margin=False)
        found = self._with_table(
            position, budget, lambda part: self._core.win_sum(grid, value, network, threads, part)
        )
        return to_move(position, found) if isinstance(found, tuple) else found

    def _answer(
        self, position: Position, target: int | None, threads: int, budget: core.Budget
    ) -> Move | None:
        grid, network = to_grid(position), self._network(margin=target is not None)
        if target is None:
            cells = self._with_table(
                position, budget, lambda part: self._core.win(grid, network, threads, part)
            )
        else:
            cells = self._core.reach(grid, target, network, threads, budget)
        return to_move(position, cells) if cells else None

    def _with_table(
        self, position: Position, budget: core.Budget, search: Callable[[core.Budget], _Found]
    ) -> _Found:
        """Search, and break off to take each stored table once it is worth its price."""
        lacks_table = self._could_use_table(position) and not self._take_table(budget, builds=False)
        if lacks_table and budget.seconds >= _SECONDS_TO_BUILD:
            with suppress(_DueError):
                return self._try(search, budget, _NODES_WITHOUT_THE_TABLE)
            self._take_table(budget, builds=True)
        while (nodes := self._take_outcomes(budget)) is not None:
            with suppress(_DueError):
                return self._try(search, budget, nodes)
        return self._try(search, budget, MAX_NODES)

    def _try(
        self, search: Callable[[core.Budget], _Found], budget: core.Budget, nodes: int
    ) -> _Found:
        """Raises `_DueError` after so many nodes, and `core.Stopped` if the budget ends first."""
        is_trial = nodes < budget.nodes_left
        part = core.Budget(budget, min(nodes, budget.nodes_left))
        try:
            return search(part)
        except core.Stopped:
            if is_trial and part.nodes_left == 0:
                raise _DueError from None
            raise
        finally:
            budget.charge(part.nodes)
            self.nodes += part.nodes

    def _take_outcomes(self, budget: core.Budget) -> int | None:
        """Take the tables of outcomes that are due, and tell in how many nodes the next one is.

        The time that it takes is not counted.
        """
        while self._tiers and not self._wants_table:
            tier, began = self._tiers[0], budget.elapsed
            unlimited = core.Budget(budget, MAX_NODES)
            is_stored = outcome_table.is_stored(tier.stones) and tier not in self._damaged
            can_build = (
                tier.bytes_to_build <= self._outcome_room
                and budget.seconds >= tier.seconds_to_build
            )
            if not (is_stored or can_build):
                break
            due = tier.nodes_to_load if is_stored else tier.nodes_to_build
            if self.nodes < due:
                return due - self.nodes
            table: core.OutcomeTable | None
            if not is_stored:
                # A build that the clock stops is not begun again.
                del self._tiers[0]
                table = outcome_table.build(tier.stones, unlimited)
            elif table := outcome_table.stored(tier.stones, tier.bytes, unlimited):
                del self._tiers[0]
            else:
                self._damaged.add(tier)
                continue
            with suppress(MemoryError):
                self._core.use(table)
            budget.rewind(began)
        return None

    def _could_use_table(self, position: Position) -> bool:
        return self._wants_table and stones_in_large_islands(position) >= _STONES_FOR_THE_TABLE

    def _take_table(self, budget: core.Budget, *, builds: bool) -> bool:
        """Whether there is one. The time that it takes is not counted."""
        began = budget.elapsed
        table = island_table.stored()
        if table is None and builds:
            table = island_table.build(core.Budget(budget, MAX_NODES))
        if table is not None:
            try:
                self._wants_table, self._core = False, self._new_core(self._new_values(table))
            except ValueError:
                island_table.discard()
            budget.rewind(began)
        return not self._wants_table

    def _new_values(self, table: bytes | None = None) -> core.ValueStore | None:
        if not RULE_SETS[self.game].is_sum_of_islands:
            return None
        return core.ValueStore(core.Game[self.game.name], self._value_bytes, self._small, table)

    def _new_core(self, values: core.ValueStore | None) -> core.Solver:
        self._values = values
        game, secret = core.Game[self.game.name], self._secret or os.urandom(core.SECRET_BYTES)
        return core.Solver(game, self._table_bytes, self._tree_bytes, values, secret)


def small_island_for(position: Position) -> int | None:
    """The `small` that suits the position, where that is not its game's own."""
    if not 0 < SMALL_ISLAND.get(position.game, 0) < island_table.STONES:
        return None
    if min(position.files, position.ranks) == 1 and len(position.cells) > _LONG_STRIP:
        return island_table.STONES
    stones = stones_in_large_islands(position)
    return max((small for least, small in _LARGER_ISLANDS if stones >= least), default=None)


def stones_in_large_islands(position: Position) -> int:
    """The stones that the solver has to search, as no value stands for them."""
    small = SMALL_ISLAND.get(position.game, 0)
    return sum(len(island) for island in position.islands() if len(island) > small)
