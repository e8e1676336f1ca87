"""Self-play and fitting, on workers: networks side by side, each on one worker at a time."""

import uuid
from collections.abc import Callable, Iterator
from functools import partial

from clobber.cluster import worker
from clobber.cluster.connection import Cluster
from clobber.training.runs import Round
from clobber.training.trainer import TrainerState, TrainingRun


def train_all(
    cluster: Cluster[str], runs: list[TrainingRun], report: Callable[[str, Round], None]
) -> Iterator[str]:
    """The name of each network once it is written. Checkpoints are written in this process."""
    job_id, waiting = uuid.uuid4().hex, runs[::-1]
    places: dict[str, str] = {}

    def finish(run: TrainingRun) -> str:
        run.write_network()
        return run.name

    while waiting or places:
        free = [each for each in cluster.workers() if each not in places.values()]
        while waiting and (free or waiting[-1].is_over):
            if (run := waiting.pop()).is_over:
                yield finish(run)
            else:
                places[run.name] = place = free.pop()
                cluster.start(run.name, partial(_stretch, job_id, run), place)
        for name, (run, rounds, place) in cluster.collect():
            run.save()
            for done in rounds:
                report(name, done)
            if run.is_over:
                del places[name]
                yield finish(run)
            else:
                places[name] = place
                cluster.start(name, partial(_stretch, job_id, run), place)


def _stretch(job_id: str, run: TrainingRun) -> tuple[TrainingRun, list[Round], str]:
    """On a worker that has not done the stretch before, it goes on as from a checkpoint."""
    is_cancelled, rounds = worker.cancellation(), []
    with worker.keeping((job_id, run.name), dict[int, TrainerState]) as states:
        state = states.pop(run.done, None) or run.new_state()
        states.clear()
        for done in run.stretch(state, worker.threads()):
            rounds.append(done)
            if is_cancelled(0, 0):
                break
        else:
            states[run.done] = state
    return run, rounds, worker.address()
