"""What sets the games apart: one `RuleSet` for each."""

from dataclasses import dataclass
from enum import Enum, auto

from clobber._errors import ClobberError
from clobber._pickling import exported_by
from clobber.locale import _
from clobber.rules.basics import Choice


@exported_by("clobber")
class Game(Choice):
    """A set of rules. It equals its name: `Game.CANNIBAL == "cannibal"`."""

    CLOBBER = "clobber"
    CANNIBAL = "cannibal"
    SANJEGO = "sanjego"
    SANJEGO_ENEMY = "sanjego-enemy"
    IMPARTIAL = "impartial"
    IMPARTIAL_CANNIBAL = "impartial-cannibal"

    @property
    def takes_own(self) -> bool:
        """Whether a move may end on a stone of the mover's own colour."""
        return RULE_SETS[self].takes_own

    @property
    def has_towers(self) -> bool:
        """Whether stones pile up. Then a player with no move passes, and height decides."""
        return RULE_SETS[self].stacks


class Ending(Enum):
    """When a game ends, and who has won."""

    LAST_MOVE = auto()
    """The first player who cannot move loses."""
    TALLEST_TOWER = auto()
    """A player who cannot move passes. When neither can, the tallest tower wins."""


@dataclass(frozen=True, slots=True, kw_only=True)
class RuleSet:
    """The properties of a game. Code asks for the one that it needs, and never for the name."""

    game: Game
    takes_own: bool = False
    """A move may end on a stone of the mover's own colour."""
    stacks: bool = False
    """The stone that is taken stays under the one that moved, so squares have heights."""
    ending: Ending = Ending.LAST_MOVE
    has_margin: bool = False
    """A win is also counted, in the moves that the winner could still make alone."""
    is_sum_of_islands: bool = True
    """Each island has a value, and the values' sum decides the game."""
    is_all_small: bool = False
    """If one player can move in an island, so can the other, so islands have atomic weights."""
    is_impartial: bool = False
    """Either player may move a stone of either colour, so every value is a nimber."""
    engine_network: str = ""
    """The name of the shipped network that the engine plays with at full strength."""
    level_network: str = ""
    """The same for levels 1 to 7, which keep their strength as the engine's grows."""
    cost_network: str = ""
    """The name of the shipped proof-cost network that orders the solver's moves."""
    margin_cost_network: str | None = None
    """The same, for a solve that asks for the margin."""

    @property
    def has_passes(self) -> bool:
        """Whether a player who cannot move passes."""
        return self.ending is Ending.TALLEST_TOWER

    @property
    def has_score(self) -> bool:
        """Whether the result is a number, which may be a draw, and not just a winner."""
        return self.ending is Ending.TALLEST_TOWER

    @property
    def is_win_or_loss(self) -> bool:
        """Whether the winner is all that there is to play for: no score, and no margin."""
        return not (self.has_score or self.has_margin)

    @property
    def has_engine(self) -> bool:
        """Whether the game has networks, which play, proofs and long solves are built on."""
        return bool(self.engine_network)


RULE_SETS = {
    rules.game: rules
    for rules in (
        RuleSet(
            game=Game.CLOBBER,
            is_all_small=True,
            engine_network="clobber-engine",
            level_network="clobber",
            cost_network="clobber-guide",
        ),
        RuleSet(
            game=Game.CANNIBAL,
            takes_own=True,
            has_margin=True,
            engine_network="cannibal-engine",
            level_network="cannibal",
            cost_network="cannibal-guide",
            margin_cost_network="cannibal-margin-guide",
        ),
        RuleSet(
            game=Game.SANJEGO,
            takes_own=True,
            stacks=True,
            ending=Ending.TALLEST_TOWER,
            is_sum_of_islands=False,
            engine_network="sanjego-engine",
            level_network="sanjego",
            cost_network="sanjego-guide",
        ),
        RuleSet(
            game=Game.SANJEGO_ENEMY,
            stacks=True,
            ending=Ending.TALLEST_TOWER,
            is_sum_of_islands=False,
            engine_network="sanjego-enemy-engine",
            level_network="sanjego-enemy",
            cost_network="sanjego-enemy-guide",
        ),
        RuleSet(game=Game.IMPARTIAL, is_impartial=True, is_all_small=True),
        RuleSet(game=Game.IMPARTIAL_CANNIBAL, takes_own=True, is_impartial=True, is_all_small=True),
    )
}

ENGINE_GAMES = tuple(game for game, rules in RULE_SETS.items() if rules.has_engine)
"""The games that every command takes, and the only ones that an interface for play offers."""


def require_engine(game: Game, caller: str) -> None:
    """Refuse a game that has no engine. `caller` is the command, option or function that asks."""
    if not RULE_SETS[game].has_engine:
        message = _(
            "{caller} does not take the game {game}; solve, value, census, draw and perft do"
        )
        raise ClobberError(message.format(caller=caller, game=game))
