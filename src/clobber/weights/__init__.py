"""The networks that ship, and their file format. `clobber train` rebuilds them.

A file is the 8 bytes `CLOBBNET`; the format's version, the rows and the numbers in a row, as
little-endian 16-bit numbers; and zlib-compressed, the rows and one more of output weights, in the
same form.
"""

import functools
import struct
import zlib
from collections.abc import Sequence
from pathlib import Path

from clobber._errors import ClobberError
from clobber._native import core
from clobber.locale import _
from clobber.rules import Game

_VERSION = 1
_HEADER = struct.pack("<8s3H", b"CLOBBNET", _VERSION, core.ROWS, core.HIDDEN)
COUNT = (core.ROWS + 1) * core.HIDDEN
_NUMBERS = struct.Struct(f"<{COUNT}h")


def encode(weights: Sequence[int]) -> bytes:
    """The contents of a weights file."""
    return _HEADER + zlib.compress(_NUMBERS.pack(*weights), 9)


def load(file: Path) -> core.Network:
    """The network in a weights file."""
    data = file.read_bytes()
    if not data.startswith(_HEADER):
        raise ClobberError(
            _("{file} is not a weights file for this version of clobber").format(file=file)
        )
    try:
        return core.Network(_NUMBERS.unpack(zlib.decompress(data.removeprefix(_HEADER))))
    except (zlib.error, struct.error, ValueError) as error:
        raise ClobberError(_("the weights file {file} is damaged").format(file=file)) from error


def judge(game: Game) -> core.Network:
    """The engine's network."""
    return _shipped(game.value)


def guide(game: Game) -> core.Network:
    """The network that orders the solver's moves in Clobber and Cannibal."""
    return _shipped(f"{game}-guide")


@functools.cache
def _shipped(name: str) -> core.Network:
    return load(Path(__file__).with_name(f"{name}.net"))
