"""Solve a position within limits."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass, replace

from clobber import _machine, _native
from clobber._board import Board, as_position
from clobber._errors import ClobberError
from clobber._limits import memory_bytes, thread_count
from clobber._native import Progress, core
from clobber._pickling import exported_by
from clobber.locale import _
from clobber.notation.sums import position_or_sum
from clobber.rules import WHITE, Color, Game, Move, Position
from clobber.rules.basics import Choice
from clobber.solver.nimbers import NimberSolver
from clobber.solver.null_window import Bounds, NullWindowSolver
from clobber.solver.solver import Solver, small_island_for

DEFAULT_MEMORY = 4 * 2**30

# With so few stones, a solve is over in the time that asking for the machine's size would take.
# It touches a few megabytes of these tables, which are large enough not to change its nodes.
_FEW_STONES, _SMALL_SOLVE = 17, 256 * 2**20


@exported_by("clobber")
class Winner(Choice):
    """Who wins with best play. It equals its name, and so the `Color` of that name."""

    WHITE = "white"
    BLACK = "black"
    DRAW = "draw"
    UNKNOWN = "unknown"


@exported_by("clobber")
@dataclass(frozen=True)
class Solution:
    """What is proved of a position. Whatever a limit left open is `"unknown"` or None."""

    winner: Winner
    move: Move | None
    """A move that keeps the result; None if the mover loses or the game is over."""
    nodes: int
    """The positions whose moves were generated."""
    seconds: float
    score: int | None = None
    """San Jego: White's tallest tower minus Black's."""
    margin: int | None = None
    """Cannibal, when asked for: the moves that the winner has to spare."""


def solve(
    board: Board | Position | str,
    *,
    game: Game | str | None = None,
    to_move: Color | str | None = None,
    format: str | None = None,
    size: str | None = None,
    margin: bool = False,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
) -> Solution:
    """Prove who wins with best play.

    >>> solve("4x3").winner
    'black'

    Text may also be a sum of boards and values, such as `4x7 + v*`, which gives a `SumSolution`.

    `time` is in seconds, and `memory` in bytes or a size such as `"512M"`. `progress` is called
    now and then with the nodes and seconds so far. Setting `stop` ends the search as a limit does.
    """
    notation = {"game": game, "to_move": to_move, "format": format, "size": size}
    position = (
        position_or_sum(board, notation)
        if isinstance(board, str)
        else as_position(board, game, to_move)
    )
    if isinstance(position, str):
        from clobber.solver import sums  # Values are slow to load, and most solves need none.

        if margin:
            raise ClobberError(_("{option} is for one board, not a sum").format(option="margin"))
        return sums.solve_sum(
            position, notation, sums.SumSolver(time, memory, threads), progress, stop
        )
    solutions = solve_for(
        position,
        (position.turn,),
        margin=margin,
        time=time,
        memory=memory,
        threads=threads,
        progress=progress,
        stop=stop,
    )
    return solutions[position.turn]


def solve_for(
    position: Position,
    movers: Iterable[Color],
    *,
    margin: bool,
    time: float | None,
    memory: int | str | None,
    threads: int | None,
    progress: Progress | None,
    stop: threading.Event | None = None,
    solver: NullWindowSolver | None = None,
) -> dict[Color, Solution]:
    """With each of `movers` moving first. They share the limits and one table."""
    check_margin(position, margin)
    if solver is None:
        is_small = sum(map(bool, position.cells)) <= _FEW_STONES and position.rules.is_all_small
        is_ample = is_small and memory is None and not _machine.has_address_limit()
        size = _SMALL_SOLVE if is_ample else memory_bytes(memory, DEFAULT_MEMORY)
        solver = new_solver(position, size)
    budget = _native.budget(time, progress=progress, stop=stop)
    return {
        mover: _solve(solver, replace(position, turn=mover), margin, threads, budget)
        for mover in movers
    }


def new_solver(position: Position, memory: int) -> NullWindowSolver:
    """The solver for the position's game."""
    if position.rules.is_impartial:
        return NimberSolver(position.game, memory)
    return Solver(position.game, memory, small_island_for(position))


class SolverCache:
    """Keeps a solver for a series of positions, so that each uses what is already proved."""

    def __init__(self, memory: int) -> None:
        self._memory = memory
        self._kept: dict[tuple[Game, int | None], NullWindowSolver] = {}

    def solver_for(self, position: Position) -> NullWindowSolver:
        """The last one, unless that is of another kind or has no room left for values."""
        kind = position.game, small_island_for(position)
        solver = self._kept.get(kind)
        if solver is None or (isinstance(solver, Solver) and solver.is_full):
            del solver
            self.clear()
            solver = self._kept[kind] = new_solver(position, self._memory)
        return solver

    def clear(self) -> None:
        """Give its memory back."""
        self._kept.clear()


def check_margin(position: Position, margin: bool) -> None:
    """Refuse to look for a margin in a game that has none."""
    if margin and not position.rules.has_margin:
        raise ClobberError(
            _("only Cannibal Clobber has a margin; {game} has none").format(game=position.game)
        )


def outcome_class(white_first: Solution, black_first: Solution) -> str:
    """`L`, `R`, `N` or `P`, else `unknown`."""
    classes = {
        (Winner.BLACK, Winner.BLACK): "L",
        (Winner.WHITE, Winner.WHITE): "R",
        (Winner.WHITE, Winner.BLACK): "N",
        (Winner.BLACK, Winner.WHITE): "P",
    }
    return classes.get((white_first.winner, black_first.winner), Winner.UNKNOWN.value)


def _solve(
    solver: NullWindowSolver,
    position: Position,
    margin: bool,
    threads: int | None,
    budget: core.Budget,
) -> Solution:
    nodes, seconds = budget.nodes, budget.elapsed
    bounds = Bounds(-1, 1)
    for bounds in solver.narrow(position, thread_count(threads), budget):  # noqa: B007
        if not (margin or position.rules.has_score):
            break
    return as_solution(position, bounds, margin, budget.nodes - nodes, budget.elapsed - seconds)


def as_solution(
    position: Position, bounds: Bounds, margin: bool, nodes: int, seconds: float
) -> Solution:
    """What the bounds on the mover's result say."""
    winners = {1: position.turn, -1: position.turn.opponent, 0: Winner.DRAW, None: Winner.UNKNOWN}
    score = bounds.least if position.turn is WHITE else -bounds.least
    return Solution(
        winner=Winner(winners[bounds.sign].value),
        move=bounds.move if bounds.sign in (0, 1) else None,
        nodes=nodes,
        seconds=seconds,
        score=score if bounds.exact and position.rules.has_score else None,
        margin=abs(bounds.least) - 1 if bounds.exact and margin else None,
    )
