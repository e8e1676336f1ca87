"""Play, analyse and solve Clobber, Cannibal Clobber and San Jego.

The names in `__all__` are the public API. The subpackages are the package's own.
"""

from clobber._board import Board
from clobber._errors import ClobberError, IllegalMoveError, LimitError, NotationError
from clobber.engine import Analysis, Engine, analyse
from clobber.rules import BLACK, WHITE, Color, Game, Move, Outcome, Square
from clobber.solver import Solution, Winner, perft, solve

__all__ = [
    "BLACK",
    "WHITE",
    "Analysis",
    "Board",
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
    "Winner",
    "analyse",
    "perft",
    "solve",
]
