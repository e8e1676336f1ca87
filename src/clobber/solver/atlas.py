"""The solved boards. `scripts/make_atlas.py` writes the file."""

import json
from pathlib import Path
from typing import NamedTuple

FILE = Path(__file__).with_name("atlas.jsonl")
HEADER = {"format": "clobber-atlas", "version": 1}


class Entry(NamedTuple):
    """A checkerboard, with one player moving first."""

    game: str
    board: str
    first: str
    winner: str
    score: int | None
    move: str | None
    nodes: int
    confirms: str | None
    """Who published the result. With none it is new to our knowledge, and its proof was checked."""

    @property
    def command(self) -> str:
        """What gave the entry."""
        return f"clobber solve {self.board} --game {self.game} --to-move {self.first} --threads 1"


def entries() -> list[Entry]:
    """By game, then by size."""
    _header, *lines = FILE.read_text(encoding="utf-8").splitlines()
    return [Entry(**json.loads(line)) for line in lines]
