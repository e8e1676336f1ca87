"""Play, analyse and solve Clobber, Cannibal Clobber and San Jego.

The names in `__all__` are the public API. The subpackages are the package's own.
"""

from clobber._board import Board
from clobber._errors import ClobberError, IllegalMoveError, LimitError, NotationError
from clobber.rules import BLACK, WHITE, Color, Game, Move, Outcome, Square

__all__ = [
    "BLACK",
    "WHITE",
    "Board",
    "ClobberError",
    "Color",
    "Game",
    "IllegalMoveError",
    "LimitError",
    "Move",
    "NotationError",
    "Outcome",
    "Square",
]
