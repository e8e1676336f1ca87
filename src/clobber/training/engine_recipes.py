"""What each of the engine's networks is trained on."""

from dataclasses import dataclass

from clobber.rules import Game

# The boards of tournaments most of all, and enough others to play well on any.
_SIZES = (
    *[(10, 10)] * 9,
    *[(8, 8)] * 5,
    *[(5, 6), (6, 6), (6, 7), (7, 7), (7, 8), (8, 9), (9, 9), (9, 10), (11, 10)],
    *[(30, 1), (16, 2), (12, 3), (12, 4)],
)


@dataclass(frozen=True)
class EngineRecipe:
    """How one message network learns."""

    game: Game
    rounds: int
    small_island: int | None = None
    """The most stones of an island that is replaced by its value."""
    sizes: tuple[tuple[int, int], ...] = _SIZES
    depths: tuple[int, int] = (48, 72)
    """Of self-play's searches in the first round and the last, where 32 is about a ply."""
    games_a_round: int = 3000
    exploration: float = 0.03
    """The share of moves made at random."""
    trace_decay: float = 0.6
    """The lambda of TD(lambda)."""


ENGINE_RECIPES = {
    "clobber-engine": EngineRecipe(Game.CLOBBER, rounds=260, small_island=10),
    "cannibal-engine": EngineRecipe(Game.CANNIBAL, rounds=100),
    "sanjego-engine": EngineRecipe(Game.SANJEGO, rounds=60),
    "sanjego-enemy-engine": EngineRecipe(Game.SANJEGO_ENEMY, rounds=60),
}
