"""From a canonical form to its name in ASCII."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from clobber._native import core
from clobber.values.terms import Term, term_with_options, terms_of

_MOST_BARS = 4


class _Name(NamedTuple):
    text: str
    bars: int = 0
    """The longest run of bars directly inside its braces, if it is written with braces."""


def short_name(outline: core.Outline, limit: int) -> str | None:
    """The name as researchers write it, or None if that takes more than `limit` characters."""
    terms: dict[int, Term | None] = {}
    names: dict[int, _Name] = {}
    # Depth first, since that soon comes upon a long part if there is one.
    root = len(outline) - 1
    wanted = [root]
    while wanted:
        place = wanted.pop()
        if place in names:
            continue
        lefts, rights = outline.options(place)
        if missing := [option for option in lefts + rights if option not in names]:
            wanted += [place, *missing]
            continue
        term = term_with_options([terms[i] for i in lefts], [terms[i] for i in rights])
        terms[place] = term
        names[place] = _term_name(term) if term else _compound(outline, place, names)
        # `+-` hides the negatives of what it shows, and their names are under twice as long.
        if not term and len(names[place].text) > 2 * limit:
            return None
    return names[root].text if len(names[root].text) <= limit else None


@lru_cache(maxsize=1024)
def _term_name(term: Term) -> _Name:
    return _Name(str(term))


def summary(outline: core.Outline) -> str:
    """What stands in for a name that is too long. It is notation, so it is not translated."""
    return f"<{len(outline)} subpositions, birthday {outline.birthday}>"


def shared_name(outline: core.Outline) -> str:
    """The whole form, with each part that occurs twice defined once: `g1 = ...; {g1|-g1}`."""
    terms = list(terms_of(outline))
    uses = [0] * (len(outline) - 1) + [1]
    for place in reversed(range(len(outline))):
        if terms[place] or not uses[place]:
            continue
        lefts, rights = outline.options(place)
        opposite = outline.negative(place)
        if 0 <= opposite < place:
            uses[opposite] += 2
        else:
            for option in lefts if opposite == place else lefts + rights:
                uses[option] += 1

    names: list[_Name] = []
    definitions: list[str] = []
    for place, term in enumerate(terms):
        opposite = outline.negative(place)
        if term or not uses[place]:
            name = _Name(str(term or ""))
        elif 0 <= opposite < place:
            name = _Name("-" + names[opposite].text)
        else:
            name = _compound(outline, place, names)
            if uses[place] > 1:
                definitions.append(f"g{len(definitions) + 1} = {name.text}")
                name = _Name(f"g{len(definitions)}")
        names.append(name)
    return "; ".join([*definitions, names[-1].text])


def braces(outline: core.Outline, limit: int) -> str | None:
    """The form in `0 { | } ,` alone, or None if that takes more than `limit` characters."""
    texts = ["0"]
    for place in range(1, len(outline)):
        lefts, rights = ([texts[option] for option in side] for side in outline.options(place))
        if sum(map(len, lefts + rights)) > limit:
            return None
        texts.append(f"{{{','.join(lefts)}|{','.join(rights)}}}")
        if len(texts[-1]) > limit:
            return None
    return texts[-1]


def _compound(
    outline: core.Outline, place: int, names: Sequence[_Name] | Mapping[int, _Name]
) -> _Name:
    sides = [[names[option] for option in side] for side in outline.options(place)]
    if outline.negative(place) == place:
        return _Name("+-" + _after_plus_minus(sides[0]))
    texts, bars = [], 1
    for side in sides:
        if len(side) == 1 and 0 < side[0].bars < _MOST_BARS:
            texts.append(side[0].text[1:-1])
            bars = max(bars, side[0].bars + 1)
        else:
            texts.append(_listed(side))
    return _Name("{" + ("|" * bars).join(texts) + "}", bars)


def _after_plus_minus(lefts: list[_Name]) -> str:
    only = lefts[0].text
    if len(lefts) > 1 or lefts[0].bars:
        return "{" + _listed(lefts) + "}"
    # Brackets show that the sign covers all of a sum such as `^^*` or `1^`.
    is_sum = "*" in only or (only[0].isdigit() and ("^" in only or "v" in only))
    return f"({only})" if is_sum or only[0] == "-" else only


def _listed(names: list[_Name]) -> str:
    """Options with names of their own come first."""
    return ",".join(sorted((name.text for name in names), key=lambda text: text[-1] == "}"))
