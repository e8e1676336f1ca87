"""A game value as Python sees it."""

import math
import weakref
from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import cached_property
from typing import Literal, NoReturn, Self, TypeAlias, final

from clobber._errors import ClobberError, LimitError
from clobber._native import core
from clobber.locale import _
from clobber.values import portable, styles, writing
from clobber.values.jobs import Form, Job, negative
from clobber.values.machine import single_form
from clobber.values.reading import read_expression
from clobber.values.styles import Style
from clobber.values.terms import NOTHING, Term, TermBuilder, terms_of
from clobber.values.thermography import mean_and_temperature

NAME_LIMIT = 2_000
BRACES_LIMIT = 100_000

Operand: TypeAlias = "Value | int | Fraction | float"
_SHALLOW = 40
_NUMBERS = (int, Fraction, float)


@final
class Value:
    """A short game in canonical form. Left is Black, so positive values favour Black.

    `Value("^*")` reads a name or a sum in any style, and `Value(3)` takes a number.
    It never changes, and equal games are equal values with equal hashes.
    """

    __module__ = "clobber"

    _outline: core.Outline
    # Only a short cut: the store that last held this game, and its form there.
    _home: "tuple[weakref.ref[core.Store], Form]"

    def __new__(cls, source: "str | Operand" = 0) -> "Value":
        if isinstance(source, Value):
            return source
        return _computed(lambda job: form_of(source, job))

    @staticmethod
    def from_options(
        left: "Iterable[str | Operand]" = (), right: "Iterable[str | Operand]" = ()
    ) -> "Value":
        """The canonical form of `{left|right}`."""
        if isinstance(left, str) or isinstance(right, str):
            raise TypeError(_("each side must be a list of values, not one text"))
        return _computed(
            lambda job: job.make((form_of(g, job) for g in left), (form_of(g, job) for g in right))
        )

    @cached_property
    def left_options(self) -> tuple["Value", ...]:
        """Black's moves in the canonical form, simplest first."""
        return self._options(0)

    @cached_property
    def right_options(self) -> tuple["Value", ...]:
        """White's moves in the canonical form, simplest first."""
        return self._options(1)

    @property
    def outcome(self) -> Literal["L", "R", "N", "P"]:
        """Who wins: `L` Black, `R` White, `N` the player to move, `P` the other."""
        if self._outline.left_wins_first:
            return "N" if self._outline.right_wins_first else "L"
        return "R" if self._outline.right_wins_first else "P"

    @property
    def birthday(self) -> int:
        """The moves in the longest game of the canonical form, by either player in any order."""
        return self._outline.birthday

    @property
    def subpositions(self) -> int:
        """How many different games the canonical form holds, itself included."""
        return len(self._outline)

    @property
    def is_all_small(self) -> bool:
        """Whether one player can move just when the other can, throughout, as in Clobber."""
        return self._outline.is_all_small

    @cached_property
    def number(self) -> Fraction | None:
        """The number that it equals, or None."""
        # A number has one subposition of each birthday.
        if self.subpositions != self.birthday + 1 or (self.is_all_small and self.birthday):
            return None
        return Fraction(self._term.number) if self._term and self._term.small == NOTHING else None

    @cached_property
    def atomic_weight(self) -> "Value | None":
        """About how many ups it is worth; None unless it is all-small."""
        with Job().running() as job:
            return atomic_weight_of(self, job)

    @property
    def mean(self) -> Fraction:
        """What one of many copies is worth, in moves."""
        return self._thermography[0]

    @property
    def temperature(self) -> Fraction:
        """What moving first is worth. It is negative for a number: -1 for an integer."""
        return self._thermography[1]

    def confused_with(self, other: Operand) -> bool:
        """Whether neither is at least the other, so that the first player wins the difference."""
        other = Value(other)
        return not (self <= other or other <= self)

    def text(self, style: Style | str = Style.ASCII, *, whole: bool = False) -> str:
        """The value in `ascii`, `unicode`, `latex`, `braces` or `json`; `Value` reads each back.

        A name of over 2,000 characters gives way to a summary, or with `whole` to a form that
        names its shared parts once. Braces of over 100,000 characters raise `LimitError`.
        """
        style = Style(style)
        if style is Style.JSON:
            return portable.write_json(self._outline)
        if style is Style.BRACES:
            if (text := writing.braces(self._outline, BRACES_LIMIT)) is None:
                message = _("in braces this value takes over {limit} characters; use another style")
                raise LimitError(message.format(limit=BRACES_LIMIT))
            return text
        if self._name is None and not whole:
            return _summary(self._outline, style)
        return _respelled(self._name or writing.shared_name(self._outline), style)

    def __str__(self) -> str:
        return self.text()

    def __format__(self, specification: str) -> str:
        return format(str(self), specification)

    def __repr__(self) -> str:
        return f"Value({self._name!r})" if self._name else f"<Value with {str(self)[1:]}"

    def _repr_latex_(self) -> str:
        return f"${self.text(Style.LATEX)}$"

    def __bool__(self) -> bool:
        return self.birthday > 0

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._outline.equals(other._outline)
        if isinstance(other, _NUMBERS):
            return self.number == other
        return NotImplemented

    def __hash__(self) -> int:
        return hash(self._outline.digest if self.number is None else self.number)

    def __le__(self, other: Operand) -> bool:
        return _in_order(self, other) if isinstance(other, (Value, *_NUMBERS)) else NotImplemented

    def __ge__(self, other: Operand) -> bool:
        return _in_order(other, self) if isinstance(other, (Value, *_NUMBERS)) else NotImplemented

    def __lt__(self, other: Operand) -> bool:
        return self.__le__(other) if self != other else False

    def __gt__(self, other: Operand) -> bool:
        return self.__ge__(other) if self != other else False

    def __pos__(self) -> "Value":
        return self

    def __neg__(self) -> "Value":
        return _computed(lambda job: negative(form_of(self, job)))

    def __add__(self, other: Operand) -> "Value":
        if not isinstance(other, (Value, *_NUMBERS)):
            return NotImplemented
        other = Value(other)
        # Deep forms are slow to add, but their names may be easy.
        is_deep = self.birthday + other.birthday > _SHALLOW
        if is_deep and self._term and other._term and (total := self._term.plus(other._term)):
            return _computed(lambda job: TermBuilder(job).form(total))
        return _computed(lambda job: job.add(form_of(self, job), form_of(other, job)))

    __radd__ = __add__

    def __sub__(self, other: Operand) -> "Value":
        return self + -other if isinstance(other, (Value, *_NUMBERS)) else NotImplemented

    def __rsub__(self, other: Operand) -> "Value":
        return (-self).__add__(other)

    def __mul__(self, times: int) -> "Value":
        if not isinstance(times, int):
            return NotImplemented
        return _computed(lambda job: job.multiple(form_of(self, job), times))

    __rmul__ = __mul__

    def __setattr__(self, name: str, _new: object) -> NoReturn:
        raise AttributeError(_("a Value never changes"))

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(_("a Value never changes"))

    def __reduce__(self) -> tuple[type["Value"], tuple[str]]:
        return Value, (self.text(Style.JSON),)

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self

    @cached_property
    def _term(self) -> Term | None:
        term = None
        for term in terms_of(self._outline):
            if term is None:
                break
        return term

    @cached_property
    def _name(self) -> str | None:
        return writing.short_name(self._outline, NAME_LIMIT)

    @cached_property
    def _thermography(self) -> tuple[Fraction, Fraction]:
        return mean_and_temperature(self._outline)

    def _options(self, side: int) -> tuple["Value", ...]:
        with Job().running() as job:
            options = [value_of(g, job) for g in job.store.options(form_of(self, job))[side]]
        # The order must not depend on what else the store has held.
        return tuple(sorted(options, key=lambda g: (g.birthday, g.subpositions, g._outline.digest)))


