"""One search at full strength: iterative deepening, with a try for a proof after each depth.

Alpha-beta reduces moves and trusts short keys, so only the solver may call a result proved. It gets
a share of the nodes once the position looks within its reach, and goes on where it left off.
"""

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from clobber import _native
from clobber._limits import MAX_NODES
from clobber._native import core, to_move
from clobber.engine import book
from clobber.engine.analysis import Analysis, estimated, proved
from clobber.engine.tables import SearchTables
from clobber.rules import Move, Position
from clobber.solver import Bounds
from clobber.solver.solver import SMALL_ISLAND, stones_in_large_islands

# Starting threads costs more than a shallower search does.
_FIRST_DEPTH_WITH_THREADS = 4
_LEAST_NODES_TO_SHARE = 8000
# A low guess, for a slow machine.
_SOLVER_NODES_A_SECOND = 300_000
# After each depth the solver gets half as many nodes as were spent so far, and enough to start.
_SOLVER_NODE_SHARE, _LEAST_SOLVER_NODES = 0.5, 64
# When a deeper search has nothing to add, it gets far more: only a proof is left to find.
_LAST_TRY_FACTOR, _LEAST_LAST_TRY_NODES = 100, 100_000
# Of the time left. The remainder is the search's, in case the proof fails.
_TIME_SHARE_AT_ONCE, _TIME_SHARE_A_TRY = 0.8, 0.5


class _Reach(NamedTuple):
    """Each stone that stays on the solver's board about doubles its work.

    A position with as many stones as the logarithm of the nodes, and `sure` more, is nearly always
    proved; with `likely` more, often.
    """

    sure: int
    likely: int


# A margin or a score takes several proofs, in which no value stands in for an island.
_REACH_OF_A_WINNER, _REACH_OF_A_SCORE = _Reach(9, 16), _Reach(0, 7)


@dataclass(frozen=True)
class Limits:
    """When to stop searching; None is no limit."""

    time: float | None
    nodes: int | None
    depth: int | None
    stop: threading.Event | None


