"""One think at full strength: deepen the search, and let the solver try after each depth."""

import math
import threading
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from clobber import _native
from clobber._native import core, to_move
from clobber.engine.analysis import Analysis, estimated, proved
from clobber.engine.tables import Tables
from clobber.rules import Game, Move, Position
from clobber.solver import Bounds
from clobber.solver.prover import SMALL_ISLAND

# Starting threads costs more than a shallower search does.
_FIRST_DEPTH_WITH_THREADS = 4
_SEARCH_NODES_A_SOLVER_NODE = 3


@dataclass(frozen=True)
class Limits:
    """When to stop thinking; None is no limit."""

    time: float | None
    nodes: int | None
    depth: int | None
    stop: threading.Event | None


class Thought:
    """The search and the proof of one position that is not over."""

    def __init__(
        self,
        position: Position,
        limits: Limits,
        *,
        lines: int,
        moves: Sequence[Move] | None,
        threads: int,
        tables: Tables,
    ) -> None:
        self._budget = _native.budget(limits.time, limits.nodes, stop=limits.stop)
        self._position, self._limits = position, limits
        self._lines, self._threads, self._tables = lines, threads, tables
        self._search = tables.search(position, moves, limits.time)
        self._islands = self._search.island_sizes()
        # The solver chooses among all moves, so it has nothing to say of some of them.
        self._may_prove = moves is None
        self._bounds: Bounds | None = None
        self._depth = 1

    def deepen(self) -> Iterator[None]:
        """Think until a limit or a proof, pausing whenever there is more to say."""
        longest_game = sum(self._islands) * (2 if self._position.game.has_towers else 1)
        deepest = min(self._limits.depth or core.MAX_DEPTH, core.MAX_DEPTH)
        while True:
            # Reductions shorten lines, so go well past the longest game before giving up.
            searched_out = self._depth >= 3 * longest_game or self._search_is_sure()
            self._try_to_prove(wholeheartedly=searched_out)
            yield
            if searched_out or self._depth >= deepest or self._proof_is_enough():
                return
            threads = self._threads_at(self._depth + 1)
            if self._is_spent() or not self._search.deepen(
                self._depth + 1, self._lines, threads, self._budget
            ):
                return
            self._depth += 1

    def analysis(self) -> Analysis:
        """All that is known so far."""
        position = self._position
        found = [
            estimated(position.game, score, tuple(to_move(position, cells) for cells in line))
            for score, line in self._search.best(self._lines)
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
        # In the other games, a deeper search may still better the margin or the score.
        scores = (score for score, _line in self._search.best(self._lines))
        return self._position.game is Game.CLOBBER and all(abs(s) >= core.WIN for s in scores)

    def _threads_at(self, depth: int) -> int:
        return self._threads if depth >= _FIRST_DEPTH_WITH_THREADS else 1

    def _is_spent(self) -> bool:
        limits = self._limits
        return (
            (limits.stop is not None and limits.stop.is_set())
            or self._budget.elapsed >= (limits.time or math.inf)
            or self._budget.nodes >= (limits.nodes or math.inf)
        )

    def _try_to_prove(self, wholeheartedly: bool) -> None:
        """Give the solver a share of the nodes so far. It goes on where it left off."""
        if not self._may_prove or (self._bounds and self._bounds.exact) or self._is_spent():
            return
        share = 64 + self._budget.nodes // _SEARCH_NODES_A_SOLVER_NODE
        if wholeheartedly:
            share = max(100 * share, 100_000)
        elif not self._is_within_reach(share):
            return
        limits = self._limits
        if limits.nodes:
            share = min(share, limits.nodes - self._budget.nodes)
        seconds = limits.time and max(1e-6, (limits.time - self._budget.elapsed) / 2)
        budget = _native.budget(seconds, share, stop=limits.stop)
        threads = self._threads_at(self._depth)
        for bounds in self._tables.prover.narrow(self._position, threads, budget):
            if not self._bounds or _width(bounds) < _width(self._bounds):
                self._bounds = bounds
        self._budget.charge(budget.nodes)

    def _is_within_reach(self, nodes: int) -> bool:
        """Each stone that stays on the solver's board about doubles its work."""
        small = SMALL_ISLAND.get(self._position.game, 0)
        stones = sum(size for size in self._islands if size > small)
        return stones <= math.log2(nodes) + (15 if self._position.game is Game.CLOBBER else 7)


def _width(bounds: Bounds) -> int:
    return bounds.most - bounds.least
