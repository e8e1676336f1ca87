"""`clobber solve` in jobs, which a checkpoint keeps and a cluster shares."""

import json
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from clobber._limits import memory_bytes, thread_count
from clobber.cli.shared import streams
from clobber.cli.shared.progress import progress_line
from clobber.cli.solve import solve_report
from clobber.cli.solve.request import Request
from clobber.locale import _
from clobber.rules import Color, Position, require_engine
from clobber.solver.distributed.checkpoint import Checkpoint
from clobber.solver.distributed.executor import Executor, LocalExecutor
from clobber.solver.distributed.progress import SolveProgress, Verdicts, progress_of
from clobber.solver.distributed.scheduler import Scheduler
from clobber.solver.solver import Solver, small_island_for
from clobber.solver.solving import DEFAULT_MEMORY, check_margin
from clobber.storage.files import expand

_FIRST_REPORT_SECONDS, _SECONDS_BETWEEN_REPORTS = 10.0, 300.0


def run(request: Request) -> int:
    """Print the answer, or how far the solve has come, and return the exit status."""
    start = request.start()
    option = (
        "--cluster" if request.cluster else "--checkpoint" if request.checkpoint else "--recheck"
    )
    require_engine(start.game, option)
    check_margin(start, request.margin)
    movers = request.movers(start)
    due = _FIRST_REPORT_SECONDS

    def progress(nodes: int, seconds: float) -> None:
        nonlocal due
        if seconds >= due:
            due = seconds + min(seconds, _SECONDS_BETWEEN_REPORTS)
            streams.note(
                "\n".join(["", *_in_words(scheduler, _unsettled(scheduler, start, movers))])
            )
        show(nodes, seconds)

    with ExitStack() as stack:
        checkpoint = None
        if request.checkpoint is not None:
            checkpoint = Checkpoint(expand(request.checkpoint), start, request.recheck)
            stack.callback(checkpoint.close)
        scheduler = Scheduler(
            _executor(request, start, stack), checkpoint, request.job_nodes, progress
        )
        show = stack.enter_context(progress_line(_("solving")))
        solutions = request.solutions(start, None, scheduler)

    unsettled = _unsettled(scheduler, start, movers)
    if request.as_json:
        answer = solve_report.as_json(start.game, solutions, request.margin)
        print(json.dumps(answer | _as_json(scheduler, unsettled)))
    else:
        print(*solve_report.in_words(start.game, solutions, request.margin), sep="\n")
        print(*_in_words(scheduler, unsettled), sep="\n")
    return 0


def _executor(request: Request, start: Position, stack: ExitStack) -> Executor:
    threads = thread_count(request.threads)
    new_solver = partial(Solver, small=small_island_for(start), recheck=request.recheck)
    if request.cluster is None:
        size = memory_bytes(request.memory, DEFAULT_MEMORY)
        return LocalExecutor(new_solver(start.game, size), threads)
    from clobber.cluster.connection import connect, memory_of_each
    from clobber.cluster.solving import ClusterExecutor

    cluster = stack.enter_context(connect(request.cluster, threads))
    memory = memory_of_each(request.cluster, threads, request.memory, DEFAULT_MEMORY)
    return ClusterExecutor(cluster, memory, new_solver)


def _unsettled(
    scheduler: Scheduler, start: Position, movers: tuple[Color, ...]
) -> dict[Color, SolveProgress]:
    return {
        position.turn: found
        for position in (replace(start, turn=mover) for mover in movers)
        if position in scheduler.targets
        and (found := progress_of(scheduler.graph, position, scheduler.targets[position]))
    }


def _as_json(scheduler: Scheduler, unsettled: dict[Color, SolveProgress]) -> dict[str, object]:
    def named(verdicts: Verdicts) -> dict[str, bool | None]:
        return {str(move): verdict for move, verdict in verdicts.items()}

    open_moves = {
        mover.value: {
            "target": each.target,
            "moves": named(each.moves),
            "replies": {str(move): named(replies) for move, replies in each.replies.items()},
            "estimated_nodes_left": each.nodes_left,
        }
        for mover, each in unsettled.items()
    }
    return {"total_nodes": scheduler.nodes, "total_jobs": scheduler.jobs, "open": open_moves}


def _in_words(scheduler: Scheduler, unsettled: dict[Color, SolveProgress]) -> Iterator[str]:
    for mover, each in unsettled.items():
        question = _("is there a win?")
        if each.target is not None:
            question = _("is there a result of {target} or more?").format(target=each.target)
        yield f"{solve_report.mover_in_words(mover)} {question}"
        yield "  " + _refuted(_("First moves refuted: {count} of {all}"), each.moves)
        for move, replies in each.replies.items():
            if False in replies.values():
                yield f"  {move}  " + _refuted(_("Replies refuted: {count} of {all}"), replies)
        if each.nodes_left is not None:
            left = _("Left: about {nodes} nodes (an estimate, which may be far off)")
            yield "  " + left.format(nodes=f"{each.nodes_left:,}")
    yield _("In all runs: {nodes} nodes; jobs: {jobs}").format(
        nodes=f"{scheduler.nodes:,}", jobs=f"{scheduler.jobs:,}"
    )


def _refuted(sentence: str, verdicts: Verdicts) -> str:
    refuted = [str(move) for move, verdict in verdicts.items() if verdict is False]
    names = f" ({' '.join(refuted)})" if refuted else ""
    return sentence.format(count=len(refuted), all=len(verdicts)) + names
