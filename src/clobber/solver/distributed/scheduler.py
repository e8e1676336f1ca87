"""Answer questions by handing the leaves of the best-first tree to workers, as jobs.

A job is a search with a limit, so that no work is large enough to be missed after a kill, and no
worker waits for another.
"""

import math
from time import monotonic

from clobber._native import Progress, core, throttled
from clobber.rules import Move, Position
from clobber.solver.distributed.checkpoint import Checkpoint
from clobber.solver.distributed.executor import Executor
from clobber.solver.distributed.graph import JobGraph
from clobber.solver.distributed.jobs import Job, Question
from clobber.solver.null_window import NullWindowSolver

# A job's seconds are the most that a kill can cost.
_JOB_SECONDS = 120.0
# A smaller job is mostly the cost of handing it out. A larger one gains by being split, since its
# moves then get the engine's advice.
_FEWEST_JOB_NODES, _MOST_JOB_NODES = 2**18, 2**23
# Estimates are rough, so a job gets several times what it should need. A position that would need
# more is only probed, to sharpen the estimates of its moves.
_HEADROOM, _PROBES_A_JOB = 4, 64
# Workers hear of each other's results, and leave a move that has begun to look bad, only between
# jobs. So each should have at least this many.
_JOBS_A_WORKER = 8
# At a time limit, running jobs have this long to report what they have proved.
_SECONDS_TO_HAND_IN = 1.0


class Scheduler(NullWindowSolver):
    """No question is given out twice: its job either settles it or splits it into its moves."""

    def __init__(
        self,
        executor: Executor,
        checkpoint: Checkpoint | None = None,
        job_nodes: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        self._executor, self._checkpoint = executor, checkpoint
        self._job_nodes, self._progress = job_nodes, throttled(progress)
        results = checkpoint.results if checkpoint else {}
        self.graph = JobGraph(results)
        self.targets: dict[Position, int | None] = {}
        """The last that was asked of each position."""
        self.jobs, self.nodes = len(results), sum(each.nodes for each in results.values())
        """Of this run and the earlier ones."""
        self._earlier_nodes, self._began = self.nodes, monotonic()

    def _answer(
        self, position: Position, target: int | None, threads: int, budget: core.Budget
    ) -> Move | None:
        self.targets[position] = target
        root = Question.of(position, target)
        running: dict[Question, str] = {}
        try:
            while self.graph.wins(root) is None:
                self._tick(0)
                seconds = budget.seconds - budget.elapsed
                if seconds > 0:
                    self._hand_out(root, running, min(seconds, _JOB_SECONDS))
                elif not running or seconds < -_SECONDS_TO_HAND_IN:
                    raise core.Stopped
                self._take_in(root, running, budget)
        finally:
            for leaf in running:
                self._cancel(leaf)
        if not self.graph.wins(root):
            return None
        child = self.graph.winning_child(root)
        moves = position.legal_moves()
        return next(move for move in moves if Question.after(position, target, move) == child)

    def _hand_out(self, root: Question, running: dict[Question, str], seconds: float) -> None:
        workers, busy = self._executor.workers(), set(running.values())
        most = self._job_nodes or self._fitting_nodes(root, len(workers))
        for worker in workers:
            if worker not in busy:
                if (leaf := self.graph.lend(root, worker)) is None:
                    return
                fits = (self.graph.expected_nodes(leaf) or math.inf) * _HEADROOM <= most
                nodes = most if fits else max(most // _PROBES_A_JOB, 1)
                running[leaf] = worker
                self._executor.start(Job(leaf, nodes, seconds, self.graph.cost_scale), worker)

    def _fitting_nodes(self, root: Question, workers: int) -> int:
        """None is estimated above a small part of a worker's share."""
        if workers <= 1:
            return _MOST_JOB_NODES
        whole = self.nodes + (self.graph.expected_nodes(root) or 0)
        fitting = int(_HEADROOM * whole / (workers * _JOBS_A_WORKER))
        return max(_FEWEST_JOB_NODES, min(fitting, _MOST_JOB_NODES))

    def _take_in(self, root: Question, running: dict[Question, str], budget: core.Budget) -> None:
        ended = self._executor.collect(self._tick)
        for leaf, result in ended:
            if self._checkpoint:
                self._checkpoint.add(leaf, result)
            del running[leaf]
            self.graph.take_back(leaf, result)
            self.jobs, self.nodes = self.jobs + 1, self.nodes + result.nodes
            budget.charge(result.nodes)
        for leaf in [leaf for leaf in running if ended and not self.graph.matters(leaf, root)]:
            del running[leaf]
            self._cancel(leaf)

    def _cancel(self, leaf: Question) -> None:
        self._executor.cancel(leaf)
        self.graph.take_back(leaf, None)

    def _tick(self, unfinished_nodes: int) -> None:
        nodes = self.nodes - self._earlier_nodes + unfinished_nodes
        self._progress(nodes, monotonic() - self._began)
