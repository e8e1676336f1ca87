"""Read what is asked: a position, a value, a sum or a comparison."""

from contextlib import suppress
from functools import partial
from typing import Any

from clobber._board import Board, as_position
from clobber._errors import ClobberError
from clobber.locale import _
from clobber.notation import read_position
from clobber.notation.sums import is_meant_as_value, refuse_dashes_as_squares
from clobber.rules import Game, Position
from clobber.values.calculator import Calculator, Form, UnfinishedError
from clobber.values.interpreter import position_form, require_values, single_form
from clobber.values.parser import Expression, parse


def question_of(
    source: Board | str, calc: Calculator, game: Game | str | None, **notation: Any
) -> Position | Expression:
    """A board's position, or what a text asks."""
    game = None if game is None else Game(game)
    if isinstance(source, str):
        return read_question(source, calc, game=game, **notation)
    position = as_position(source)
    if game not in (None, position.game):
        message = _("the board is for {board_game}, but the game asked for is {game}")
        raise ClobberError(message.format(board_game=position.game, game=game))
    return position


def question_form(question: Position | Expression, calc: Calculator) -> Form:
    """The form of what `read_question` gives, which must not be a comparison."""
    if isinstance(question, Position):
        return position_form(question, calc)
    return single_form(question, calc)


def read_question(
    text: str, calc: Calculator, *, in_file: bool = False, **notation: Any
) -> Position | Expression:
    """One position, or else a value, a sum or a comparison. `notation` is for `read_position`."""
    if game := notation.get("game"):
        require_values(Game(game))
    read_board = partial(_read_board, notation)
    if notation.get("format") or notation.get("size"):
        with suppress(ClobberError):
            return read_board(text)
    try:
        expression = parse(text, calc, read_board)
    except UnfinishedError:
        raise
    except ClobberError as complaint:
        try:
            return read_board(text)
        except ClobberError:
            if is_meant_as_value(text):
                raise complaint from None
            raise
    refuse_dashes_as_squares(text.strip(), in_file)
    return expression.position_or_self()


def _read_board(notation: dict[str, Any], text: str) -> Position:
    position = read_position(text, **notation)
    require_values(position.game)
    return position
