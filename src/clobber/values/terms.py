"""The games that have names of their own: a number, arrows and a star, side by side."""

import math
from collections.abc import Iterator, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from clobber._native import core
from clobber.values.jobs import ZERO, Form, Job, too_large

Number = int | Fraction
"""Most are 0, and Python's integers are far faster than its fractions."""


class Arrows(StrEnum):
    """What the count of an infinitesimal counts."""

    MULTIPLE = "{}"
    NTH = "<{}>"
    SERIES = "[{}]"


class Infinitesimal(NamedTuple):
    """Arrows, which point down if `ups` is negative, plus the nimber `star`."""

    ups: int = 0
    star: int = 0
    arrows: Arrows = Arrows.MULTIPLE

    def __neg__(self) -> "Infinitesimal":
        return Infinitesimal(-self.ups, self.star, self.arrows)

    def __str__(self) -> str:
        arrow, size = "^" if self.ups > 0 else "v", abs(self.ups)
        repeated = self.arrows is Arrows.MULTIPLE and size <= 2
        arrows = arrow * size if repeated else arrow + self.arrows.value.format(size)
        return arrows + {0: "", 1: "*"}.get(self.star, f"*{self.star}")


NOTHING = Infinitesimal()
_NIMBERS = [Infinitesimal(star=star) for star in range(core.MAX_BIRTHDAY + 1)]
_Sides = tuple[frozenset[Infinitesimal], frozenset[Infinitesimal]]


class Term(NamedTuple):
    """A number plus an infinitesimal."""

    number: Number
    small: Infinitesimal = NOTHING

    def __str__(self) -> str:
        return f"{self.number or ''}{self.small}" or "0"

    def plus(self, other: "Term") -> "Term | None":
        """The sum, where it is plain that it is a term too."""
        a, b = sorted((self.small, other.small), key=lambda small: small.arrows is Arrows.MULTIPLE)
        if b.arrows is not Arrows.MULTIPLE or (a.arrows is not Arrows.MULTIPLE and b.ups):
            return None
        small = Infinitesimal(a.ups + b.ups, a.star ^ b.star, a.arrows)
        return Term(self.number + other.number, small)

    def times(self, count: int) -> "Term | None":
        """The multiple, where it is plain that it is a term too."""
        ups, star, arrows = self.small
        if arrows is not Arrows.MULTIPLE and abs(count) != 1:
            return None
        return Term(self.number * count, Infinitesimal(ups * count, star * (count % 2), arrows))


def infinitesimal(ups: int, star: int, arrows: Arrows) -> Infinitesimal:
    """The one spelling of such a game: `^<1>` and `^[1]` are `^`."""
    return Infinitesimal(ups, star, arrows if abs(ups) > 1 else Arrows.MULTIPLE)


@lru_cache(maxsize=1024)
def _options(game: Infinitesimal) -> _Sides:
    """The options of the canonical form. Adding a number adds it to each of them."""
    ups, star, arrows = game
    if ups < 0:
        lefts, rights = _options(-game)
        return frozenset(-g for g in rights), frozenset(-g for g in lefts)
    if ups == 0:
        lefts = frozenset(_NIMBERS[:star])
        return lefts, lefts
    # With a star *m, the moves to a lower *k are gift horses: each is confused with the form given
    # here, since ^[n] + *j > 0 for every j but 1. So leaving them out keeps the value.
    if arrows is Arrows.SERIES:
        shorter = infinitesimal(ups - 1, star, arrows)
        left, right = [NOTHING, shorter] if star == 1 else [shorter], Infinitesimal(star=star ^ 1)
    elif arrows is Arrows.NTH or (ups, star) == (1, 1):
        left, right = _NIMBERS[: star + 1], infinitesimal(1 - ups, star ^ 1, Arrows.SERIES)
    else:
        left, right = [NOTHING], Infinitesimal(ups - 1, star ^ 1)
    return frozenset(left), frozenset([right])


