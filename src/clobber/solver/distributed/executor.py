"""Who does the jobs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from clobber.solver.distributed.jobs import Job, JobResult, Question, do
from clobber.solver.solver import Solver


class Executor(Protocol):
    """Named workers, each of which is given one job at a time."""

    def workers(self) -> Sequence[str]:
        """Those that are there now."""

    def start(self, job: Job, worker: str) -> None:
        """Hand a job out. Another worker may end up doing it."""

    def cancel(self, question: Question) -> None:
        """Its result will not be collected."""

    def collect(self, tick: Callable[[int], None]) -> list[tuple[Question, JobResult]]:
        """Wait a while for results. `tick` may be told the nodes of unfinished jobs meanwhile."""


class LocalExecutor:
    """One worker, whose threads share each job and one table."""

    def __init__(self, solver: Solver, threads: int) -> None:
        self._solver, self._threads = solver, threads
        self._jobs: dict[Question, Job] = {}

    def workers(self) -> Sequence[str]:
        return ("here",)

    def start(self, job: Job, worker: str) -> None:
        self._jobs[job.question] = job

    def cancel(self, question: Question) -> None:
        self._jobs.pop(question, None)

    def collect(self, tick: Callable[[int], None]) -> list[tuple[Question, JobResult]]:
        def poll(nodes: int, _seconds: float) -> bool:
            tick(nodes)
            return False

        question, job = self._jobs.popitem()
        return [(question, do(job, self._solver, self._threads, poll))]
