"""The jobs of a long solve, on workers."""

from collections.abc import Callable, Sequence
from functools import partial

from clobber.cluster import worker
from clobber.cluster.connection import Cluster
from clobber.solver.distributed.jobs import Job, JobResult, Question, do
from clobber.solver.distributed.sharing import Exchange, News
from clobber.solver.solver import Solver
from clobber.solver.solving import DEFAULT_MEMORY


class ClusterExecutor:
    """A worker's threads share each of its jobs, and its table lasts from one job to the next."""

    def __init__(
        self,
        cluster: Cluster[Question],
        memory: int | str | None,
        new_solver: Callable[..., Solver] = Solver,
    ) -> None:
        self._cluster, self._exchange = cluster, Exchange()
        self._do = partial(_do, new_solver, memory, self._exchange.secret)

    def workers(self) -> Sequence[str]:
        return list(self._cluster.workers())

    def start(self, job: Job, worker: str) -> None:
        news = self._exchange.news_for(worker, len(self.workers()))
        self._cluster.start(job.question, partial(self._do, job, news), worker)

    def cancel(self, question: Question) -> None:
        self._cluster.cancel(question)

    def collect(self, tick: Callable[[int], None]) -> list[tuple[Question, JobResult]]:
        ended = []
        for question, (result, sender, costly_results) in self._cluster.collect():
            self._exchange.add(sender, costly_results)
            ended.append((question, result))
        return ended


def _do(
    new_solver: Callable[..., Solver], memory: int | str | None, secret: bytes, job: Job, news: News
) -> tuple[JobResult, str, bytes]:
    game, size = job.question.position.game, worker.memory(memory, DEFAULT_MEMORY)
    # No other run has this secret.
    with worker.keeping(secret, partial(new_solver, game, size, secret=secret)) as solver:
        result = do(job, solver, worker.threads(), worker.cancellation(), news)
        return result, worker.address(), solver.take_results()
