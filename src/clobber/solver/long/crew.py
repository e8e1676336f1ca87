"""Who does the jobs."""

from collections.abc import Callable, Sequence
from typing import Protocol

from clobber.rules import Game
from clobber.solver.long.jobs import Bench, Finding, Job, Question


class Crew(Protocol):
    """Named workers, each of which is given one job at a time."""

    def workers(self) -> Sequence[str]:
        """Those that are there now."""

    def start(self, job: Job, worker: str) -> None:
        """Hand a job out. Another worker may end up doing it."""

    def cancel(self, question: Question) -> None:
        """Its finding will not be collected."""

    def collect(self, tick: Callable[[int], None]) -> list[tuple[Question, Finding]]:
        """Wait a while for findings. `tick` may be told the nodes of unfinished jobs meanwhile."""


class ThisProcess:
    """One worker, whose threads share each job and one table."""

    def __init__(self, game: Game, memory: int, threads: int, recheck: bool = False) -> None:
        self._bench, self._threads = Bench(game, memory, recheck), threads
        self._jobs: dict[Question, Job] = {}

    def workers(self) -> Sequence[str]:
        return ("here",)

    def start(self, job: Job, worker: str) -> None:
        self._jobs[job.question] = job

    def cancel(self, question: Question) -> None:
        self._jobs.pop(question, None)

    def collect(self, tick: Callable[[int], None]) -> list[tuple[Question, Finding]]:
        def poll(nodes: int, _seconds: float) -> bool:
            tick(nodes)
            return False

        question, job = self._jobs.popitem()
        return [(question, self._bench.do(job, self._threads, poll))]
