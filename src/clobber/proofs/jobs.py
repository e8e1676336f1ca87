"""A job of writing: walk the strategy from the root until a part is full, and hand the part in."""

import hashlib
import math
import queue
import threading
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from clobber._native import core
from clobber.proofs import container
from clobber.proofs.statement import Statement, holder_cells

# A block is what play from a proof has to unpack for one look-up.
_CLAIMS_PER_BLOCK = 8192
# A known claim takes about half of this. The rest is for new ones, and tables that double.
_BYTES_PER_CLAIM = 100
# With room for fewer of the claims, a writer would mostly make the others again.
_LEAST_SHARE = 1 / 64
_WAIT_SECONDS = 0.05

Line = tuple[int, list[int]]
"""Where a walk stopped: the number of a root, and the places of the moves from it."""


class Record(NamedTuple):
    """Of a finished part. Parts are known by the SHA-256 of their frames until they are joined."""

    digest: str
    claims: int
    blocks: int
    uses: list[str]
    line: Line | None
    """None if the part ends the proof."""


class Job(NamedTuple):
    """Jobs that run side by side differ in the `order` in which they take the opponent's moves."""

    statement: Statement
    small: int
    order: int
    most_claims: int
    records: list[Record]
    parts: Mapping[str, Path | bytes]
    """At least those that the worker is thought not to know."""


class JobResult(NamedTuple):
    """With no record, the worker has lost its claims, and needs all the parts in its next job."""

    record: Record | None
    frames: bytes = b""
    nodes: int = 0
    is_too_large: bool = False
    """Whether the job does not fit even a writer that starts afresh."""


class Worker:
    """One writer, whose claims last from each job to the next while there is room."""

    def __init__(self, oracle: core.Oracle, memory: int) -> None:
        self._oracle, self._memory = oracle, memory
        self._writer: core.ProofWriter | None = None
        self._known: list[str] = []
        # The writer keeps its budget, so a job's poll is looked up here.
        self._polls: list[Callable[[int, float], bool]] = []
        polls = self._polls
        self._budget = core.Budget(None, None, lambda nodes, seconds: polls[0](nodes, seconds))

    def do(self, job: Job, poll: Callable[[int, float], bool]) -> JobResult:
        """`poll` is told this worker's nodes and seconds, and ends the job by returning True."""
        self._polls[:] = [poll]
        # A part of its own may have been lost on the way, and nothing may rest on that.
        if not {record.digest for record in job.records}.issuperset(self._known):
            self._writer = None
        # It is put back only if the job ends well.
        writer, self._writer, is_fresh = self._writer, None, self._writer is None
        if writer is None:
            writer, self._known = self._new_writer(job), []
        unknown = [record for record in job.records if record.digest not in self._known]
        if any(record.digest not in job.parts for record in unknown):
            return JobResult(None)
        try:
            self._learn(writer, job, unknown)
            result = self._write(writer, job)
        except MemoryError:
            return JobResult(None, is_too_large=is_fresh)
        except core.Stopped:
            return JobResult(None)
        self._writer = writer
        return result

    def _new_writer(self, job: Job) -> core.ProofWriter:
        game, has_score = job.statement.position.game, job.statement.has_score
        rules = core.Game[game.name], game.value, has_score, job.small
        return core.ProofWriter(*rules, self._oracle, self._memory, self._budget)

    def _learn(self, writer: core.ProofWriter, job: Job, unknown: list[Record]) -> None:
        claims = sum(record.claims for record in job.records)
        share = min(1, self._memory / _BYTES_PER_CLAIM / max(claims, 1))
        if share < _LEAST_SHARE:
            raise MemoryError
        for record in unknown:
            part = job.parts[record.digest]
            values, *frames = container.unpack(
                part if isinstance(part, bytes) else part.read_bytes()
            )
            skipped = record.claims - math.ceil(share * record.claims)
            writer.learn(values, frames[: record.blocks], skipped)
            self._known.append(record.digest)

    def _write(self, writer: core.ProofWriter, job: Job) -> JobResult:
        nodes, line = self._budget.nodes, None
        lines = [record.line for record in job.records if record.line]
        for root, (position, result) in enumerate(job.statement.roots()):
            begun = [moves for number, moves in lines if number == root]
            cells = holder_cells(position)
            moves = writer.prove(position.files, cells, result, job.order, job.most_claims, begun)
            if moves is not None:
                line = root, moves
                break
        claims, frames, used = writer.finish_part(_CLAIMS_PER_BLOCK)
        uses = {digest: bits for digest, bits in zip(self._known, used, strict=True) if bits}
        packed = container.pack([*frames, *uses.values()])
        digest = hashlib.sha256(packed).hexdigest()
        self._known.append(digest)
        record = Record(digest, claims, len(frames) - 1, list(uses), line)
        return JobResult(record, packed, self._budget.nodes - nodes)


class Executor(Protocol):
    """Named workers, each of which is given one job at a time."""

    def workers(self) -> Sequence[str]:
        """Those that are there now."""

    def start(self, job: Job, worker: str) -> None:
        """Hand a job out. Its parts are files."""

    def collect(self) -> list[tuple[str, JobResult]]:
        """Wait a moment for results."""

    def close(self) -> None:
        """Stop the jobs that are running."""


class LocalExecutor:
    """A writer for each thread. They ask one solver, and share `memory`."""

    def __init__(self, oracle: core.Oracle, memory: int, threads: int) -> None:
        self._workers = {str(n): Worker(oracle, memory // threads) for n in range(threads)}
        self._pool, self._closed = ThreadPoolExecutor(threads), threading.Event()
        self._ended: queue.SimpleQueue[tuple[str, Future[JobResult]]] = queue.SimpleQueue()

    def workers(self) -> Sequence[str]:
        return list(self._workers)

    def start(self, job: Job, worker: str) -> None:
        closed, ended = self._closed, self._ended
        future = self._pool.submit(self._workers[worker].do, job, lambda *_told: closed.is_set())
        future.add_done_callback(lambda done: ended.put((worker, done)))

    def collect(self) -> list[tuple[str, JobResult]]:
        with suppress(queue.Empty):
            worker, future = self._ended.get(timeout=_WAIT_SECONDS)
            return [(worker, future.result())]
        return []

    def close(self) -> None:
        self._closed.set()
        self._pool.shutdown()
        self._workers.clear()
