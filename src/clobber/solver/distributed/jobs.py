"""A job: a yes-or-no question and an allowance. It ends in a proof, or in the moves still open."""

from collections.abc import Callable
from typing import NamedTuple

from clobber._native import core, to_move
from clobber.rules import Move, Position
from clobber.rules.symmetry import least_image
from clobber.solver.advice import OpenMove
from clobber.solver.distributed.sharing import News
from clobber.solver.solver import Solver


class Question(NamedTuple):
    """Whether the mover reaches `target`, or with none moves last.

    Positions that differ by a turn or a mirror of the board, or by swapping colours and mover,
    give the same question.
    """

    position: Position
    """White is to move."""
    target: int | None

    @classmethod
    def of(cls, position: Position, target: int | None) -> "Question":
        """The question that stands for this one."""
        least = least_image(position.with_white_to_move(), (position.files, position.ranks))
        return cls(Position(position.game, position.files, position.ranks, least), target)

    @classmethod
    def after(cls, position: Position, target: int | None, move: Move) -> "Question":
        """The move reaches the target exactly if the answer to this is no."""
        return cls.of(position.play(move), None if target is None else 1 - target)

    def then(self, source: int, destination: int) -> "Question":
        """`after`, for a move of the core in this question's own position."""
        return self.after(*self, to_move(self.position, (source, destination)))


class Job(NamedTuple):
    """The search stops at either limit."""

    question: Question
    nodes: int
    seconds: float
    cost_scale: float = 1.0
    """What the costs that the network predicts should be multiplied by."""


class JobResult(NamedTuple):
    """With neither a winning move nor an open one, the answer is no."""

    winning_move: tuple[int, int] | None
    open_moves: list[OpenMove]
    """If any move succeeds, one of these does."""
    nodes: int
    seconds: float


def do(
    job: Job,
    solver: Solver,
    threads: int,
    poll: Callable[[int, float], bool],
    news: News | None = None,
) -> JobResult:
    """`poll` is told the nodes and seconds so far, and ends the job by returning True."""
    budget = core.Budget(job.seconds, job.nodes, poll)
    move, open_moves = solver.attempt(*job.question, threads, budget, news, job.cost_scale)
    return JobResult(move, open_moves, budget.nodes, round(budget.elapsed, 6))
