"""Count the sequences of moves from a position."""

from dataclasses import dataclass

from clobber._board import Board, as_position
from clobber._limits import check_whole, thread_count
from clobber._native import Progress, budget, core, to_grid, to_move
from clobber.rules import MAX_PLIES, Move, Position


@dataclass(frozen=True)
class Count:
    """The sequences of some number of moves. A pass in San Jego is a move."""

    paths: int | None
    """None if the time ran out."""
    by_move: dict[Move, int]
    seconds: float


def count_paths(
    position: Position,
    depth: int,
    *,
    time: float | None = None,
    threads: int | None = 1,
    progress: Progress | None = None,
) -> Count:
    """Count within limits."""
    clock, threads = budget(time, progress=progress), thread_count(threads)
    if check_whole("depth", depth, 0, MAX_PLIES) == 0:
        return Count(1, {}, clock.elapsed)
    try:
        counts = core.divide(to_grid(position), depth, threads, clock)
    except core.Stopped:
        return Count(None, {}, clock.elapsed)
    seconds = clock.elapsed
    by_move = {to_move(position, cells): paths for cells, paths in sorted(counts)}
    return Count(sum(by_move.values()), by_move, seconds)


def divide(
    board: Board | Position | str, depth: int, *, progress: Progress | None = None
) -> dict[Move, int]:
    """For each legal move, the sequences of `depth` moves that begin with it."""
    return count_paths(as_position(board), depth, progress=progress).by_move


def perft(board: Board | Position | str, depth: int) -> int:
    """The sequences of exactly `depth` moves.

    >>> perft("5x6", 2)
    2116
    """
    return count_paths(as_position(board), depth).paths or 0
