"""Read the arguments of UCI's commands."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from clobber._errors import ClobberError, NotationError
from clobber._limits import MAX_NODES
from clobber.arena.limits import read_whole
from clobber.locale import _
from clobber.notation import read_move, read_position
from clobber.rules import MAX_PLIES, Position

_MILLISECONDS = 10**12
_NUMBERS = {
    # A clock that has run out may be sent as negative.
    "wtime": (-_MILLISECONDS, _MILLISECONDS),
    "btime": (-_MILLISECONDS, _MILLISECONDS),
    "winc": (0, _MILLISECONDS),
    "binc": (0, _MILLISECONDS),
    "movetime": (0, _MILLISECONDS),
    "movestogo": (0, 10**9),
    "nodes": (1, MAX_NODES),
    "depth": (1, 10**9),
    "mate": (1, 10**9),
    "perft": (0, MAX_PLIES),
}
_LIMITS = {"wtime", "btime", "movetime", "nodes", "depth", "mate", "perft"}
_FLAGS = ("infinite", "ponder", "searchmoves")
_SETOPTION = re.compile(r"name (.+?)(?: value(?: (.*))?)?")


@dataclass(slots=True)
class Go:
    """What a `go` asks for. Times are in milliseconds."""

    numbers: dict[str, int] = field(default_factory=dict)
    infinite: bool = False
    ponder: bool = False
    searchmoves: list[str] = field(default_factory=list)

    @property
    def is_bounded(self) -> bool:
        """Whether the search ends with no further command."""
        return not (self.infinite or self.ponder or _LIMITS.isdisjoint(self.numbers))

    @property
    def depth(self) -> int | None:
        """The plies to search, which `mate` gives in moves."""
        depths = [self.numbers["depth"]] if "depth" in self.numbers else []
        depths += [2 * self.numbers["mate"]] if "mate" in self.numbers else []
        return min(*depths, MAX_PLIES) if depths else None


def read_go(words: Sequence[str]) -> Go:
    """The words after `go`."""
    go = Go()
    listing = False
    rest = iter(words)
    for word in rest:
        if word in _NUMBERS:
            go.numbers[word] = read_whole(word, next(rest, ""), *_NUMBERS[word])
            listing = False
        elif word in _FLAGS:
            go.infinite |= word == "infinite"
            go.ponder |= word == "ponder"
            listing = word == "searchmoves"
        elif listing:
            go.searchmoves.append(word)
        else:
            raise NotationError(
                _("{given} is not one of: {choices}").format(
                    given=repr(word), choices=", ".join((*_NUMBERS, *_FLAGS))
                )
            )
    if "searchmoves" in words and not go.searchmoves:
        raise NotationError(_("searchmoves needs at least one move"))
    return go


def read_setoption(words: Sequence[str]) -> tuple[str, str]:
    """The name and the value after `setoption`."""
    if not (parts := _SETOPTION.fullmatch(" ".join(words))):
        raise NotationError(_("write it as: setoption name NAME value VALUE"))
    return parts[1], parts[2] or ""


class PositionReader:
    """Reads `position` commands. A game's commands grow by a move or two: only those are played."""

    def __init__(self) -> None:
        self._setup: tuple[Position, list[str]] | None = None
        self._moves: list[str] = []
        self._reached: Position | None = None

    def read(self, words: list[str], start: Position) -> Position:
        """The position that the words after `position` name, in the variant that has `start`."""
        cut = words.index("moves") if "moves" in words else len(words)
        setup, moves = words[:cut], words[cut + 1 :]
        known = len(self._moves)
        if self._reached and self._setup == (start, setup) and moves[:known] == self._moves:
            position = self._reached
        else:
            position, known = _set_up(setup, start), 0
        for number, text in enumerate(moves[known:], known + 1):
            try:
                position = position.play(read_move(text, position))
            except ClobberError as error:
                raise type(error)(
                    _("move {number}: {reason}").format(number=number, reason=error)
                ) from None
        self._setup, self._moves, self._reached = (start, setup), moves, position
        return position


def _set_up(words: list[str], start: Position) -> Position:
    if words == ["startpos"]:
        return start
    if len(words) > 1 and words[0] == "fen":
        return read_position(" ".join(words[1:]), game=start.game, format="fen")
    raise NotationError(_("write it as: position startpos|fen FEN [moves MOVE...]"))
