"""Play, analyse and solve Clobber, Cannibal Clobber and San Jego.

The names in `__all__` are the public API. The subpackages are the package's own.
"""

from clobber._board import Board
from clobber._errors import ClobberError, IllegalMoveError, LimitError, NotationError
from clobber.engine import Analysis, Engine, analyse
from clobber.rules import BLACK, WHITE, Color, Game, Move, Outcome, Square
from clobber.solver import Solution, Winner, perft, solve
from clobber.values import CensusEntry, Value, census, clear_value_cache, value

__all__ = [
    "BLACK",
    "WHITE",
    "Analysis",
    "Board",
    "CensusEntry",
    "ClobberError",
    "Color",
    "Engine",
    "Game",
    "IllegalMoveError",
    "LimitError",
    "Move",
    "NotationError",
    "Outcome",
    "Solution",
    "Square",
    "Value",
    "Winner",
    "analyse",
    "census",
    "clear_value_cache",
    "perft",
    "solve",
    "value",
]
