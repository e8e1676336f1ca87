"""How each Clobber island of up to 13 or 14 stones compares with ten simple games, kept in a file.

The file is a cache for this machine: the bytes `CLOBBOUT`, the format's version and the CRC-32 of
the rest as little-endian 32-bit numbers, and the core's table. One that is of another version, or
damaged, is built again.
"""

import os
import struct
import zlib
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from clobber._native import activity, core
from clobber.locale import _
from clobber.storage.files import home, replacing
from clobber.storage.formats import VERSIONS


class Tier(NamedTuple):
    """One size of the table. It is used by a solver that has searched enough to repay it."""

    stones: int
    bytes: int
    """At most."""
    nodes_to_load: int
    nodes_to_build: int
    bytes_to_build: int
    seconds_to_build: float
    """A solve with a shorter limit does not try."""


TIERS = (
    Tier(13, 56 * 2**20, 2**15, 2**23, 256 * 2**20, 60),
    Tier(14, 256 * 2**20, 2**19, 2**27, 768 * 2**20, 100),
)

_HEADER = struct.Struct("<8sII")
# Small enough to stay in the processor's cache between reading, checking and copying.
_CHUNK = 2**18

# The last one that was read or built, so that a process holds one for all its solvers.
_loaded: dict[Path, core.OutcomeTable] = {}


def is_stored(stones: int) -> bool:
    """Whether there is a file for it, or this process has it."""
    with suppress(OSError):
        return _file(stones) in _loaded or _file(stones).is_file()
    return False


def stored(stones: int, most_bytes: int, budget: core.Budget) -> core.OutcomeTable | None:
    """The table, if it has been built and is whole. Raises `core.Stopped`."""
    file, crc = _file(stones), 0
    if table := _loaded.get(file):
        return table

    def read() -> bytes:
        nonlocal crc
        chunk = source.read(_CHUNK)
        crc = zlib.crc32(chunk, crc)
        return chunk

    try:
        with file.open("rb", buffering=0) as source:
            header, size = source.read(_HEADER.size), os.fstat(source.fileno()).st_size
            if not 0 < size - _HEADER.size <= most_bytes:
                return None
            table = core.read_outcome_table(size - _HEADER.size, read, budget)
    except (OSError, ValueError):
        return None
    return _keep(file, table) if header == _header(crc) and table.stones == stones else None


def build(stones: int, budget: core.Budget) -> core.OutcomeTable:
    """Work the table out, and store it where that is possible."""
    token = activity.set(_("building the table of outcomes, once"))
    try:
        table = core.build_outcome_table(stones, budget)
    finally:
        activity.reset(token)
    file, crc = _file(stones), 0
    with suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as draft:
            draft.seek(_HEADER.size)
            while chunk := table.part(draft.tell() - _HEADER.size, _CHUNK):
                crc = zlib.crc32(chunk, crc)
                draft.write(chunk)
            draft.seek(0)
            draft.write(_header(crc))
    return _keep(file, table)


def _file(stones: int) -> Path:
    return home(cache=True) / f"outcomes-{stones}.table"


def _header(crc: int) -> bytes:
    return _HEADER.pack(b"CLOBBOUT", VERSIONS["outcomes"], crc)


def _keep(file: Path, table: core.OutcomeTable) -> core.OutcomeTable:
    _loaded.clear()
    _loaded[file] = table
    return table
