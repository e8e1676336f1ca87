"""What the referee asks of a player, and the simplest player."""

import random
import time
from dataclasses import dataclass
from typing import Protocol

from clobber.rules import Move, Position


@dataclass(frozen=True, slots=True)
class Turn:
    """A request for a move."""

    position: Position
    moves: tuple[Move, ...]
    """The moves since the opening."""
    go: str
    """The limits, as UCI's `go` takes them."""
    seconds: float
    """After this long the game is lost."""


@dataclass(frozen=True, slots=True)
class Reply:
    """A player's answer, not yet checked."""

    move: str
    seconds: float
    note: str = ""
    """The player's own score and depth."""


class Mover(Protocol):
    """A player at the board. Its faults are `ForfeitError`s."""

    def new_game(self, opening: Position, seed: int) -> None:
        """Get ready, off the clock."""

    def move(self, turn: Turn) -> Reply:
        """Choose a move."""

    def close(self) -> None:
        """Leave for good. Another thread may call this in the middle of a move."""


class RandomMover:
    """Plays any legal move."""

    def __init__(self) -> None:
        self._chance = random.Random()

    def new_game(self, opening: Position, seed: int) -> None:
        self._chance.seed(seed)

    def move(self, turn: Turn) -> Reply:
        began = time.perf_counter()
        moves = turn.position.legal_moves()
        move = moves[int(self._chance.random() * len(moves))]
        return Reply(move.uci(), time.perf_counter() - began)

    def close(self) -> None:
        pass
