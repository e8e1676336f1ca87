"""What each network is trained on."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace

from clobber import weights
from clobber._native import core
from clobber.rules import BLACK, WHITE, Game, Position, checkerboard, shuffled

# Most games start as real ones do. The others keep the network sound on any board that is typed in.
_CHECKERBOARD_SHARE, _FULL_BOARD_SHARE = 0.7, 0.85
_EMPTY_SQUARE_SHARE = 0.2


@dataclass(frozen=True)
class Recipe:
    """How one network learns."""

    game: Game
    sizes: tuple[tuple[int, int], ...]
    """Each is drawn equally often."""
    rounds: int
    small_islands: tuple[int, int] | None = None
    """For each half of the games, the most stones of an island that is replaced by its value."""
    learns_costs: bool = False
    """It is a proof-cost network, for the solver, and not an evaluation network."""
    hidden: int = 32
    """One of `core.hidden_widths()`."""
    channels: int = 0
    """Of a proof-cost network's stone layer: `core.CHANNELS`, or none."""
    outcome_stones: int | None = None
    """The most stones of an island in the table of outcomes that most games use."""
    games_a_start: int = 12
    exploration: float = 0.06
    """The share of moves made at random: a few a game, so that bad moves are met too."""
    trace_decay: float = 0.6
    """The lambda of TD(lambda): higher learns sooner from the game's end, but with more noise."""

    @property
    def architecture(self) -> core.Architecture:
        """The kind, the features and the shape of the network."""
        kind = core.NetworkKind.PROOF_COST if self.learns_costs else core.NetworkKind.EVALUATION
        features = weights.features_of(self.game, margin=self.small_islands is None)
        return core.Architecture(kind, features, self.hidden, self.channels)

    def start(self, rng: random.Random) -> Position:
        """Where a game begins."""
        return random_start(self.game, self.sizes, rng)


def random_start(game: Game, sizes: Sequence[tuple[int, int]], rng: random.Random) -> Position:
    """A checkerboard, a shuffled board, or a shuffled board with empty squares."""
    board = checkerboard(*rng.choice(sizes), game, rng.choice((WHITE, BLACK)))
    kind = rng.random()
    if kind < _CHECKERBOARD_SHARE:
        return board
    board = shuffled(board, rng.getrandbits(32))
    if kind < _FULL_BOARD_SHARE:
        return board
    return replace(
        board, cells=tuple(cell * (rng.random() > _EMPTY_SQUARE_SHARE) for cell in board.cells)
    )


_SQUARISH = tuple((side, side + more) for side in range(5, 11) for more in (0, 1))
_PLAYED = (*_SQUARISH, (4, 5), (30, 1), (12, 2), (9, 3))
# Every board of 24 to 42 squares, the wider ones more often, and some strips.
_SOLVABLE = (
    *((files, ranks) for ranks in range(2, 7) for files in range(ranks, 22)
      for _copy in range(min(2 * ranks - 3, 5)) if 24 <= files * ranks <= 42),
    *((files, 1) for files in range(35, 63, 9)),
)  # fmt: skip
# The other questions are harder, so they are asked of smaller boards.
_SMALL = tuple(
    (files, ranks)
    for ranks in range(2, 6)
    for files in range(ranks, 16)
    if 16 <= files * ranks <= 30
)
_SMALL_AND_WIDE = tuple((files, ranks) for files, ranks in _SMALL for _copy in range(ranks - 1))


def _layered_guide(
    game: Game, sizes: tuple[tuple[int, int], ...], rounds: int, small: int = 0
) -> Recipe:
    return Recipe(
        game,
        sizes,
        rounds,
        small_islands=(small, small) if small else None,
        learns_costs=True,
        channels=core.CHANNELS,
        outcome_stones=13 if game is Game.CLOBBER else None,
        games_a_start=36,
    )


# A name that ends in "-guide" is a proof-cost network's.
RECIPES = {
    "clobber": Recipe(Game.CLOBBER, _PLAYED, rounds=300, small_islands=(8, 10)),
    "cannibal": Recipe(Game.CANNIBAL, _PLAYED, rounds=60),
    "sanjego": Recipe(Game.SANJEGO, _PLAYED, rounds=20),
    "sanjego-enemy": Recipe(Game.SANJEGO_ENEMY, _PLAYED, rounds=60),
    "clobber-guide": _layered_guide(Game.CLOBBER, _SOLVABLE, 160, small=11),
    "cannibal-guide": Recipe(Game.CANNIBAL, _SMALL, 150, small_islands=(8, 8), learns_costs=True),
    "cannibal-margin-guide": Recipe(Game.CANNIBAL, _SMALL, rounds=60, learns_costs=True),
    "sanjego-guide": _layered_guide(Game.SANJEGO, _SMALL_AND_WIDE, 40),
    "sanjego-enemy-guide": _layered_guide(Game.SANJEGO_ENEMY, _SMALL_AND_WIDE, 80),
}
