"""Read who plays: `8`, `random` or a command, then settings such as `,time=0.1`."""

import os
import re
import shlex
import sys
from collections.abc import Sequence
from dataclasses import dataclass, replace

from clobber._errors import ClobberError
from clobber.arena.limits import Limit, read_limit, read_whole
from clobber.engine import MAX_LEVEL
from clobber.locale import _

RANDOM = "random"

# A comma starts a setting only before `key=`, so commands and values may hold commas.
_SETTING = re.compile(r",\s*(option\.[^,=]+|[a-z]+)\s*=", re.IGNORECASE)
_KEYS = ("name", "time", "clock", "nodes")
_OPTION = "option."


@dataclass(frozen=True, slots=True)
class Player:
    """One entrant of a match."""

    name: str
    engine: str
    """A level, `random`, or the command line of a UCI engine."""
    limit: Limit
    options: tuple[tuple[str, str], ...] = ()

    @property
    def is_level(self) -> bool:
        """Whether this is the package's own engine."""
        return self.engine.isdecimal()

    def command(self) -> list[str]:
        """The program that speaks UCI for this player, and its arguments."""
        if self.is_level:
            # -P keeps a `clobber` folder in the working directory from being imported.
            return [sys.executable, "-P", "-m", "clobber", "uci"]
        if os.path.isfile(self.engine) and os.sep in self.engine:  # noqa: PTH113  # never raises
            return [self.engine]
        try:
            return shlex.split(self.engine, posix=os.name == "posix")
        except ValueError:
            raise ClobberError(
                _("a quotation is not closed in {command}").format(command=repr(self.engine))
            ) from None


def read_players(texts: Sequence[str], default: Limit) -> tuple[Player, ...]:
    """The players, each with a name of its own."""
    players: list[Player] = []
    for text in texts:
        try:
            player = _read_player(text, default)
        except ClobberError as error:
            raise ClobberError(
                _("player {player}: {reason}").format(player=repr(text), reason=error)
            ) from None
        name, copies = player.name, 1
        while any(other.name == name for other in players):
            copies += 1
            name = f"{player.name} #{copies}"
        players.append(replace(player, name=name))
    return tuple(players)


def _read_player(text: str, default: Limit) -> Player:
    if not text.isprintable():
        raise ClobberError(_("control characters are not allowed here"))
    engine, *parts = (part.strip() for part in _SETTING.split(text))
    settings: dict[str, str] = {}
    options = []
    for key, value in zip(parts[::2], parts[1::2], strict=True):
        if key.lower() in settings:
            raise ClobberError(_("{setting} is given twice").format(setting=key))
        settings[key.lower()] = value
        if key.lower().startswith(_OPTION):
            options.append((key[len(_OPTION) :], value))
        elif key.lower() not in _KEYS:
            raise ClobberError(
                _("{given} is not one of: {choices}").format(
                    given=repr(key), choices=", ".join((*_KEYS, "option.NAME"))
                )
            )
    name = engine
    if not engine:
        raise ClobberError(_("a player is a level from 1 to 8, random, or a command"))
    if engine.lower() == RANDOM:
        engine = name = RANDOM
        if options:
            raise ClobberError(_("the random mover has no options"))
    elif engine.isdecimal():
        engine = str(read_whole("level", engine, 1, MAX_LEVEL))
        name = f"level {engine}"
    limit = read_limit(settings.get("time"), settings.get("clock"), settings.get("nodes"))
    return Player(settings.get("name") or name, engine, limit or default, tuple(options))
