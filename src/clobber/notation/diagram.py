"""A board drawn one row to a line, perhaps with labels, a frame or a grid."""

import re

from clobber._errors import LimitError, NotationError
from clobber.locale import _
from clobber.notation.formats import Reading
from clobber.notation.stones import read_rows
from clobber.notation.text import quote, whole_number
from clobber.rules import MAX_SIDE, file_name

_MAX_LINES = 1000
_BAR = "|│┃║"
# A line of hyphens alone may be a row of empty squares, so a rule needs one other sign.
# Half blocks are the seams between the rows of a coloured board.
_RULE = re.compile(
    r"(?=.*[+=\u2500\u2501\u2550])[-+=| \u2500-\u257f]+|[ \u2580-\u259f]+|(?:\| ?:?-{3,}:? ?)+\|"
)
_RANK_LABEL = re.compile(r"([0-9]+)[:)]? ?")
_MARKED = re.compile(r"[\[(<]([^\s0-9\[(<][0-9]*)[\])>]")
_FILE_NAMES = [file_name(file) for file in range(MAX_SIDE)]


def read_diagram(text: str) -> Reading:
    """The board, turned where need be so that its labels stay true."""
    if text.count("\n") >= _MAX_LINES:
        raise LimitError(_("a diagram has at most {limit} lines").format(limit=_MAX_LINES))
    lines = _join_parts([line for line in text.split("\n") if line and not _RULE.fullmatch(line)])
    headings = []
    is_matrix = False
    for end in (0, -1):
        if len(lines) > 1 and (heading := _file_labels(lines[end])):
            headings.append(heading)
            is_matrix = lines.pop(end).strip(f"{_BAR} ")[0].isdigit()
    labelled = [_split_rank_label(line) for line in lines]
    rows = read_rows([_cells(line) for _label, line in labelled])
    if len(set(headings)) > 1:
        raise NotationError(_("the file labels above and below the board differ"))
    for files in headings[:1]:
        if len(files) != len(rows[0]):
            raise NotationError(
                _("the diagram labels {labels} files, but its rows have length {length}").format(
                    labels=len(files), length=len(rows[0])
                )
            )
        rows = [[row[file] for file in files] for row in rows]
    flipped = _rank_one_on_top([label for label, _line in labelled])
    # A matrix's numbers are not ranks, so it stays as it is drawn.
    return Reading(rows[::-1] if flipped and not is_matrix else rows)


def _join_parts(lines: list[str]) -> list[str]:
    """One board from the parts that a narrow screen cuts it into, each with its own labels."""
    height = next((row + 1 for row in range(1, len(lines) - 1) if _file_labels(lines[row])), None)
    if height is None:
        return lines
    *ranks, files = (lines[row::height] for row in range(height))
    joined = []
    for parts in ranks:
        labels, cells = zip(*map(_split_rank_label, parts), strict=True)
        if labels[0] is not None and labels == labels[:1] * len(files):
            joined.append(" ".join([str(labels[0]), *cells]))
    if len(joined) < len(ranks) or not _file_labels(" ".join(files)):
        raise NotationError(
            _("{text} stands under the diagram's file labels, and is not part of it").format(
                text=quote(lines[height])
            )
        )
    return [*joined, " ".join(files)]


def _file_labels(line: str) -> range | None:
    """The files in the order that the line labels them, or None for another kind of line."""
    words = re.sub(f"[{_BAR}]", " ", line.lower()).split()
    if len(words) == 1:
        words = list(words[0])
    count = len(words)
    if words[::-1] == _FILE_NAMES[:count]:
        return range(count)[::-1]
    numbers = [str(number) for number in range(count + 1)]
    return range(count) if words in (_FILE_NAMES[:count], numbers[:-1], numbers[1:]) else None


def _split_rank_label(line: str) -> tuple[int | None, str]:
    # Fairy-Stockfish puts a star on the side of the player to move.
    line = re.sub(rf"(?<=[{_BAR}]) ?([0-9]*) ?\*$", r" \1", line).rstrip()
    line = re.sub(rf"^[{_BAR}] ?(?=[0-9])", "", line)
    left = _RANK_LABEL.match(line)
    line = line[left.end() :] if left else line
    # Digits that touch a stone are its height.
    right = re.search(rf"(?<=[ {_BAR}])[0-9]+$", line)
    if right and (not left or left[1] == right[0]):
        return whole_number(right[0]), line[: right.start()].rstrip()
    return (whole_number(left[1]) if left else None), line


def _cells(line: str) -> str:
    """The row without its frame, its grid, or the brackets that mark a move."""
    boxes = re.split(f"[{_BAR}]", _MARKED.sub(r" \1 ", line))
    if len(boxes) > 2:
        boxes[1:-1] = [box.strip() or "." for box in boxes[1:-1]]
    return " ".join(boxes)


def _rank_one_on_top(labels: list[int | None]) -> bool:
    """Whether rank 1 is drawn on top. Labels that are there must count the rows."""
    count = len(labels)
    if labels == [None] * count or labels == list(range(count)):
        return False
    flipped = labels[0] == 1
    expected = range(1, count + 1) if flipped else range(count, 0, -1)
    for row, (label, rank) in enumerate(zip(labels, expected, strict=True), 1):
        if label != rank:
            raise NotationError(
                _(
                    "row {row} should have the rank label {rank}; is a row missing or mislabelled?"
                ).format(row=row, rank=rank)
            )
    return flipped
