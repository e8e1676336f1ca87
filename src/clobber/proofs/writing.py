"""Solve a position, and write the strategy that the solver finds.

The strategy is written in parts. Each job walks it from the root, passes over what the finished
parts settle, and stops when its own part is full. So no work has to be divided in advance, and the
parts are all that a checkpoint needs.
"""

import os
import threading
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from clobber import _native
from clobber._board import Board, as_position
from clobber._errors import LimitError
from clobber._limits import memory_bytes, thread_count
from clobber._native import Progress, core, throttled
from clobber.locale import _
from clobber.proofs import container, jobs
from clobber.proofs.errors import native_limits
from clobber.proofs.part_store import PartStore
from clobber.proofs.proof import DEFAULT_MEMORY, Proof
from clobber.proofs.statement import Statement
from clobber.rules import Color, Game, Outcome, Position, require_engine
from clobber.solver import Bounds, Solution, Solver, Winner
from clobber.solver.distributed.checkpoint import Checkpoint
from clobber.solver.distributed.executor import Executor, LocalExecutor
from clobber.solver.distributed.scheduler import Scheduler
from clobber.solver.null_window import NullWindowSolver
from clobber.solver.solving import as_solution, check_margin

SMALL = {Game.CLOBBER: 9, Game.CANNIBAL: 6}
"""The most stones of an island that a proof replaces by its value.

The checker works these values out from the definitions, so they are fewer than the solver's.
"""

# Writers learn of each other's claims only from finished parts, so a part is a small share of the
# proof so far. The least makes a small proof one part, and the most is what a kill can cost.
_PARTS_SO_FAR, _LEAST_CLAIMS, _MOST_CLAIMS = 16, 2**15, 2**20
# If so few do not fit, it is the values that fill the memory.
_LEAST_CLAIMS_TO_TRY = 2**9
# Each writer keeps its own claims, so small memory is not divided.
_LEAST_WRITER_MEMORY = 2**28
_AMPLE_SOLVER_MEMORY = 4 * 2**30


class OnCluster(NamedTuple):
    """Who does the jobs of the solve, and who those of the writing."""

    solvers: Executor
    writers: jobs.Executor


class Attempt(NamedTuple):
    """What was solved, with the cost of all the work, and the proof if the limits allowed one."""

    solution: Solution
    proof: Proof | None
    refusal: LimitError | None
    """The limit that was in the way, unless that was the time."""


def prove(
    board: Board | Position | str,
    file: str | os.PathLike[str],
    *,
    game: Game | str | None = None,
    to_move: Color | str | None = None,
    format: str | None = None,
    size: str | None = None,
    margin: bool = False,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
) -> Proof:
    """Solve as `solve` does, and write a proof to `file`.

    At a limit it raises `LimitError`, and the file is left as it was. With a `checkpoint` folder,
    the same call goes on from there.
    """
    position = as_position(board, game, to_move, format, size)
    require_engine(position.game, "prove")
    _solution, proof, refusal = attempt(
        position,
        Path(file),
        margin=margin,
        time=time,
        memory=memory,
        threads=threads,
        progress=progress,
        stop=stop,
        checkpoint=None if checkpoint is None else Path(checkpoint),
    )
    if proof is None:
        raise refusal or LimitError(_("the time ran out, and no proof was written"))
    return proof


