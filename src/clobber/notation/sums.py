"""Tell a position from a typed sum or value, without loading the code that reads those."""

import re
from collections.abc import Mapping
from typing import Any

from clobber._errors import ClobberError, NotationError
from clobber.notation.ambiguity import AmbiguityError, two_readings
from clobber.notation.reading import read_position
from clobber.rules import RULE_SETS, Game, Position

# These are compiled when they are first used, since a plain solve needs few of them.
_SIGN_OF_A_VALUE = r"[−+^*<>=≤≥≠↑↓⇑⇓±·½¼¾⧾⧿\\]|\A\s*v|[TMtm]iny"
_VALUE_OF_MCGS = r"\[(?:up_star|nimber|integer_game|dyadic_rational|switch_game)]"
# A sum may have no other sign, but a mistyped position may have these too.
_SIGN_OF_EITHER = r"[-({]|\|\|"
_LOOK_OF_A_VALUE = (
    r"\A\s*(?:[-{(]|g\d|[\d/.:\s]+\Z|\d*\.[\d(])|[xo] - [\dxov]|\)\.[A-Z]|\.[A-Z][a-z]{3}"
)
_LOOK_OF_A_POSITION = r"(?i)\A\s*\[|\n.*[xo.] ?[xo.|]"
_ENOUGH_TO_TELL = 2000

# A dash may be an empty square or a minus.
_DASHES_BETWEEN_BOARDS = r"(?i)\s*[xo./]{2,}(?: - [xo./]{2,})+\s*"
_DASHES_IN_ROWS = r"[xoXO●○./-]{2,1000}"


def position_or_sum(text: str, notation: Mapping[str, Any]) -> Position | str:
    """The position; or, if it is none and has a sign of a sum or a value, the text as it is."""
    may_be_sum = RULE_SETS[Game(notation["game"] or Game.CLOBBER)].is_sum_of_islands
    may_subtract = may_be_sum and not notation.get("format") and " - " in text
    has_dashes = may_subtract and re.fullmatch(_DASHES_BETWEEN_BOARDS, text)
    try:
        position = read_position(text, **notation)
    except AmbiguityError:
        if not has_dashes:
            raise
    except NotationError:
        if may_be_sum and _has(text, _SIGN_OF_A_VALUE, _VALUE_OF_MCGS, _SIGN_OF_EITHER):
            return text
        raise
    else:
        if not has_dashes:
            return position
    boards = text.strip().split(" - ")
    difference = " - ".join([boards[0], *(f"({board})" for board in boards[1:])])
    raise NotationError(two_readings(" + ".join(boards), difference))


def is_meant_as_value(text: str) -> bool:
    """Of text that is neither, so that it gets the complaint of the likelier reader."""
    start = text[:_ENOUGH_TO_TELL]
    if _has(start, _LOOK_OF_A_POSITION):
        return start.lstrip().startswith("[") and _has(start, _VALUE_OF_MCGS)
    return _has(start, _SIGN_OF_A_VALUE, _LOOK_OF_A_VALUE)


def refuse_dashes_as_squares(text: str, in_file: bool) -> None:
    """Of text that reads as a value. Only `-xxo`, typed on its own, is plainly a negative."""
    if "-" not in (text if in_file else text.lstrip("-")):
        return
    if not re.fullmatch(_DASHES_IN_ROWS, text):
        return
    try:
        read_position(text)
    except ClobberError:
        return
    raise NotationError(two_readings(text.replace("-", "."), text.replace("-", " - ").strip()))


def _has(text: str, *patterns: str) -> bool:
    return any(re.search(pattern, text) for pattern in patterns)
