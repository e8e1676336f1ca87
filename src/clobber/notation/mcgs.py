"""MCGS's cases: a title, the boards of a sum, and a block of commands."""

import re

from clobber._errors import ClobberError, LimitError, NotationError
from clobber.locale import _
from clobber.notation.caption import color_of
from clobber.notation.formats import Reading, Rows
from clobber.notation.stones import read_rows
from clobber.notation.text import quote
from clobber.rules import MAX_SIDE, MAX_SQUARES, Color, Game

GAMES = {"clobber": Game.CLOBBER, "clobber_1xn": Game.CLOBBER, "cannibal_clobber": Game.CANNIBAL}
TITLE = re.compile(r"\[([^\[\]{}]*)\]")
VERSION = re.compile(r"\{ ?version [^{}]*\}", re.IGNORECASE)

_PART = re.compile(TITLE.pattern + r"|\{([^{}]*)\}|\(([^()]*)\)|([^\s\[{(]+|\S)")
_COMMAND = re.compile(r"([bw])(?: .*)?|n(?: .*)?|winning moves.*|thermograph.*|", re.IGNORECASE)


def looks_like_mcgs(text: str) -> bool:
    """Whether the text opens with a title or has a block of commands."""
    return "{" in text or bool(re.match(r"\s*\[ ?[a-z][\w -]{2,}\]", text, re.IGNORECASE))


def read_mcgs(text: str) -> Reading:
    """One case. The boards of a sum are laid out on one board, with empty squares between."""
    game = title = commands = None
    boards: list[Rows] = []
    for part in _PART.finditer(re.sub(r"\s?\|\s?", "|", " ".join(VERSION.sub("", text).split()))):
        if commands is not None:
            raise NotationError(
                _("{text} follows the end of the position; use --file for many positions").format(
                    text=quote(part[0])
                )
            )
        if part[1] is not None:
            title = part[1].strip().lower()
            if title not in GAMES:
                raise NotationError(
                    _("{title} is another game; these are read: {titles}").format(
                        title=quote(part[0]), titles=", ".join(f"[{name}]" for name in GAMES)
                    )
                )
            if boards and (game or Game.CLOBBER) is not GAMES[title]:
                raise NotationError(_("a sum of boards of different games is not one position"))
            game = GAMES[title]
        elif part[2] is not None:
            commands = part[2]
        else:
            boards.append(_read_board(part[4] or part[3], len(boards) + 1, title))
    if not boards and commands is None:
        raise NotationError(_("the position has a title but no board"))
    return Reading(_lay_out(boards), _mover(commands or ""), game)


def _read_board(text: str, number: int, title: str | None) -> Rows:
    try:
        rows = read_rows(text.split("|"))
    except ClobberError as error:
        if number == 1:
            raise
        raise type(error)(_("board {number}: {error}").format(number=number, error=error)) from None
    if title == "clobber_1xn" and len(rows) > 1:
        raise NotationError(_("a [clobber_1xn] board has one row; write [clobber] for more"))
    return rows


def _mover(commands: str) -> Color | None:
    """The player to move, unless the block asks about both or neither."""
    movers = set()
    # A thermograph's own commas stand between numbers.
    for command in re.split(r",(?= ?[^-0-9 ])", commands):
        match = _COMMAND.fullmatch(command.strip(" ,"))
        if not match:
            raise NotationError(
                _("{command} is not an MCGS command; B or W names the player to move").format(
                    command=quote(command.strip())
                )
            )
        if match[1]:
            movers.add(color_of(match[1]))
    return movers.pop() if len(movers) == 1 else None


def _lay_out(boards: list[Rows]) -> Rows:
    """Side by side if that fits, else on as few shelves as do."""
    if not boards:
        return [[0]]
    widths = [len(board[0]) for board in boards]
    if sum(len(board) * len(board[0]) for board in boards) <= MAX_SQUARES:
        for width in range(min(sum(widths) + len(boards) - 1, MAX_SIDE), max(widths) - 1, -1):
            rows = _shelve(boards, width)
            if len(rows) <= MAX_SIDE and len(rows) * width <= MAX_SQUARES:
                return rows
    raise LimitError(
        _("the {count} boards of the sum do not fit on one board of {squares} squares").format(
            count=len(boards), squares=MAX_SQUARES
        )
    )


def _shelve(boards: list[Rows], width: int) -> Rows:
    rows: Rows = []
    top = left = 0
    for board in boards:
        if left + len(board[0]) > width:
            top, left = len(rows) + 1, 0
        rows += [[0] * width for _row in range(top + len(board) - len(rows))]
        for row, cells in enumerate(board, top):
            rows[row][left : left + len(cells)] = cells
        left += len(board[0]) + 1
    return rows
