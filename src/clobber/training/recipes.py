"""What each network is trained on."""

import random
from dataclasses import dataclass, replace

from clobber.rules import BLACK, WHITE, Game, Position, checkerboard, shuffled


@dataclass(frozen=True)
class Recipe:
    """How one network learns."""

    game: Game
    sizes: tuple[tuple[int, int], ...]
    """Each is drawn equally often."""
    rounds: int
    small_islands: tuple[int, int] | None = None
    """For each half of the games, the most stones of an island that is replaced by its value."""
    is_guide: bool = False
    """A guide also learns what proofs cost, and steers the solver."""
    exploration: float = 0.06
    trace_decay: float = 0.6

    def start(self, chance: random.Random) -> Position:
        """A checkerboard, a shuffled board, or a shuffled board with empty squares."""
        board = checkerboard(*chance.choice(self.sizes), self.game, chance.choice((WHITE, BLACK)))
        kind = chance.random()
        if kind < 0.7:
            return board
        board = shuffled(board, chance.getrandbits(32))
        if kind < 0.85:
            return board
        return replace(board, cells=tuple(cell * (chance.random() > 0.2) for cell in board.cells))


_SQUARISH = tuple((side, side + more) for side in range(5, 11) for more in (0, 1))
_PLAYED = (*_SQUARISH, (4, 5), (30, 1), (12, 2), (9, 3))
# Every board of 20 to 42 squares, the wider ones more often, and some strips.
_SOLVABLE = (
    *((files, ranks) for ranks in range(2, 7) for files in range(ranks, 22)
      for _copy in range(min(ranks - 1, 3)) if 20 <= files * ranks <= 42),
    *((files, 1) for files in range(35, 80, 7)),
)  # fmt: skip
# The other questions are harder, so they are asked of smaller boards.
_SMALL = tuple(
    (files, ranks)
    for ranks in range(2, 6)
    for files in range(ranks, 16)
    if 16 <= files * ranks <= 30
)

RECIPES = {
    "clobber": Recipe(Game.CLOBBER, _PLAYED, rounds=300, small_islands=(8, 10)),
    "cannibal": Recipe(Game.CANNIBAL, _PLAYED, rounds=60),
    "sanjego": Recipe(Game.SANJEGO, _PLAYED, rounds=20),
    "sanjego-enemy": Recipe(Game.SANJEGO_ENEMY, _PLAYED, rounds=60),
    "clobber-guide": Recipe(Game.CLOBBER, _SOLVABLE, 700, small_islands=(11, 11), is_guide=True),
    "cannibal-guide": Recipe(Game.CANNIBAL, _SMALL, 150, small_islands=(8, 8), is_guide=True),
    "cannibal-margin-guide": Recipe(Game.CANNIBAL, _SMALL, rounds=60, is_guide=True),
    "sanjego-guide": Recipe(Game.SANJEGO, _SMALL, rounds=80, is_guide=True),
    "sanjego-enemy-guide": Recipe(Game.SANJEGO_ENEMY, _SMALL, rounds=80, is_guide=True),
}
