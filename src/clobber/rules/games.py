"""What sets the games apart."""

from clobber.rules.basics import Choice


class Game(Choice):
    """A set of rules. It equals its name: `Game.CANNIBAL == "cannibal"`."""

    __module__ = "clobber"

    CLOBBER = "clobber"
    CANNIBAL = "cannibal"
    SANJEGO = "sanjego"
    SANJEGO_ENEMY = "sanjego-enemy"

    @property
    def takes_own(self) -> bool:
        """Whether a move may end on a stone of the mover's own colour."""
        return self in (Game.CANNIBAL, Game.SANJEGO)

    @property
    def has_towers(self) -> bool:
        """Whether stones pile up. Then a player with no move passes, and height decides."""
        return self in (Game.SANJEGO, Game.SANJEGO_ENEMY)
