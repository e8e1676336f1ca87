"""`clobber solve` in one piece, for a position or a file of them."""

import json
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING, Any

from clobber._errors import NotationError
from clobber._limits import memory_bytes
from clobber._native import budget
from clobber.cli.shared import streams
from clobber.cli.shared.progress import progress_line
from clobber.cli.solve import solve_report
from clobber.cli.solve.request import Request
from clobber.locale import _
from clobber.notation.sums import position_or_sum
from clobber.rules import Color, Position, RuleSet
from clobber.solver import RootSolution
from clobber.solver.nimbers import NimberSolver
from clobber.solver.solving import DEFAULT_MEMORY

if TYPE_CHECKING:
    from clobber.notation.lists import Entry


def run(request: Request) -> int:
    """Print the answers, and return the exit status."""
    if request.file is not None:
        return _run_file(request, request.file)
    text = streams.text_of(request.position or "")
    start = position_or_sum(text, request.notation)
    if isinstance(start, str):
        return _run_sum(request, text)
    solutions = _solve(request, start)
    if request.as_json:
        print(json.dumps(solve_report.as_json(start.game, solutions, request.margin)))
    else:
        print(*solve_report.in_words(start.game, solutions, request.margin), sep="\n")
    return 0


def _run_sum(request: Request, text: str) -> int:
    from clobber.cli.solve import sums
    from clobber.solver.sums import SumSolver

    answer = sums.solve(request, SumSolver(**request.limits), text, **request.notation)
    if request.as_json:
        print(json.dumps(sums.as_json(answer, both=request.both)))
    else:
        print(*sums.in_words(answer), sep="\n")
    return 0


def _run_file(request: Request, file: str) -> int:
    from clobber.cli.shared import batch
    from clobber.cli.solve import mcgs_tests

    games: set[RuleSet] = set()

    def answer(
        start: Position, all_moves: bool = False, seconds: float | None = None
    ) -> tuple[RootSolution, batch.Reply]:
        games.add(start.rules)
        time = min((limit for limit in (request.time, seconds) if limit is not None), default=None)
        solutions = _solve(
            request._replace(all_moves=request.all_moves or all_moves, time=time), start
        )
        return solutions[start.turn], solve_report.as_json(start.game, solutions, request.margin)

    tester = mcgs_tests.Tester(answer, partial(_find_nimber, request), request.limits)

    def replies(entry: "Entry") -> Iterable[batch.Reply]:
        text = entry.text if isinstance(entry.content, NotationError) and not entry.case else None
        if text and isinstance(position_or_sum(text, entry.options), str):
            return [_answer_sum(request, text, entry.options)]
        # These say who moves, in place of the commands of MCGS's cases.
        if request.both or request.to_move:
            return [answer(entry.position(), False, entry.seconds)[1]]
        return tester.replies(entry)

    with ExitStack() as stack:
        write = None
        if request.csv or request.latex or request.keep_columns:
            from clobber.cli.shared.rows import RowPrinter

            printer = RowPrinter(csv=request.csv, latex=request.latex, more=_columns(request))
            write = stack.enter_context(printer).print_entry
        status = batch.run_entries(file, replies, request.notation, write)
    status = max(status, tester.finish())
    if request.margin and not any(rules.has_margin for rules in games):
        streams.complain(_("--margin has no effect: no position in the file is Cannibal Clobber"))
    return status


def _answer_sum(request: Request, text: str, notation: Mapping[str, Any]) -> dict[str, object]:
    from clobber.cli.solve import sums
    from clobber.solver.sums import SumSolver

    answer = sums.solve(request, SumSolver(**request.limits), text, **notation)
    return sums.as_json(answer, both=request.both)


def _columns(request: Request) -> list[str]:
    """Those that some line of a file may need."""
    keys = ["move", "summand", "score", *["margin"] * request.margin]
    if request.both:
        keys = [f"{mover}_first_{key}" for mover in Color for key in keys]
    else:
        keys.append("winner")
    return [*keys, "outcome", "holds", "relation", "nodes", "seconds", "error"]


def _find_nimber(request: Request, start: Position) -> dict[str, object]:
    solver = NimberSolver(start.game, memory_bytes(request.memory, DEFAULT_MEMORY))
    with progress_line(_("solving")) as progress:
        clock = budget(request.time, progress=progress)
        nimber = solver.nimber(start, clock)
    return {"nodes": clock.nodes, "seconds": round(clock.elapsed, 6), "result": nimber}


def _solve(request: Request, start: Position) -> dict[Color, RootSolution]:
    with progress_line(_("solving")) as progress:
        return request.solutions(start, progress)
