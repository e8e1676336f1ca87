"""A game as HTML, for notebooks."""

import base64
from html import escape

from clobber._board import Board
from clobber.drawing.layout import Marks, lay_out
from clobber.drawing.svg import write_svg
from clobber.rules import BLACK, Move, Position

_MOST_SQUARES = 4000
"""In all the pictures together. A longer game shows every second position, or every third."""


def game_html(board: Board, headers: dict[str, str], comments: dict[int, str]) -> str:
    """The tags; then pictures, each with its move as an arrow, and the comments; then the end."""
    tags = " · ".join(
        f"<b>{escape(str(name))}</b> {escape(str(text))}"
        for name, text in headers.items()
        if str(text).strip("?.*")
    )
    every = 1 + board.ply() * board.files * board.ranks // _MOST_SQUARES
    replay, moves = board.root(), board.move_stack
    figures = []
    for first in range(0, len(moves), every):
        position, words = replay.position, []
        for move in moves[first : first + every]:
            dots = "..." if replay.turn is BLACK else "."
            words.append(f"<b>{replay.fullmove_number}{dots}&nbsp;{move}</b>")
            replay.push(move)
            words.append(escape(comments.get(replay.ply(), "")))
        figures.append(_figure(position, moves[first], " ".join(words)))
    result = board.result() if board.is_game_over() else headers.get("Result", "*")
    figures.append(_figure(board.position, Move.null(), f"<b>{escape(str(result))}</b>"))
    return f"<div><p>{tags}</p><p>{escape(comments.get(0, ''))}</p>{''.join(figures)}</div>"


def _figure(position: Position, move: Move, caption: str) -> str:
    picture = lay_out(position, Marks(turn=False, arrows=[(move, "")]))
    # An image, since a notebook that is not trusted drops inline SVG.
    image = base64.b64encode(write_svg(picture, 0.6).encode()).decode()
    width = max(24 * position.files + 24, 100)
    return (
        f'<div style="display:inline-block;vertical-align:top;margin:4px;max-width:{width}px">'
        f'<img alt="{escape(picture.description)}" src="data:image/svg+xml;base64,{image}">'
        f"<br>{caption}</div>"
    )
