"""From any text to a position."""

from collections.abc import Callable
from dataclasses import replace

from clobber._errors import NotationError
from clobber.locale import _
from clobber.notation import rows
from clobber.notation.caption import one_game, one_turn, split_caption
from clobber.notation.diagram import read_diagram
from clobber.notation.fen import read_fen
from clobber.notation.formats import Format, Reading, Rows, fold
from clobber.notation.mcgs import read_mcgs
from clobber.notation.recognise import recognise
from clobber.notation.starts import read_size, read_start
from clobber.notation.text import require_text, tidy
from clobber.rules import WHITE, Color, Game, Position

_READERS: dict[Format, Callable[[str], Reading]] = {
    Format.ROWS: rows.read_own_rows,
    Format.DIAGRAM: read_diagram,
    Format.FEN: read_fen,
    Format.CGSUITE: rows.read_cgsuite,
    Format.MCGS: read_mcgs,
    Format.SEGCLOBBER: rows.read_segclobber,
    Format.CODINGAME: rows.read_codingame,
    Format.COURSEWORK: rows.read_coursework,
}


def read_position(
    text: str,
    *,
    game: Game | str | None = None,
    to_move: Color | str | None = None,
    format: Format | str | None = None,
    size: str | None = None,
) -> Position:
    """The position that a text describes, in any notation.

    `to_move` overrides the player that the text names. `game` must agree with a game that the text
    names: the same stones under other rules give other answers, so a difference is likely a slip.
    """
    game = None if game is None else Game(game)
    to_move = None if to_move is None else Color(to_move)
    format = None if format is None else Format(format)
    shape = None if size is None else read_size(size)
    text, caption = split_caption(_unquoted(tidy(require_text(text, "position"))))
    game = one_game(caption.game, game)

    if reading := read_start(text, game or Game.CLOBBER):
        turn = caption.turn or reading.turn
    else:
        reading = _read(text, format or recognise(text, shape), shape)
        turn = one_turn(caption.turn, reading.turn)
    game = one_game(reading.game, game) or Game.CLOBBER
    board = reading.rows
    if shape:
        _check_shape(board, *shape)
    if not game.has_towers:
        _refuse_towers(board)
    cells = tuple(cell for row in reversed(board) for cell in row)
    return Position(game, len(board[0]), len(board), cells, to_move or turn or WHITE)


def _unquoted(text: str) -> str:
    """Without the quotes that were copied with it, or that a Windows shell passes on."""
    is_quoted = len(text) > 2 and text[0] == text[-1] and text[0] in "\"'`"
    return text.strip(text[0]) if is_quoted else text


def _read(text: str, format: Format, size: tuple[int, int] | None) -> Reading:
    if format is Format.OPENSPIEL:
        return rows.read_openspiel(text, size)
    reading = _READERS[format](text)
    if size and format is Format.ROWS and list(map(len, reading.rows)) == [size[0] * size[1]]:
        return replace(reading, rows=fold(reading.rows[0], size[0]))
    return reading


def _check_shape(board: Rows, files: int, ranks: int) -> None:
    if (len(board[0]), len(board)) != (files, ranks):
        raise NotationError(
            _("the position is {found}, but the size given is {given}").format(
                found=f"{len(board[0])}x{len(board)}", given=f"{files}x{ranks}"
            )
        )


def _refuse_towers(board: Rows) -> None:
    for row, cells in enumerate(board, 1):
        for column, cell in enumerate(cells, 1):
            if abs(cell) > 1:
                raise NotationError(
                    _(
                        "row {row}, column {column}: {height} is the height of a tower, "
                        "and only the games sanjego and sanjego-enemy have towers"
                    ).format(row=row, column=column, height=abs(cell))
                )
