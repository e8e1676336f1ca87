"""Colours, squares, moves and results."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Self

from clobber._errors import ClobberError
from clobber.locale import _


class Choice(StrEnum):
    """One of a few names, in any letter case. Any other name is an error that lists them."""

    @classmethod
    def _missing_(cls, value: object) -> Self:
        for member in cls:
            if isinstance(value, str) and value.strip().lower() == member.value:
                return member
        raise ClobberError(
            _("{given} is not one of: {choices}").format(given=repr(value), choices=", ".join(cls))
        )

    def __repr__(self) -> str:
        return repr(self.value)


class Color(Choice):
    """A player. It equals its name: `WHITE == "white"`."""

    WHITE = "white"
    BLACK = "black"

    @property
    def opponent(self) -> "Color":
        """The other player."""
        return BLACK if self is WHITE else WHITE


WHITE = Color.WHITE
BLACK = Color.BLACK


def file_name(file: int) -> str:
    """`a` for file 0, and after `z` come `aa`, `ab`."""
    return (file_name(file // 26 - 1) if file >= 26 else "") + chr(ord("a") + file % 26)


class Square(NamedTuple):
    """A place on the board, counted from 0: `a1` is `Square(0, 0)`."""

    file: int
    rank: int

    def __str__(self) -> str:
        return f"{file_name(self.file)}{self.rank + 1}" if min(self) >= 0 else repr(self)


@dataclass(frozen=True, slots=True)
class Move:
    """A move from one square onto another. San Jego's pass has neither, and is false."""

    from_square: Square | None
    to_square: Square | None

    @staticmethod
    def null() -> "Move":
        """The pass."""
        return PASS

    def uci(self) -> str:
        """The move as UCI writes it: `a2a1`, or `0000` for a pass."""
        return str(self) if self else "0000"

    def __bool__(self) -> bool:
        return self.from_square is not None or self.to_square is not None

    def __str__(self) -> str:
        return f"{self.from_square}{self.to_square}" if self else "pass"

    def __repr__(self) -> str:
        return f"<Move {self}>"


PASS = Move(None, None)


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended."""

    winner: Color | None
    """None for a draw, which only San Jego has."""
    margin: int | None = None
    """Cannibal: the moves that the winner could still make alone."""
    score: int | None = None
    """San Jego: White's tallest tower minus Black's."""

    def result(self) -> str:
        """The result as PGN writes it: `1-0`, `0-1` or `1/2-1/2`."""
        if self.winner is None:
            return "1/2-1/2"
        return "1-0" if self.winner is WHITE else "0-1"
