"""Who does the jobs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from clobber.rules import Game
from clobber.solver.distributed.jobs import Job, JobResult, Question, Worker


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

    def __init__(
        self, game: Game, memory: int, threads: int, recheck: bool = False, small: int | None = None
    ) -> None:
        self._worker, self._threads = Worker(game, memory, recheck, small), threads
        self.solver = self._worker.solver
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
        return [(question, self._worker.do(job, self._threads, poll))]
