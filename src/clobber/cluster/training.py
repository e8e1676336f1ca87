"""Self-play and fitting, on workers: networks side by side, each on one worker at a time."""

import uuid
from collections.abc import Callable, Iterator
from functools import partial

from clobber.cluster import worker
from clobber.cluster.connection import Cluster
from clobber.training.trainer import Course, Desk, Round


def train_all(
    cluster: Cluster[str], courses: list[Course], report: Callable[[str, Round], None]
) -> Iterator[str]:
    """The name of each network once it is written. Checkpoints are written in this process."""
    run, waiting = uuid.uuid4().hex, courses[::-1]
    places: dict[str, str] = {}

    def finish(course: Course) -> str:
        course.write_network()
        return course.name

    while waiting or places:
        free = [each for each in cluster.workers() if each not in places.values()]
        while waiting and (free or waiting[-1].is_over):
            if (course := waiting.pop()).is_over:
                yield finish(course)
            else:
                places[course.name] = place = free.pop()
                cluster.start(course.name, partial(_stretch, run, course), place)
        for name, (course, rounds, place) in cluster.collect():
            course.save()
            for done in rounds:
                report(name, done)
            if course.is_over:
                del places[name]
                yield finish(course)
            else:
                places[name] = place
                cluster.start(name, partial(_stretch, run, course), place)


def _stretch(run: str, course: Course) -> tuple[Course, list[Round], str]:
    """On a worker that has not done the stretch before, it goes on as from a checkpoint."""
    is_cancelled, rounds = worker.cancellation(), []
    with worker.keeping((run, course.name), dict[int, Desk]) as desks:
        desk = desks.pop(course.done, None) or course.new_desk()
        desks.clear()
        for done in course.stretch(desk, worker.threads()):
            rounds.append(done)
            if is_cancelled(0, 0):
                break
        else:
            desks[course.done] = desk
    return course, rounds, worker.address()
