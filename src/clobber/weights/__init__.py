"""The networks that ship, and their file format. `clobber train` rebuilds them.

A file is the 8 bytes `CLOBBNET`; the format's version, the rows and the numbers in a row, as
little-endian 16-bit numbers; and zlib-compressed, the rows and then the output weights, in the same
form. Version 1 is a judge, with one row of output weights, and version 2 a guide, with three.
"""

import functools
import random
import struct
import zlib
from contextlib import suppress
from pathlib import Path

from clobber._errors import ClobberError
from clobber._native import core
from clobber.locale import _
from clobber.rules import Game

COUNT = (core.ROWS + 1) * core.HIDDEN
GUIDE_COUNT = (core.GUIDE_ROWS + core.GUIDE_HEADS) * core.HIDDEN

_HEADER = struct.Struct("<8s3H")
_JUDGE_HEADER = _HEADER.pack(b"CLOBBNET", 1, core.ROWS, core.HIDDEN)
_GUIDE_HEADER = _HEADER.pack(b"CLOBBNET", 2, core.GUIDE_ROWS, core.HIDDEN)


def encode(numbers: bytes) -> bytes:
    """The contents of a weights file."""
    header = {2 * COUNT: _JUDGE_HEADER, 2 * GUIDE_COUNT: _GUIDE_HEADER}[len(numbers)]
    return header + zlib.compress(numbers, 9)


def load(file: Path, *, is_guide: bool = False, shaken: bool = False) -> core.Network:
    """The network in a weights file; if `shaken`, one that prefers slightly other moves."""
    header, size = (_GUIDE_HEADER, 2 * GUIDE_COUNT) if is_guide else (_JUDGE_HEADER, 2 * COUNT)
    data = file.read_bytes()
    if not data.startswith(header):
        raise ClobberError(
            _("{file} is not a weights file for this version of clobber").format(file=file)
        )
    unpacker = zlib.decompressobj()
    with suppress(zlib.error, ValueError):
        numbers = unpacker.decompress(data[len(header) :], size + 1)
        if len(numbers) == size and unpacker.eof and not unpacker.unused_data:
            return core.Network(_shake(numbers) if shaken else numbers)
    raise ClobberError(_("the weights file {file} is damaged").format(file=file))


def judge(game: Game) -> core.Network:
    """The engine's network."""
    return _shipped(game.value)


def guide(game: Game, *, margin: bool = False, shaken: bool = False) -> core.Network:
    """The network that steers the solver; in Cannibal, `margin` asks for that of the margin."""
    name = f"{game}-margin-guide" if margin and not game.has_towers else f"{game}-guide"
    return _shipped(name, shaken)


@functools.cache
def _shipped(name: str, shaken: bool = False) -> core.Network:
    file = Path(__file__).with_name(f"{name}.net")
    return load(file, is_guide=name.endswith("-guide"), shaken=shaken)


def _shake(numbers: bytes) -> bytes:
    """Half of the weights move one step towards 0, so all stay in range."""
    layout = struct.Struct(f"<{len(numbers) // 2}h")
    tosses = zip(layout.unpack(numbers), random.Random(0).randbytes(len(numbers) // 2), strict=True)
    return layout.pack(*(each - coin % 2 * ((each > 0) - (each < 0)) for each, coin in tosses))