def attempt(
    position: Position,
    path: Path,
    *,
    margin: bool,
    time: float | None,
    memory: int | str | None,
    threads: int | None,
    progress: Progress | None,
    stop: threading.Event | None = None,
    checkpoint: Path | None = None,
    cluster: OnCluster | None = None,
    job_nodes: int | None = None,
) -> Attempt:
    """As `prove`, but at a limit the solution is kept."""
    check_margin(position, margin)
    allowed, threads = memory_bytes(memory, DEFAULT_MEMORY), thread_count(threads)
    budget = _native.budget(time, progress=progress, stop=stop)
    container.check_writable(path)

    with ExitStack() as stack:
        if cluster is None:
            solver = Solver(position.game, solver_memory(allowed))
        searcher: NullWindowSolver
        if checkpoint is None and cluster is None:
            searcher = solver
        else:
            kept = None
            if checkpoint is not None:
                kept = stack.enter_context(closing(Checkpoint(checkpoint, position)))

            def poll(nodes: int, seconds: float) -> None:
                if progress:
                    progress(nodes, seconds)
                if stop is not None and stop.is_set():
                    raise core.Stopped

            solvers = cluster.solvers if cluster else LocalExecutor(solver, threads)
            searcher = Scheduler(solvers, kept, job_nodes, poll)
        solution, statement = _solve(searcher, position, margin, threads, budget)
        proof, refusal = None, None
        if statement is not None:
            small = 0 if statement.has_score else SMALL[position.game]
            store = PartStore(path, statement, small, checkpoint, stack)
            writers = cluster.writers if cluster else _local(solver, statement, allowed, threads)
            try:
                with suppress(core.Stopped), native_limits():
                    with closing(writers):
                        _write_parts(store, writers, budget, throttled(progress), stop)
                    store.join()
                    proof = Proof(path, memory=memory)
            except LimitError as error:
                refusal = error
    return Attempt(replace(solution, nodes=budget.nodes, seconds=budget.elapsed), proof, refusal)


def solver_memory(memory: int) -> int:
    """The solver's share. The writers have the rest."""
    return min(memory // 2, max(_AMPLE_SOLVER_MEMORY, memory // 4))


def _solve(
    solver: NullWindowSolver, position: Position, margin: bool, threads: int, budget: core.Budget
) -> tuple[Solution, Statement | None]:
    exactly, bounds = margin or position.rules.has_score, Bounds(-1, 1)
    for bounds in solver.narrow(position, threads, budget):  # noqa: B007
        if not exactly:
            break
    solution = as_solution(position, bounds, margin, 0, 0)
    if not (bounds.exact if exactly else bounds.sign):
        return solution, None
    winner = None if solution.winner is Winner.DRAW else Color(solution.winner.value)
    outcome = Outcome(winner, solution.margin, solution.score)
    return solution, Statement(position, outcome, bounds.move)


def _local(solver: Solver, statement: Statement, allowed: int, threads: int) -> jobs.Executor:
    memory = allowed - solver_memory(allowed)
    oracle = solver.oracle(statement.position, margin=statement.has_score)
    return jobs.LocalExecutor(oracle, memory, max(min(threads, memory // _LEAST_WRITER_MEMORY), 1))


def _write_parts(
    store: PartStore,
    writers: jobs.Executor,
    budget: core.Budget,
    report: Progress,
    stop: threading.Event | None,
) -> None:
    """Until the store is whole. Raises `core.Stopped` and `MemoryError`."""
    most = _MOST_CLAIMS
    orders: dict[str, int] = {}
    running: dict[str, int] = {}
    while not store.is_whole:
        report(budget.nodes, budget.elapsed)
        if budget.elapsed >= budget.seconds or (stop is not None and stop.is_set()):
            raise core.Stopped
        for worker in writers.workers():
            # The first part is written alone, as it may be the only one.
            if worker not in running and (store.records or not running):
                claims = min(max(store.claims // _PARTS_SO_FAR, _LEAST_CLAIMS), most)
                running[worker], order = claims, orders.setdefault(worker, len(orders))
                parts = list(store.records), dict(store.files)
                writers.start(jobs.Job(store.statement, store.small, order, claims, *parts), worker)
        for worker, result in writers.collect():
            claims = running.pop(worker)
            budget.charge(result.nodes)
            if result.record is not None:
                store.add(result.record, result.frames)
            elif result.is_too_large:
                most = min(most, claims // 2)
                if most < _LEAST_CLAIMS_TO_TRY:
                    raise MemoryError
