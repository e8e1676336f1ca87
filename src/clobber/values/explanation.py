"""A position's value taken apart: its islands, their sum, and the value after each move."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from clobber.notation import write_position
from clobber.rules import BLACK, WHITE, Color, Game, Move, Position, Square
from clobber.rules.islands import cropped, in_reading_order, only
from clobber.values.game_value import Value, atomic_weight_of, thermography_of, value_of
from clobber.values.jobs import Form, Job, UnfinishedError, negative
from clobber.values.machine import island_form, require_values, run
from clobber.values.reading import Expression

_RELATIONS = {"P": "==", "L": ">", "R": "<", "N": "||"}
_TRUE_FOR = {relation: [relation] for relation in _RELATIONS.values()} | {
    "<=": ["<", "=="],
    ">=": [">", "=="],
    "!=": ["<", ">", "||"],
}


@dataclass(frozen=True, slots=True)
class Appraisal:
    """A value with its measures."""

    value: Value
    atomic_weight: Value | None
    mean: Fraction
    temperature: Fraction


@dataclass(slots=True)
class Island:
    """A connected group of stones. It has no appraisal if a limit came first."""

    squares: frozenset[Square]
    rows: str
    appraisal: Appraisal | None = None


@dataclass(frozen=True, slots=True)
class MoveValue:
    """A move, and the value of the whole position after it."""

    color: Color
    move: Move
    value: Value

    @property
    def wins(self) -> bool:
        """Whether the opponent, who moves next, loses."""
        return self.value.outcome in ("P", "L" if self.color is BLACK else "R")


@dataclass(frozen=True, slots=True)
class Comparison:
    """Two values, how they do compare (`==`, `<`, `>` or `||`), and whether that was the claim."""

    left: Value
    right: Value
    relation: str
    holds: bool


@dataclass(slots=True)
class Explanation:
    """As much as was found before `unfinished`, if there is such an error."""

    position: Position | None = None
    islands: list[Island] = field(default_factory=list)
    total: Appraisal | None = None
    """For a comparison, the first side minus the second."""
    moves: list[MoveValue] | None = None
    comparison: Comparison | None = None
    unfinished: UnfinishedError | None = None


def appraise(form: Form, job: Job) -> Appraisal:
    """A form with its measures."""
    value = value_of(form, job)
    return Appraisal(value, atomic_weight_of(value, job), *thermography_of(value, job))


def explain(position: Position, job: Job, movers: tuple[Color, ...] = ()) -> Explanation:
    """The islands in reading order, their sum, and the moves of `movers`."""
    require_values(position.game)
    groups = in_reading_order(position.islands())
    found = Explanation(position, [Island(group, _rows(position, group)) for group in groups])
    forms: dict[frozenset[Square], Form] = {}
    try:
        with job.running():
            # Small ones first, so that a limit leaves as many finished as it can.
            for island in sorted(found.islands, key=lambda island: len(island.squares)):
                forms[island.squares] = island_form(only(position, island.squares), job)
                island.appraisal = appraise(forms[island.squares], job)
            sole = found.islands[0].appraisal if len(groups) == 1 else None
            found.total = sole or appraise(job.total(forms.values()), job)
            if movers:
                found.moves = [
                    move
                    for color in movers
                    for move in _moves(replace(position, turn=color), forms, job)
                ]
    except UnfinishedError as error:
        found.unfinished = error
    return found


def explain_expression(expression: Expression, job: Job, game: Game | None) -> Explanation:
    """The value of a sum, or the answer to a comparison."""
    found = Explanation()
    try:
        with job.running():
            first, *rest = run(expression, job, game)
            found.total = appraise(job.total([first, *map(negative, rest)]), job)
            if expression.comparison:
                relation = _RELATIONS[found.total.value.outcome]
                holds = relation in _TRUE_FOR[expression.comparison]
                sides = value_of(first, job), value_of(rest[0], job)
                found.comparison = Comparison(*sides, relation, holds)
    except UnfinishedError as error:
        found.unfinished = error
    return found


def _moves(position: Position, forms: dict[frozenset[Square], Form], job: Job) -> list[MoveValue]:
    values: dict[Form, Value] = {}
    moves = []
    for move in position.legal_moves():
        after = position.play(move)
        form = job.total(
            island_form(only(after, squares), job) if move.from_square in squares else form
            for squares, form in forms.items()
        )
        if form not in values:
            values[form] = value_of(form, job)
        moves.append(MoveValue(position.turn, move, values[form]))
    return moves


def _rows(position: Position, squares: frozenset[Square]) -> str:
    """The island alone, with no word of the game or the turn."""
    return write_position(replace(cropped(position, squares), game=Game.CLOBBER, turn=WHITE))
