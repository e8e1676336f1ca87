"""The census, on workers."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from clobber.cluster import worker
from clobber.cluster.connection import Cluster
from clobber.values.game_value import Value
from clobber.values.jobs import DEFAULT_MEMORY, Job
from clobber.values.survey import CensusEntry, Piece, Survey

_COLOURINGS_A_TASK = 2**15


class ClusterWalker:
    """The entries come in the order of a census in one process.

    No worker sees all the islands, so it is decided here whether a value is new.
    """

    def __init__(
        self, cluster: Cluster[int], survey: Survey, job: Job, memory: int | str | None
    ) -> None:
        self._cluster, self._survey, self._job, self._memory = cluster, survey, job, memory
        self._fewest_stones: dict[Value, int] = {}

    def __call__(self, pieces: Iterable[Piece]) -> Iterator[CensusEntry]:
        survey = replace(self._survey, new=False)
        calls = (partial(_walk, survey, batch, self._memory) for batch in _batches(pieces))
        for entries, nodes in self._cluster.in_order(calls, self._job.check):
            self._job.budget.charge(nodes)
            yield from filter(self._is_wanted, entries)

    def _is_wanted(self, entry: CensusEntry) -> bool:
        if not (self._survey.new or self._survey.distinct):
            return True
        if entry.value not in self._fewest_stones:
            self._fewest_stones |= dict.fromkeys((entry.value, -entry.value), entry.stones)
            return True
        return not self._survey.distinct and self._fewest_stones[entry.value] == entry.stones


def _batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    batch, colourings = [], 0
    for piece in pieces:
        batch.append(piece)
        colourings += len(piece.colourings)
        if colourings >= _COLOURINGS_A_TASK:
            yield batch
            batch, colourings = [], 0
    if batch:
        yield batch


def _walk(
    survey: Survey, pieces: list[Piece], memory: int | str | None
) -> tuple[list[CensusEntry], int]:
    # The values stay in the process's shared store; `keeping` only frees a solver's tables.
    with worker.keeping("census", object):
        job = Job(memory=worker.memory(memory, DEFAULT_MEMORY), threads=worker.threads())
        with job.running():
            walker = survey.walker(job)
            return list(walker(pieces)) if walker else [], job.budget.nodes
