"""Positions and games as the page is sent them. The page knows no rules, so these say it all."""

from typing import Any

from clobber.coach.idle import idle_stones
from clobber.rules import Color, Position
from clobber.rules.islands import in_reading_order, live_islands
from clobber.web.game import Game, text_of

Json = dict[str, Any]


def sketch(position: Position) -> Json:
    """Enough to draw a position."""
    return {
        "game": position.game,
        "files": position.files,
        "ranks": position.ranks,
        "cells": position.cells,
        "turn": position.turn,
        "towers": position.game.has_towers,
    }


def view(position: Position) -> Json:
    """Enough to play in a position."""
    return sketch(position) | {
        "text": text_of(position),
        "moves": list(map(str, position.legal_moves())),
        "idle": idle_stones(position),
        "ending": _ending_on_board(position),
    }


def islands(position: Position) -> list[list[int]]:
    """The islands that have a move in them, as places in `cells`, in reading order."""
    groups = in_reading_order(live_islands(position))
    return [sorted(map(position.index, group)) for group in groups]


def summary(game: Game) -> Json:
    """What a game's page and a list of games both show. It holds no secret."""
    if game.forfeit:
        ending: Json | None = {"winner": game.forfeit[1].opponent, "reason": game.forfeit[0]}
    else:
        ending = _ending_on_board(game.position)
    return {
        "id": game.id,
        "opponent": game.opponent,
        "seats": {
            color: {"name": seat.name, "level": seat.level, "open": seat.is_open}
            for color, seat in game.seats.items()
        },
        "moves": game.moves,
        "created": game.created,
        "ending": ending,
    }


def _ending_on_board(position: Position) -> Json | None:
    outcome = position.outcome()
    if outcome is None:
        return None
    if position.game.has_towers:
        heights = {color: position.tallest(color) for color in Color}
        return {"winner": outcome.winner, "reason": "towers", "heights": heights}
    return {"winner": outcome.winner, "reason": "stuck", "margin": outcome.margin or 0}