def _guesses(
    lefts: frozenset[Infinitesimal], rights: frozenset[Infinitesimal]
) -> Iterator[Infinitesimal]:
    """Every named game with up arrows that might have these options."""
    if len(lefts) <= 2 and len(rights) == 1:
        (right,) = rights
        if right.ups >= 0:
            yield Infinitesimal(right.ups + 1, right.star ^ 1)
        elif right.star <= 1:
            yield Infinitesimal(1 - right.ups, right.star ^ 1, Arrows.NTH)
        for left in lefts:
            if left.ups > 0 and left.star <= 1:
                yield Infinitesimal(left.ups + 1, left.star, Arrows.SERIES)


def _with_options(sides: _Sides) -> Infinitesimal | None:
    lefts, rights = sides
    if lefts == rights:
        nimber = Infinitesimal(star=len(lefts))
        return nimber if _options(nimber) == sides else None
    mirrored = frozenset(-g for g in rights), frozenset(-g for g in lefts)
    guesses = [*_guesses(lefts, rights), *(-g for g in _guesses(*mirrored))]
    return next((guess for guess in guesses if _options(guess) == sides), None)


def _number_between(lefts: Sequence[Number], rights: Sequence[Number]) -> Number | None:
    """The number whose canonical form has these numbers as options, if that form is one."""
    if lefts and rights:
        return Fraction(lefts[0] + rights[0], 2) if lefts[0] < rights[0] else None
    return lefts[0] + 1 if lefts else rights[0] - 1 if rights else 0


def terms_of(outline: core.Outline) -> Iterator[Term | None]:
    """The name of each subposition in turn, or None for one that has none."""
    terms: list[Term | None] = []
    for place in range(len(outline)):
        lefts, rights = outline.options(place)
        terms.append(term_with_options([terms[i] for i in lefts], [terms[i] for i in rights]))
        yield terms[-1]


def term_with_options(lefts: list[Term | None], rights: list[Term | None]) -> Term | None:
    """The name of a canonical form, from the names of its options."""
    if not (all(lefts) and all(rights)):
        return None
    return _recognise(tuple(filter(None, lefts)), tuple(filter(None, rights)))


@lru_cache(maxsize=4096)
def _recognise(lefts: tuple[Term, ...], rights: tuple[Term, ...]) -> Term | None:
    options = lefts + rights
    if all(term.small == NOTHING for term in options):
        number = _number_between([g.number for g in lefts], [g.number for g in rights])
        if number is not None:
            return Term(number)
    number = options[0].number
    if any(term.number != number for term in options):
        return None
    small = _with_options((frozenset(g.small for g in lefts), frozenset(g.small for g in rights)))
    return None if small is None else Term(number, small)


class TermBuilder:
    """Makes the forms of terms in a job's store, without arithmetic where the form is known."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._by_number: dict[Number, dict[Infinitesimal, Form]] = {}

    def form(self, term: Term) -> Form:
        """The term's form."""
        check_size(term)
        number = term.number
        if number not in self._by_number:
            self._by_number[number] = {NOTHING: _build_number(number, self._job)}
        forms = self._by_number[number]
        wanted = [term.small]
        while wanted:
            game = wanted.pop()
            if game in forms:
                continue
            self._job.check()
            sides = _options(game)
            if missing := (sides[0] | sides[1]).difference(forms):
                wanted += [game, *sorted(missing, key=lambda g: -g.star)]
            else:
                forms[game] = self._job.store.adopt(*([forms[g] for g in side] for side in sides))
        return forms[term.small]


def check_size(term: Term) -> Term:
    """The term, unless a part of it alone is past the limit."""
    number, (ups, star, _arrows) = term
    sizes = (math.trunc(number), number.denominator.bit_length(), ups, star)
    if max(map(abs, sizes)) > core.MAX_BIRTHDAY:
        raise too_large()
    return term


def _build_number(target: Number, job: Job) -> Form:
    """Walk down from zero, keeping the nearest number seen on each side."""
    number: Number = 0
    form = ZERO
    numbers: list[list[Number]] = [[], []]
    forms: list[list[Form]] = [[], []]
    while number != target:
        side = number > target
        numbers[side], forms[side] = [number], [form]
        between = _number_between(*numbers)
        assert between is not None
        number, form = between, job.store.adopt(*forms)
    return form
