"""The mean and the temperature of a game, from its thermograph, in exact fractions."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, reduce
from itertools import pairwise

from clobber._native import core
from clobber.values.terms import number_between

_Wall = tuple[tuple[Fraction, Fraction], ...]
"""What a player gets, from that player's side, by temperature: the corners from 0 up, after the
last of which it stays level."""

_ZERO = Fraction(0)


def mean_and_temperature(
    outline: core.Outline, check: Callable[[], None] = lambda: None
) -> tuple[Fraction, Fraction]:
    """A number m/2^k has the temperature -1/2^k, and any other game one of 0 or more."""
    if outline.is_all_small and len(outline) > 1:
        return _ZERO, _ZERO
    walls = _Walls()
    numbers: list[Fraction | None] = []
    # For each subposition, what Left gets and what Right gets when the other moves first.
    left_gets: list[int] = []
    right_gets: list[int] = []
    for place in range(len(outline)):
        check()
        lefts, rights = outline.options(place)
        number = _number([numbers[i] for i in lefts], [numbers[i] for i in rights])
        if number is None:
            mean, temperature, for_left, for_right = walls.cool(
                walls.best(frozenset(left_gets[i] for i in lefts)),
                walls.best(frozenset(right_gets[i] for i in rights)),
            )
        else:
            mean, temperature = number, Fraction(-1, number.denominator)
            for_left, for_right = walls.add(((_ZERO, number),)), walls.add(((_ZERO, -number),))
        numbers.append(number)
        left_gets.append(for_left)
        right_gets.append(for_right)
    return mean, temperature


def _number(lefts: Sequence[Fraction | None], rights: Sequence[Fraction | None]) -> Fraction | None:
    if len(lefts) > 1 or len(rights) > 1 or any(x is None for x in (*lefts, *rights)):
        return None
    return number_between(*([x for x in side if x is not None] for side in (lefts, rights)))


class _Walls:
    """Walls by number. A large form has few different ones, so each step is worked out once."""

    def __init__(self) -> None:
        self._walls: list[_Wall] = []
        self._numbers: dict[_Wall, int] = {}
        self.cool = cache(self._cool)
        self._higher = cache(lambda a, b: self.add(_upper(self._walls[a], self._walls[b])))

    def add(self, wall: _Wall) -> int:
        number = self._numbers.setdefault(wall, len(self._walls))
        if number == len(self._walls):
            self._walls.append(wall)
        return number

    def best(self, numbers: frozenset[int]) -> int:
        return reduce(self._higher, sorted(numbers))

    def _cool(self, left_best: int, right_best: int) -> tuple[Fraction, Fraction, int, int]:
        """The mean, the temperature, and the walls of Left and of Right as the second player."""
        left, right = self._walls[left_best], self._walls[right_best]
        temperature = _freezing_point(left, right)

        def second_player_gets(first: _Wall) -> int:
            corners = [t for t, _height in first if t < temperature] + [temperature]
            return self.add(_straightened([(t, t - _at(first, t)) for t in corners]))

        mean = _at(left, temperature) - temperature
        return mean, temperature, second_player_gets(right), second_player_gets(left)


def _at(wall: _Wall, t: Fraction) -> Fraction:
    for (t0, v0), (t1, v1) in pairwise(wall):
        if t < t1:
            return v0 + (v1 - v0) * (t - t0) / (t1 - t0)
    return wall[-1][1]


def _corners(a: _Wall, b: _Wall) -> list[Fraction]:
    return sorted({t for t, _height in a + b})


def _root(t0: Fraction, gap0: Fraction, t1: Fraction, gap1: Fraction) -> Fraction:
    return t0 + (t1 - t0) * gap0 / (gap0 - gap1)


def _upper(a: _Wall, b: _Wall) -> _Wall:
    gaps = {t: _at(a, t) - _at(b, t) for t in _corners(a, b)}
    crossings = [_root(*p, *q) for p, q in pairwise(gaps.items()) if p[1] * q[1] < 0]
    return _straightened([(t, max(_at(a, t), _at(b, t))) for t in sorted([*gaps, *crossings])])


def _freezing_point(left: _Wall, right: _Wall) -> Fraction:
    """The least tax on moves at which moving first gains nothing."""
    gains = [(t, _at(left, t) + _at(right, t) - 2 * t) for t in _corners(left, right)]
    for before, after in pairwise(gains):
        if after[1] <= 0:
            return before[0] if before[1] == 0 else _root(*before, *after)
    return gains[-1][0] + gains[-1][1] / 2


def _straightened(points: list[tuple[Fraction, Fraction]]) -> _Wall:
    slopes = [(v1 - v0) / (t1 - t0) for (t0, v0), (t1, v1) in pairwise(points)] + [_ZERO]
    bends = zip(points[1:], pairwise(slopes), strict=True)
    return (points[0], *(point for point, (below, above) in bends if below != above))
