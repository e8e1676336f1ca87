"""The three games in plain Python: the specification that the native core is tested against."""

from clobber.rules.basics import BLACK, PASS, WHITE, Color, Move, Outcome, Square, file_name
from clobber.rules.games import Game
from clobber.rules.position import (
    MAX_MOVES,
    MAX_PLIES,
    MAX_SIDE,
    MAX_SQUARES,
    MAX_STONES,
    Position,
    check_size,
)
from clobber.rules.starts import checkerboard, random_opening, shuffled

__all__ = [
    "BLACK",
    "MAX_MOVES",
    "MAX_PLIES",
    "MAX_SIDE",
    "MAX_SQUARES",
    "MAX_STONES",
    "PASS",
    "WHITE",
    "Color",
    "Game",
    "Move",
    "Outcome",
    "Position",
    "Square",
    "check_size",
    "checkerboard",
    "file_name",
    "random_opening",
    "shuffled",
]
