"""From a record to PGN."""

import re
from collections.abc import Iterator

from clobber._board import Board
from clobber._errors import LimitError, NotationError
from clobber.locale import _
from clobber.notation.text import quote, require_text
from clobber.pgn._record import (
    BOARD_TAGS,
    MAX_TAGS,
    RESULTS,
    ROSTER,
    TAG_NAME,
    VARIANTS,
    VERSION,
    VERSION_TAG,
    Record,
    escape,
    standard_name,
)
from clobber.rules import BLACK

_LINE_LENGTH = 79


def write_game(record: Record | Board) -> str:
    """One game as PGN. It ends with an empty line, so games can be written one after another."""
    if isinstance(record, Board):
        record = Record(record)
    if not isinstance(record, Record) or not isinstance(record.board, Board):
        raise TypeError(_("write_game takes a Board, or a Record that holds one"))
    return text_of_game(record, _movetext(record))


def text_of_game(record: Record, words: Iterator[str]) -> str:
    tags = _tags(record)
    lines = [f'[{name} "{_tag_text(text)}"]' for name, text in tags.items()]
    lines += ["", ""]
    for word in (*words, tags["Result"]):
        if lines[-1] and len(lines[-1]) + 1 + len(word) > _LINE_LENGTH:
            lines.append("")
        lines[-1] += f" {word}" if lines[-1] else word
    return "\n".join(lines) + "\n\n"


def _tags(record: Record) -> dict[str, str]:
    tags = dict(ROSTER)
    for name, text in record.headers.items():
        if not re.fullmatch(TAG_NAME, require_text(name, "tag")):
            raise NotationError(
                _("{name} cannot name a PGN tag; use letters, digits and _").format(
                    name=quote(name)
                )
            )
        if standard_name(name) not in BOARD_TAGS:
            tags[standard_name(name)] = require_text(str(text), name)
    if record.board.is_game_over():
        tags["Result"] = record.board.result()
    if tags["Result"] not in RESULTS:
        raise NotationError(
            _("{given} is not a result: 1-0, 0-1, 1/2-1/2 or *").format(given=quote(tags["Result"]))
        )
    tags |= _start_tags(record.board.root()) | {VERSION_TAG: VERSION}
    if len(tags) > MAX_TAGS:
        raise LimitError(_("a game has at most {limit} tags").format(limit=MAX_TAGS))
    return tags


def _start_tags(start: Board) -> dict[str, str]:
    size = f"{start.files}x{start.ranks}"
    sized = (name for name, meaning in VARIANTS.items() if meaning == (start.game, size))
    variant = next(sized, start.game.value)
    if start == Board(VARIANTS[variant][1], game=start.game):
        return {"Variant": variant}
    return {"Variant": variant, "SetUp": "1", "FEN": start.fen()}


def _tag_text(text: str) -> str:
    return escape(text, comment=False).replace("\\", "\\\\").replace('"', '\\"')


def _movetext(record: Record) -> Iterator[str]:
    moves = record.board.move_stack
    for ply in record.comments:
        if ply not in range(len(moves) + 1):
            raise NotationError(
                _("there is a comment after ply {ply}, but the last ply is {last}").format(
                    ply=repr(ply), last=len(moves)
                )
            )
    black_starts = record.board.root().turn is BLACK
    for ply in range(len(moves) + 1):
        comment = require_text(record.comments.get(ply, ""), "comment")
        if comment:
            yield f"{{{escape(comment, comment=True)}}}"
        if ply == len(moves):
            return
        number, is_black = divmod(ply + black_starts, 2)
        if not is_black:
            yield f"{number + 1}. {moves[ply]}"
        elif comment or ply == 0:
            yield f"{number + 1}... {moves[ply]}"
        else:
            yield str(moves[ply])
