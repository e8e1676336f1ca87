"""Work out the forms of positions and of typed expressions, in a job's store."""

from collections.abc import Sequence

from clobber._errors import ClobberError, NotationError
from clobber._native import to_grid
from clobber.locale import _
from clobber.notation import read_position
from clobber.notation.text import quote
from clobber.rules import BLACK, Game, Position
from clobber.rules.islands import only
from clobber.values import portable
from clobber.values.jobs import Form, Job, negative
from clobber.values.reading import Do, Expression, Step
from clobber.values.terms import Term, TermBuilder, check_size


def require_values(game: Game) -> None:
    """Refuse a game that has no values."""
    if game.has_towers:
        raise ClobberError(
            _(
                "San Jego is a scoring game, so its positions have no canonical form; "
                "solve gives the score with best play"
            )
        )


def island_form(island: Position, job: Job) -> Form:
    """The form of an island, or of what a move leaves of one. Black is Left."""
    return job.store.position(to_grid(island, BLACK), job.threads, job.budget)


def position_form(position: Position, job: Job) -> Form:
    """The form of any position."""
    require_values(position.game)
    return job.total(island_form(only(position, island), job) for island in position.islands())


def single_form(expression: Expression, job: Job, game: Game | None = None) -> Form:
    """The form of an expression that must not be a comparison."""
    if expression.comparison:
        raise NotationError(_("this is a comparison, and a value is needed here"))
    return run(expression, job, game)[0]


def run(expression: Expression, job: Job, game: Game | None) -> Sequence[Form]:
    """The expression's game, or the two sides of its comparison."""
    # A mistake in the last position is reported before hours are spent on the first.
    texts = dict.fromkeys(given for do, given in expression.steps if do is Do.POSITION)
    machine = _Machine(job, {text: _read_operand(text, game) for text in texts})
    for step in expression.steps:
        job.check()
        machine.follow(step)
    return machine.take(2 if expression.comparison else 1)


class _Machine:
    """Terms stay terms for as long as they can: `*300 + ^200` needs no search."""

    def __init__(self, job: Job, positions: dict[str, Position]) -> None:
        self._job = job
        self._positions = positions
        self._terms = TermBuilder(job)
        self._named: dict[str, Form | Term] = {}
        self._stack: list[Form | Term] = []

    def take(self, count: int) -> list[Form]:
        return [self._form(self._stack.pop()) for _each in range(count)][::-1]

    def follow(self, step: Step) -> None:
        if step.do is Do.DEFINE:
            self._named[step.given] = self._stack.pop()
            return
        result = self._result(step)
        self._stack.append(check_size(result) if isinstance(result, Term) else result)

    def _result(self, step: Step) -> Form | Term:
        job, given = self._job, step.given
        match step.do:
            case Do.TERM:
                return Term(*given)
            case Do.JSON:
                return portable.read_json(given, job)
            case Do.POSITION:
                if given not in self._named:
                    self._named[given] = position_form(self._positions[given], job)
                return self._named[given]
            case Do.ADD:
                a, b = self._stack.pop(), self._stack.pop()
                total = a.plus(b) if isinstance(a, Term) and isinstance(b, Term) else None
                return total or job.add(self._form(a), self._form(b))
            case Do.MULTIPLY:
                game = self._stack.pop()
                multiple = game.times(given) if isinstance(game, Term) else None
                return multiple or job.multiple(self._form(game), given)
            case Do.SWITCH:
                lefts = self.take(given)
                return job.make(lefts, map(negative, lefts))
            case Do.GAME:
                rights = self.take(given[1])
                return job.make(self.take(given[0]), rights)
            case _recall:
                return self._named[given]

    def _form(self, game: Form | Term) -> Form:
        return self._terms.form(game) if isinstance(game, Term) else game


def _read_operand(text: str, game: Game | None) -> Position:
    try:
        position = read_position(text, game=game)
    except ClobberError as error:
        message = _("in the position {text}: {error}").format(text=quote(text), error=error)
        raise type(error)(message) from None
    require_values(position.game)
    return position