class Search:
    """The search and the proof of one position that is not over."""

    def __init__(
        self,
        position: Position,
        limits: Limits,
        *,
        lines: int,
        moves: Sequence[Move] | None,
        threads: int,
        tables: SearchTables,
    ) -> None:
        self._budget = _native.budget(limits.time, limits.nodes, stop=limits.stop)
        self._position, self._limits = position, limits
        self._lines, self._threads, self._tables = lines, threads, tables
        self._reach = _REACH_OF_A_WINNER if position.rules.is_win_or_loss else _REACH_OF_A_SCORE
        self._root = tables.search(position, moves, limits.time)
        self._islands = self._root.island_sizes()
        small = SMALL_ISLAND.get(position.game, 0)
        self._hard_stones = sum(size for size in self._islands if size > small)
        # The solver chooses among all moves, so it has nothing to say of some of them.
        self._may_prove = moves is None
        self._bounds: Bounds | None = None
        self._depth = 1
        if self._may_prove and (move := book.winning_move(position)):
            self._bounds = Bounds(1, 1, move)

    def deepen(self) -> Iterator[None]:
        """Search until a limit or a proof, pausing whenever there is more to say."""
        longest_game = sum(self._islands) * (2 if self._position.rules.has_passes else 1)
        deepest = min(self._limits.depth or core.MAX_DEPTH, core.MAX_DEPTH)
        self._prove_at_once()
        while True:
            searched_out = (
                self._depth >= core.ITERATIONS_A_MOVE * longest_game or self._search_is_sure()
            )
            self._try_to_prove(is_last_try=searched_out)
            yield
            if searched_out or self._depth >= deepest or self._proof_is_enough():
                return
            threads = self._threads_at(self._depth + 1)
            if self._is_spent() or not self._root.deepen(
                self._depth + 1, self._lines, threads, self._budget
            ):
                return
            self._depth += 1

    def analysis(self) -> Analysis:
        """All that is known so far."""
        position = self._position
        found = [
            estimated(position.rules, score, tuple(to_move(position, cells) for cells in line))
            for score, line in self._root.best(self._lines)
        ]
        if self._bounds and self._bounds.sign is not None:
            found = self._with_proof(found, self._bounds.sign)[: self._lines]
        return replace(
            found[0],
            depth=self._depth,
            nodes=self._budget.nodes,
            seconds=self._budget.elapsed,
            alternatives=tuple(found[1:]),
        )

    def _with_proof(self, found: list[Analysis], sign: int) -> list[Analysis]:
        move = self._bounds.move if self._bounds and (sign >= 0 or self._bounds.exact) else None
        if move is None:
            # Every move loses, so the search's is as good as any, and the hardest to refute.
            return [proved(sign, each.line) for each in found]
        line = next((each.line for each in found if each.move == move), (move,))
        return [proved(sign, line), *(each for each in found if each.move != move)]

    def _proof_is_enough(self) -> bool:
        has_move = self._bounds is not None and self._bounds.exact and self._bounds.move is not None
        return has_move and self._lines == 1

    def _search_is_sure(self) -> bool:
        # A deeper search may still better a margin or a score.
        scores = (score for score, _line in self._root.best(self._lines))
        return self._position.rules.is_win_or_loss and all(abs(s) >= core.WIN for s in scores)

    def _threads_at(self, depth: int) -> int:
        return self._threads if depth >= _FIRST_DEPTH_WITH_THREADS else 1

    def _is_spent(self) -> bool:
        """The budget itself learns of `stop` only at its next poll, and only within a call."""
        limits = self._limits
        return (
            (limits.stop is not None and limits.stop.is_set())
            or self._budget.elapsed >= (limits.time or math.inf)
            or self._budget.nodes >= (limits.nodes or math.inf)
        )

    def _prove_at_once(self) -> None:
        """Where the time should be enough for a proof, no estimate is needed."""
        limits = self._limits
        if limits.time is None or limits.depth is not None:
            return
        if self._is_within_reach(limits.time * _SOLVER_NODES_A_SECOND, self._reach.sure):
            self._prove(MAX_NODES, time_share=_TIME_SHARE_AT_ONCE, threads=self._threads)

    def _try_to_prove(self, is_last_try: bool) -> None:
        """Give the solver a share of the nodes so far. It goes on where it left off."""
        nodes = _LEAST_SOLVER_NODES + int(self._budget.nodes * _SOLVER_NODE_SHARE)
        if is_last_try:
            nodes = max(_LAST_TRY_FACTOR * nodes, _LEAST_LAST_TRY_NODES)
        elif not self._is_within_reach(nodes, self._reach.likely):
            return
        self._prove(
            nodes,
            time_share=_TIME_SHARE_A_TRY,
            threads=self._threads if nodes >= _LEAST_NODES_TO_SHARE else 1,
        )

    def _prove(self, nodes: int, *, time_share: float, threads: int) -> None:
        if not self._may_prove or (self._bounds and self._bounds.exact) or self._is_spent():
            return
        limits = self._limits
        if limits.nodes:
            nodes = min(nodes, limits.nodes - self._budget.nodes)
        seconds = limits.time and max(1e-6, (limits.time - self._budget.elapsed) * time_share)
        budget = _native.budget(seconds, nodes, stop=limits.stop)
        for bounds in self._tables.solver.narrow(self._position, threads, budget):
            if not self._bounds or _width(bounds) < _width(self._bounds):
                self._bounds = bounds
        self._budget.charge(budget.nodes)

    def _is_within_reach(self, nodes: float, reach: int) -> bool:
        return self._hard_stones <= math.log2(nodes) + reach


def is_provable(position: Position, seconds: float) -> bool:
    """Whether only a winner is asked for, and the solver nearly always proves it in that time."""
    reach = math.log2(seconds * _SOLVER_NODES_A_SECOND) + _REACH_OF_A_WINNER.sure
    return position.rules.is_win_or_loss and stones_in_large_islands(position) <= reach


def _width(bounds: Bounds) -> int:
    return bounds.most - bounds.least
