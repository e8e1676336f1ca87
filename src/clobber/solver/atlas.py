"""The solved boards. `scripts/make_atlas.py` writes the file."""

import json
from pathlib import Path
from typing import Any, NamedTuple

from clobber.notation import read_size
from clobber.storage.formats import VERSIONS

FILE = Path(__file__).with_name("atlas.jsonl")
HEADER = {"format": "clobber-atlas", "version": VERSIONS["atlas"]}
# We could not open Thiele and Althöfer, ICGA Journal 42(4), 2020, which may have these results.
_WITH_UNREAD_SOURCES = ("sanjego", "sanjego-enemy")


class Certificate(NamedTuple):
    """The record of a run that wrote a proof which the checker accepted. The proof is not kept."""

    sha256: str
    bytes: int
    claims: int
    commit: str
    """Of the code that wrote and checked the proof."""
    command: str
    """At that commit it proves the result again: on one thread, with no checkpoint and with the
    same stored tables, in the same bytes."""


class Entry(NamedTuple):
    """A checkerboard by its size, or another position by its rows, with one player moving first."""

    game: str
    board: str
    first: str
    winner: str
    score: int | None
    move: str | None
    nodes: int
    confirms: str | None
    """Who published the result."""
    recheck_nodes: int | None = None
    """Of the second run, where there was one."""
    certificate: Certificate | None = None
    nimber: int | None = None
    """In an impartial game. The rows of other games have no such key."""
    commit: str | None = None
    """At which the command gave the result."""

    @property
    def is_checkerboard(self) -> bool:
        """Whether `board` is a size."""
        return self.board[0].isdigit()

    @property
    def is_new(self) -> bool:
        """Whether we looked for a source and found none."""
        return self.confirms is None and self.game not in _WITH_UNREAD_SOURCES

    @property
    def command(self) -> str:
        """What gave the entry."""
        solve = f"clobber solve {self.board} --game {self.game}"
        if self.recheck_nodes is None or self.nimber is not None:
            return f"{solve} --to-move {self.first} --threads 1"
        files, ranks = read_size(self.board)
        folder = f"runs/{self.game}-{self.board}"
        if files * ranks % 2:
            return f"{solve} --to-move {self.first} --checkpoint {folder}-{self.first}"
        # A mirror swaps the colours, so a checkpoint holds both movers as one question.
        return f"{solve} --both --checkpoint {folder}"


def entries() -> list[Entry]:
    """The checkerboards, by game and then by size."""
    return [entry for entry in all_entries() if entry.is_checkerboard]


def all_entries() -> list[Entry]:
    """With the other positions, which are only on the page."""
    _header, *lines = FILE.read_text(encoding="utf-8").splitlines()
    return [_entry(**json.loads(line)) for line in lines]


def _entry(certificate: dict[str, Any] | None = None, **keys: Any) -> Entry:
    return Entry(**keys, certificate=Certificate(**certificate) if certificate else None)
