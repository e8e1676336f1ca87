"""OpenSpiel's Clobber: its states as boards and back, and the engine as one of its bots.

Its actions are numbered as ours are, so `clobber.rl.to_action` and `to_move` convert those.
"""

from dataclasses import replace

from clobber._board import Board, as_position
from clobber._errors import ClobberError, LimitError
from clobber.engine import MAX_LEVEL
from clobber.locale import _
from clobber.notation import Format, write_position
from clobber.rl._encoding import PLAYERS, AnyBoard
from clobber.rl._extra import needing_extra
from clobber.rl._opponent import Opponent
from clobber.rules import Game

with needing_extra():
    import pyspiel  # type: ignore[import-not-found]  # It has no types.

__all__ = ["Bot", "from_state", "to_state"]

_MOST_FILES, _MOST_RANKS = 26, 99


def to_state(board: AnyBoard) -> pyspiel.State:
    """The same stones on the same squares, with the same player to move, and no history."""
    position = as_position(board)
    if position.game is not Game.CLOBBER:
        raise ClobberError(_("OpenSpiel has Clobber, but not {game}").format(game=position.game))
    if not (2 <= position.files <= _MOST_FILES and 2 <= position.ranks <= _MOST_RANKS):
        message = _("OpenSpiel's boards have 2 to {files} files and 2 to {ranks} ranks")
        raise LimitError(message.format(files=_MOST_FILES, ranks=_MOST_RANKS))
    game = pyspiel.load_game("clobber", {"rows": position.ranks, "columns": position.files})
    return game.new_initial_state(write_position(position, Format.OPENSPIEL))


def from_state(state: pyspiel.State) -> Board:
    """The board of a state, without its history. Player 0 is White."""
    if not isinstance(state, pyspiel.State):
        message = _("a state of OpenSpiel's Clobber is needed, not {given}")
        raise TypeError(message.format(given=type(state).__name__))
    if (name := state.get_game().get_type().short_name) != "clobber":
        message = _("a state of OpenSpiel's Clobber is needed, not {given}")
        raise ClobberError(message.format(given=name))
    # A finished state names no mover, but the mover is the one who lost.
    player = state.returns().index(-1) if state.is_terminal() else state.current_player()
    position = Board(str(state), format=Format.DIAGRAM).position
    return Board(replace(position, turn=PLAYERS[player]))


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """The engine, for either player. The arguments are those of `clobber.rl.Opponent`."""

    def __init__(
        self,
        level: int = MAX_LEVEL,
        *,
        seed: int | None = None,
        time: float | None = None,
        nodes: int | None = None,
    ) -> None:
        pyspiel.Bot.__init__(self)
        self._opponent = Opponent(level, seed=seed, time=time, nodes=nodes)

    def step(self, state: pyspiel.State) -> int:
        """The action that it plays."""
        return self._opponent(from_state(state))

    def provides_policy(self) -> bool:
        """It does, though all the weight is on the action that it plays."""
        return True

    def get_policy(self, state: pyspiel.State) -> list[tuple[int, float]]:
        """Its action, with probability 1."""
        return [(self.step(state), 1.0)]

    def step_with_policy(self, state: pyspiel.State) -> tuple[list[tuple[int, float]], int]:
        """The policy and the action."""
        policy = self.get_policy(state)
        return policy, policy[0][0]

    def restart_at(self, state: pyspiel.State) -> None:
        """It reads each state afresh, so any will do."""
