"""`clobber solve --for`: solve each member of a family, with one solver for all."""

from clobber._limits import memory_bytes
from clobber.cli.shared import batch, streams
from clobber.cli.shared.progress import progress_line
from clobber.cli.shared.rows import RowPrinter, run_family
from clobber.cli.solve import solve_report, sums
from clobber.cli.solve.request import Request
from clobber.families.answers import check_members
from clobber.families.template import members_of
from clobber.locale import _
from clobber.notation.sums import position_or_sum
from clobber.solver.solving import DEFAULT_MEMORY, SolverCache
from clobber.solver.sums import SumSolver


def run(request: Request, ranges: list[str]) -> int:
    """Print a row for each member, and return the exit status."""
    members = members_of(streams.text_of(request.position or "").strip(), ranges)
    check_members(members, request.notation, request.memory, solves=True)
    if isinstance(position_or_sum(members[0].text, request.notation), str):
        sums.refuse_options(request)
    solvers = SolverCache(memory_bytes(request.memory, DEFAULT_MEMORY))
    sum_solver = SumSolver(**request.limits)

    def answer(text: str) -> batch.Reply:
        start = position_or_sum(text, request.notation)
        if isinstance(start, str):
            found = sums.solve(request, sum_solver, text, **request.notation)
            return sums.as_json(found, both=request.both or request.csv or request.latex)
        with progress_line(_("solving")) as progress:
            solutions = request.solutions(start, progress, solvers.solver_for(start))
        return solve_report.as_json(start.game, solutions, request.margin)

    printer = RowPrinter(csv=request.csv, latex=request.latex, more=["error"])
    return run_family(members, answer, printer)
