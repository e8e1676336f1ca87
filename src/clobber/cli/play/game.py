"""A game between two players, and its record as PGN."""

import datetime
import io
import os
import secrets
import urllib.parse
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from clobber import pgn
from clobber._board import Board
from clobber._errors import ClobberError
from clobber._limits import check_seconds, check_whole
from clobber.engine import MAX_LEVEL
from clobber.locale import _
from clobber.notation.text import plain, quote
from clobber.rules import BLACK, WHITE, Color, Outcome

FRIENDLY_LEVEL = 2
_MAX_SEED = 2**63 - 1

_SAVE_VERSION = "1"
_HUMAN = "human"
_UNFINISHED = "*"


class ProofSide(NamedTuple):
    """A proof's file, and the side that takes its moves from there."""

    color: Color
    file: str


@dataclass(frozen=True, slots=True)
class Players:
    """Each side is the computer's level, or None for a person."""

    white: int | None = None
    black: int | None = FRIENDLY_LEVEL
    seed: int | None = None
    seconds: float | None = None
    proof: ProofSide | None = None
    """Its side counts as the top level."""

    def proof_of(self, color: Color) -> str | None:
        """The file of the proof that plays a side, if one does."""
        return self.proof.file if self.proof and self.proof.color is color else None

    def name(self, color: Color) -> str:
        """For a record."""
        if self.proof_of(color):
            return "clobber proof"
        return f"clobber level {self.level(color)}" if self.level(color) else "Human"

    def level(self, color: Color) -> int | None:
        """The level that plays a side, or None for a person."""
        return self.white if color is WHITE else self.black

    @property
    def people(self) -> list[Color]:
        """The sides that people play."""
        return [color for color in Color if self.level(color) is None]

    def changed(
        self,
        white: str | None,
        black: str | None,
        seed: int | None,
        seconds: float | None,
        *,
        new_game: bool = False,
    ) -> "Players":
        """These players, but for what is given."""
        white_level = self.white if white is None else _read_level("--white", white)
        # Whoever gives White to the computer, and says no more, means to play Black.
        black_level = None if new_game and white_level else self.black
        keeps_proof = self.proof and (white if self.proof.color is WHITE else black) is None
        return Players(
            white_level,
            black_level if black is None else _read_level("--black", black),
            self.seed if seed is None else check_whole("seed", seed, 0, _MAX_SEED),
            self.seconds if seconds is None else check_seconds(seconds),
            self.proof if keeps_proof else None,
        )


def _read_level(option: str, text: str) -> int | None:
    word = plain(text).strip().lower()
    if word == _HUMAN:
        return None
    if word in map(str, range(1, MAX_LEVEL + 1)):
        return int(word)
    raise ClobberError(
        _("{option} takes human or a level from 1 to 8, not {given}").format(
            option=option, given=quote(text)
        )
    )


def _new_tags() -> dict[str, str]:
    return {"Date": datetime.date.today().strftime("%Y.%m.%d"), "GameId": secrets.token_hex(8)}


@dataclass(slots=True)
class GameInPlay:
    """All that a save holds."""

    board: Board
    players: Players
    resigned: Color | None = None
    tags: dict[str, str] = field(default_factory=_new_tags)
    comments: dict[int, str] = field(default_factory=dict)

    @property
    def id(self) -> str:
        """Tells this game's files from those of other games."""
        return self.tags["GameId"]

    def outcome(self) -> Outcome | None:
        """The result on the board or by resignation, or None while the game goes on."""
        return Outcome(self.resigned.opponent) if self.resigned else self.board.outcome()

    def take_back(self) -> int:
        """Go back to before a person's last choice. Returns the plies undone, which may be 0."""
        earlier = self.board.copy()
        while earlier.ply():
            if earlier.pop() and earlier.turn in self.players.people:
                undone = self.board.ply() - earlier.ply()
                self.board, self.resigned = earlier, None
                self.comments = {
                    ply: text for ply, text in self.comments.items() if ply <= earlier.ply()
                }
                return undone
        return 0

    def to_pgn(self) -> str:
        """The record, which `from_pgn` reads back."""
        outcome, proof = self.outcome(), self.players.proof
        sides = {color: self.players.level(color) for color in Color}
        tags = {
            **{color.title(): self.players.name(color) for color in Color},
            **self.tags,
            "Result": outcome.result() if outcome else _UNFINISHED,
            "SaveVersion": _SAVE_VERSION,
            **{f"{color.title()}Player": str(level or _HUMAN) for color, level in sides.items()},
            "PlyCount": str(self.board.ply()),
        }
        optional = {
            "Seed": self.players.seed,
            "MoveTime": self.players.seconds,
            "Resigned": self.resigned,
            # Escaped, since a file's name may hold what a tag cannot.
            "Proof": proof and f"{proof.color} {urllib.parse.quote(os.fsencode(proof.file))}",
        }
        tags |= {name: str(given) for name, given in optional.items() if given is not None}
        return pgn.write_game(pgn.Record(self.board, tags, self.comments))

    @classmethod
    def from_pgn(cls, text: str) -> Self:
        """A save of ours, or any other record of one game."""
        stream = io.StringIO(text)
        records = pgn.read_games(stream)
        record = next(records, None)
        if record is None:
            raise ClobberError(_("there is no game in it"))
        if next(records, None):
            raise ClobberError(_("it holds more than one game"))
        tags = _new_tags() | record.headers
        ours = "SaveVersion" in tags
        if tags.pop("SaveVersion", _SAVE_VERSION) != _SAVE_VERSION:
            raise ClobberError(_("this game was saved by a newer version of clobber"))
        try:
            # A file that was cut short may still be well formed.
            complete = not ours or record.board.ply() >= int(tags.pop("PlyCount"))
            seed, seconds, resigned = (tags.pop(n, None) for n in ("Seed", "MoveTime", "Resigned"))
            players = Players().changed(
                tags.pop("WhitePlayer", None),
                tags.pop("BlackPlayer", None),
                int(seed) if ours and seed else None,
                float(seconds) if ours and seconds else None,
            )
            if ours and "Proof" in tags:
                side, file = tags.pop("Proof").split(" ")
                proof = ProofSide(Color(side), os.fsdecode(urllib.parse.unquote_to_bytes(file)))
                players = replace(players, proof=proof)
            loser = Color(resigned) if resigned else None
        except (KeyError, ValueError):
            raise ClobberError(_("its tags are damaged")) from None
        if not complete or text.rstrip().endswith("]"):
            raise ClobberError(_("its last moves are missing"))
        for color in (WHITE, BLACK):
            if tags.get(color.title()) in ("?", players.name(color)):
                del tags[color.title()]
        return cls(record.board, players, loser, tags, dict(record.comments))