def value_of(form: Form, job: Job) -> Value:
    """A form of the job's store as a value that outlives it."""
    value = object.__new__(Value)
    vars(value).update(
        _outline=job.store.outline(form, job.budget), _home=(weakref.ref(job.store), form)
    )
    return value


def form_of(source: "str | Operand", job: Job) -> Form:
    """A value, its text or a number, as a form of the job's store."""
    if isinstance(source, Value):
        store, form = source._home
        if store() is not job.store:
            form = job.store.build(source._outline, job.budget)
            vars(source)["_home"] = weakref.ref(job.store), form
        return form
    if isinstance(source, str):
        return single_form(read_expression(source), job)
    if not isinstance(source, _NUMBERS):
        raise TypeError(
            _("a value is made from text or a number, not {type}").format(
                type=type(source).__name__
            )
        )
    is_finite = not isinstance(source, float) or math.isfinite(source)
    # No one who writes 0.1 means the nearest fraction with a denominator of 2^55.
    number = Fraction(str(source) if isinstance(source, float) else source) if is_finite else None
    if number is None or number.denominator.bit_count() != 1:
        message = _("{text} is not a game; the denominator must be a power of 2")
        raise ClobberError(message.format(text=source))
    return TermBuilder(job).form(Term(number))


def atomic_weight_of(value: Value, job: Job) -> Value | None:
    """The atomic weight, worked out within the job's limits."""
    if not value.is_all_small:
        return None
    return value_of(job.store.atomic_weight(form_of(value, job), job.budget), job)


def thermography_of(value: Value, job: Job) -> tuple[Fraction, Fraction]:
    """The mean and the temperature, worked out within the job's limits."""
    return mean_and_temperature(value._outline, job.check)


def brief_text(value: Value, style: Style, limit: int) -> str:
    """The name if it has at most `limit` characters, else a summary."""
    if style in (Style.BRACES, Style.JSON):
        style = Style.ASCII
    name = writing.short_name(value._outline, limit)
    return _respelled(name, style) if name else _summary(value._outline, style)


def _respelled(name: str, style: Style) -> str:
    if style is Style.UNICODE:
        return styles.to_unicode(name)
    return styles.to_latex(name) if style is Style.LATEX else name


def _summary(outline: core.Outline, style: Style) -> str:
    text = writing.summary(outline)
    return (
        rf"\langle\mathrm{{{text[1:-1].replace(' ', '~')}}}\rangle"
        if style is Style.LATEX
        else text
    )


def _computed(work: Callable[[Job], Form]) -> Value:
    with Job().running() as job:
        return value_of(work(job), job)


def _in_order(low: Operand, high: Operand) -> bool:
    # Every value lies within its birthday of zero.
    reach = core.MAX_BIRTHDAY
    if not isinstance(low, Value) and (low < -reach or low > reach):
        return low < 0
    if not isinstance(high, Value) and (high < -reach or high > reach):
        return high > 0
    with Job().running() as job:
        return job.less_equal(form_of(low, job), form_of(high, job))
