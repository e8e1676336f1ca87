"""Pass each worker's costly results on to the others, with their next jobs."""

import os
from collections import deque
from typing import NamedTuple

from clobber._native import core

# A result goes to every worker, so with more of them only costlier ones are worth sending.
_LEAST_NODES_A_WORKER = 2
# A worker that joins late, or has had a long job, gets the latest results only.
_MOST_BYTES = 2**25


class News(NamedTuple):
    """What a worker is told with a job."""

    results: list[bytes]
    least_nodes: int | None
    """Of the results that it should send back. None if nobody needs any."""


class Exchange:
    """Results are only ever a help, so any may be lost or come twice."""

    def __init__(self) -> None:
        self.secret = os.urandom(core.SECRET_BYTES)
        """For the keys of all workers of this run."""
        self._recent: deque[tuple[int, str, bytes]] = deque()
        self._count = self._bytes = 0
        self._told: dict[str, int] = {}

    def add(self, worker: str, results: bytes) -> None:
        """Take in what a worker sent back."""
        self._recent.append((self._count, worker, results))
        self._count, self._bytes = self._count + 1, self._bytes + len(results)
        while self._bytes > _MOST_BYTES:
            self._bytes -= len(self._recent.popleft()[2])

    def news_for(self, worker: str, workers: int) -> News:
        """What the others have sent since this worker was last told."""
        first, self._told[worker] = self._told.get(worker, 0), self._count
        results = []
        for number, sender, each in reversed(self._recent):
            if number < first:
                break
            if sender != worker:
                results.append(each)
        return News(results, _LEAST_NODES_A_WORKER * workers if workers > 1 else None)
