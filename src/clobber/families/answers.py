"""`clobber.family`: answer each member of a family, and tell whether a comparison held."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

from clobber._errors import ClobberError
from clobber._limits import check_limits
from clobber._native import Progress
from clobber._pickling import exported_by
from clobber.families import tables
from clobber.families.tables import CsvTable, LatexTable, Row
from clobber.families.template import Member, extremes, members_of
from clobber.locale import _
from clobber.notation.sums import position_or_sum
from clobber.rules import BLACK, WHITE, Game, Position
from clobber.solver.large_values import SolvingCalculator, solver_cache
from clobber.solver.solving import outcome_class, solve_for
from clobber.solver.sums import SumSolver
from clobber.values.calculator import UnfinishedError
from clobber.values.evaluation import read_question
from clobber.values.explanation import explain, explain_expression


class Conjecture:
    """Follows the answers to a comparison, member by member."""

    def __init__(self) -> None:
        self.counterexample: Member | None = None
        self._first_open: Member | None = None
        self._counts = dict.fromkeys((True, False, None), 0)

    def record(self, member: Member, holds: bool | None) -> None:
        """None is a member that was not decided."""
        self._counts[holds] += 1
        if holds is None and not self.counterexample:
            self._first_open = self._first_open or member
        elif holds is False:
            self.counterexample = self.counterexample or member

    def in_words(self) -> str:
        """An earlier member that is open might be a counterexample too, so it is named."""
        counts = _("The comparison is true for {true}, false for {false} and unknown for {open}.")
        true, false, unknown = self._counts.values()
        sentences = [counts.format(true=true, false=false, open=unknown)]
        if self._first_open:
            sentence = _("The first that is unknown is {numbers}.")
            sentences.append(sentence.format(numbers=self._first_open.label))
        if self.counterexample:
            sentence = _("The first counterexample is {numbers}.")
            sentences.append(sentence.format(numbers=self.counterexample.label))
        return " ".join(sentences)


@exported_by("clobber")
class Family(Sequence[dict[str, Any]]):
    """The rows that `family` found. Each is a `dict` of the variables, the `board` and the answer.

    It prints as a table, and a notebook shows it as one.
    """

    def __init__(self, members: Sequence[Member], answers: Sequence[dict[str, Any]]) -> None:
        self._variables = list(members[0].numbers)
        self._rows = [
            Row(member.numbers | {"board": member.text}, answer)
            for member, answer in zip(members, answers, strict=True)
        ]
        self._conjecture = None
        if any("holds" in answer for answer in answers):
            self._conjecture = Conjecture()
            for member, answer in zip(members, answers, strict=True):
                self._conjecture.record(member, answer.get("holds"))

    @property
    def counterexample(self) -> dict[str, int] | None:
        """The first numbers for which the comparison is proved false, if there are any."""
        member = self._conjecture and self._conjecture.counterexample
        return dict(member.numbers) if member else None

    @property
    def holds(self) -> bool | None:
        """Whether the comparison is true of every member; None while that is not proved."""
        if self.counterexample:
            return False
        return all(row.answer.get("holds") for row in self._rows) or None

    def csv(self) -> str:
        """The table as CSV."""
        return self._write(CsvTable([*self._variables, "board"], tables.columns_of(self._rows)))

    def latex(self) -> str:
        """The table as a `tabular`."""
        return self._write(LatexTable(self._variables, tables.columns_of(self._rows)))

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        found = self._rows[index]
        return [row.merged() for row in found] if isinstance(index, slice) else found.merged()

    def __repr__(self) -> str:
        return "\n".join([tables.text_table(self._variables, self._rows), *self._summary()])

    def _repr_html_(self) -> str:
        summary = "".join(f"<p>{sentences}</p>" for sentences in self._summary())
        return f"<div>{tables.html_table(self._variables, self._rows)}{summary}</div>"

    def _summary(self) -> Iterator[str]:
        if self._conjecture:
            yield self._conjecture.in_words()

    def _write(self, table: CsvTable | LatexTable) -> str:
        return "".join([table.head(), *map(table.line, self._rows), table.foot()])


def family(
    text: str,
    *ranges: str,
    solve: bool = False,
    game: Game | str | None = None,
    time: float | None = None,
    memory: int | str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    stop: threading.Event | None = None,
    **variables: Iterable[int] | int,
) -> Family:
    """The value of each member of a family, or with `solve` its outcome and winning moves.

    >>> [str(row["value"]) for row in family("x^n o", n=range(1, 5))]
    ['*', '^', '^^*', '^3']
    >>> family("(xo)^n || 0", "n=1..10", solve=True).counterexample
    {'n': 3}

    `time` is for each member. One that runs out of it is unknown, and the others go on.
    Once `stop` is set, the remaining members are unknown too.
    """
    check_limits(time, memory, threads)
    members = members_of(text, ranges, variables)
    check_members(members, {"game": game}, memory, solves=solve)
    answerer = _Answerer(game, progress, stop, time=time, memory=memory, threads=threads)
    answers: list[dict[str, Any]] = []
    for member in members:
        try:
            answer = answerer.solution if solve else answerer.value
            answers.append({"limit": "time"} if stop and stop.is_set() else member.read(answer))
        except UnfinishedError as error:
            answers.append({"limit": error.limit})
        except ClobberError as error:
            answers.append({"error": str(error)})
    return Family(members, answers)


def check_members(
    members: list[Member], notation: dict[str, Any], memory: int | str | None, *, solves: bool
) -> None:
    """Refuse at once a family that is mistyped, or whose boards outgrow the limits."""
    for member in extremes(members):
        if not solves or isinstance(member.read(partial(position_or_sum, notation=notation)), str):
            member.read(partial(SumSolver(None, memory, 1).read, **notation))


class _Answerer:
    """Answers one member after another, with what it has learnt from the earlier ones."""

    def __init__(
        self,
        game: Game | str | None,
        progress: Progress | None,
        stop: threading.Event | None,
        **limits: Any,
    ) -> None:
        self._game, self._limits = game, limits
        self._watchers: dict[str, Any] = {"progress": progress, "stop": stop}
        self._sums = SumSolver(**limits)
        self._value_solvers = solver_cache(limits["memory"])

    def value(self, text: str) -> dict[str, Any]:
        calc = SolvingCalculator(self._value_solvers, **self._limits, **self._watchers)
        with calc.running():
            question = read_question(text, calc, game=self._game)
            calc.ask(question)
        if isinstance(question, Position):
            found = explain(question, calc)
        else:
            found = explain_expression(question, calc)
        answer: dict[str, Any] = {}
        if proved := calc.complete(found):
            answer = ({} if calc.comparison else {"value": None}) | proved.as_json(calc.comparison)
        elif found.comparison:
            answer = {"holds": found.comparison.holds, "relation": found.comparison.relation}
        elif total := found.total:
            answer = {"value": total.value, "outcome": total.value.outcome}
            if total.atomic_weight is not None and not found.is_impartial:
                answer["atomic_weight"] = total.atomic_weight
        if calc.comparison:
            answer.pop("outcome", None)
        return answer | ({"limit": found.unfinished.limit} if found.unfinished else {})

    def solution(self, text: str) -> dict[str, Any]:
        if isinstance(start := position_or_sum(text, {"game": self._game}), Position):
            return self._solution_of(start)
        question = self._sums.read(text, game=self._game)
        found = self._sums.solve(self._sums.calculator(**self._watchers), (WHITE, BLACK), question)
        if found.comparison:
            verdict = found.verdict
            return {"holds": verdict.holds(found.comparison), "relation": verdict.relation}
        answer: dict[str, Any] = {"outcome": found.verdict.outcome}
        for mover, each in found.solutions.items():
            answer[f"{mover}_first_move"] = each.move or each.option
            answer[f"{mover}_first_summand"] = each.summand
        return answer

    def _solution_of(self, start: Position) -> dict[str, Any]:
        solver = self._sums.solvers.solver_for(start)
        solutions = solve_for(
            start, (WHITE, BLACK), margin=False, solver=solver, **self._limits, **self._watchers
        )
        moves = {f"{mover}_first_move": each.move for mover, each in solutions.items()}
        if start.rules.has_score:
            return moves | {f"{m}_first_score": each.score for m, each in solutions.items()}
        return {"outcome": outcome_class(*solutions.values()), **moves}
