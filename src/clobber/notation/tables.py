"""CSV with a `board` column, as spreadsheets save it."""

import csv
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from clobber._errors import NotationError
from clobber.locale import _
from clobber.notation.text import plain, quote

_DELIMITERS = ",;\t|"
_MENTIONS_BOARD = re.compile("board", re.IGNORECASE)
_COMMENT = re.compile(r"[\ufeff ]*(?:#[^,;\t|]|//|/\*|```|[%;] )")
_COLUMNS = {"board": "board", "game": "game", "tomove": "to_move"}
_PLAYERS = {"w": "white", "b": "black"}
_LONGEST_HEADER = 100_000


@dataclass(frozen=True, slots=True)
class Header:
    """A table's delimiter, and for each column its key, or nothing if it is not ours."""

    delimiter: str
    keys: tuple[str, ...]


def read_header(line: str) -> Header | None:
    """The header, if the line has a cell `board`."""
    if len(line) > _LONGEST_HEADER or not _MENTIONS_BOARD.search(line):
        return None
    if _COMMENT.match(line):
        return None
    for delimiter in sorted(_DELIMITERS, key=line.count, reverse=True):
        try:
            keys = _keys(next(_reader([line.lstrip("\ufeff")], delimiter)))
        except csv.Error:
            return None
        if "board" in keys:
            return Header(delimiter, keys)
    return None


def read_rows(
    header: Header, lines: Iterator[tuple[int, str | None]]
) -> Iterator[tuple[int, dict[str, str] | NotationError]]:
    """Each row that is not empty, with the line that it starts on. None is a line too long."""
    has_rows = False
    for number, line in lines:
        # A quoted cell may run on over more lines.
        rest = (text or "\0" for _number, text in lines)
        try:
            if line is None:
                raise csv.Error("line too long")
            if _COMMENT.match(line) and header.delimiter not in line:
                continue
            # The line before was only a title that says "Board".
            if not has_rows and (better := read_header(line)) and any(better.keys[1:]):
                header = better if not any(header.keys[1:]) else header
            reader = _reader(chain([line.lstrip("\ufeff\x1a")], rest), header.delimiter, True)
            cells = [_tidy(cell) for cell in next(reader)]
            if any(cells) and _keys(cells) != header.keys:
                has_rows = True
                yield number, _row(header, cells)
        except csv.Error as error:
            message = _("the row is not valid CSV; look at its quotes ({reason})")
            yield number, NotationError(message.format(reason=error))
        except NotationError as error:
            yield number, error


def _reader(lines: Iterable[str], delimiter: str, strict: bool = False) -> Iterator[list[str]]:
    trimmed = (line.rstrip(" \n") + "\n" for line in lines)
    return csv.reader(trimmed, delimiter=delimiter, skipinitialspace=True, strict=strict)


def _tidy(cell: str) -> str:
    """Without spaces round it, or the `="..."` that keeps a spreadsheet from changing it."""
    text = plain(cell).strip()
    return text[2:-1] if text.startswith('="') and text.endswith('"') else text


def _keys(cells: Iterable[str]) -> tuple[str, ...]:
    return tuple(_COLUMNS.get(re.sub(r"[\s_-]", "", _tidy(cell).lower()), "") for cell in cells)


def _row(header: Header, cells: list[str]) -> dict[str, str]:
    if extra := next(filter(None, cells[len(header.keys) :]), None):
        message = _(
            "the row has more cells than the header: {cell}; quote a cell that holds {sign}"
        )
        raise NotationError(message.format(cell=quote(extra), sign=repr(header.delimiter)))
    row: dict[str, str] = {}
    for key, cell in zip(header.keys, cells, strict=False):
        if key and cell and row.setdefault(key, cell) != cell:
            raise NotationError(_('"{key}" is given twice, and the two differ').format(key=key))
    if "board" not in row:
        raise NotationError(_('the line has no "board"'))
    if "to_move" in row:
        row["to_move"] = _PLAYERS.get(row["to_move"].lower(), row["to_move"])
    return row
