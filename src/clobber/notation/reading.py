"""From any text to a position."""

from collections.abc import Callable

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
    board = reading.rows if shape is None else _in_shape(reading.rows, *shape)
    if not game.has_towers:
        _refuse_towers(board)
    cells = tuple(cell for row in reversed(board) for cell in row)
    return Position(game, len(board[0]), len(board), cells, to_move or turn or WHITE)


def _unquoted(text: str) -> str:
    """Without the quotes that were copied with it, or that a Windows shell passes on."""
    inner = text.strip()
    return inner[1:-1] if len(inner) > 2 and inner[0] == inner[-1] and inner[0] in "\"'`" else text


def _read(text: str, format: Format, size: tuple[int, int] | None) -> Reading:
    if format is Format.OPENSPIEL:
        return rows.read_openspiel(text, size)
    return _READERS[format](text)


def _in_shape(board: Rows, files: int, ranks: int) -> Rows:
    if len(board) == 1 and len(board[0]) == files * ranks:
        return fold(board[0], files)
    if (len(board[0]), len(board)) != (files, ranks):
        raise NotationError(
            _("the position is {found}, but the size given is {given}").format(
                found=f"{len(board[0])}x{len(board)}", given=f"{files}x{ranks}"
            )
        )
    return board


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
