"""The games, explained to somebody who has never played them."""

from clobber.locale import _
from clobber.rules import Game


def game_name(game: Game) -> str:
    """The name that people use."""
    return {
        Game.CLOBBER: _("Clobber"),
        Game.CANNIBAL: _("Cannibal Clobber"),
        Game.SANJEGO: _("San Jego"),
        Game.SANJEGO_ENEMY: _("San Jego (enemy only)"),
    }[game]


def rules_of(game: Game) -> str:
    """All the rules, one to a line."""
    rules = [_("White and Black take turns."), how_to_move(game), *_details(game), aim(game)]
    if game is Game.CANNIBAL:
        rules.append(_("The winner's margin is the number of moves they could still make alone."))
    if game.has_towers:
        rules.append(_("If the two tallest towers are equal, the game is a draw."))
    return "\n- ".join([game_name(game), *rules])


def how_to_move(game: Game) -> str:
    """What a move is."""
    return {
        Game.CLOBBER: _("Move one of your stones onto an enemy stone next to it."),
        Game.CANNIBAL: _("Move one of your stones onto any stone next to it, even your own."),
        Game.SANJEGO: _("Put one of your towers on any tower next to it, even your own."),
        Game.SANJEGO_ENEMY: _("Put one of your towers on an enemy tower next to it."),
    }[game]


def aim(game: Game) -> str:
    """How to win."""
    if game.has_towers:
        return _("When nobody can move, the tallest tower wins.")
    return _("Whoever cannot move loses.")


def _details(game: Game) -> list[str]:
    step = _("Go one square up, down, left or right: never diagonally, never to an empty square.")
    if not game.has_towers:
        return [step, _("The stone that you land on leaves the board.")]
    return [
        step,
        _("The two towers become one, and it is yours. The number shows how tall it is."),
        _("If you cannot move, you miss your turn. You may not skip a turn at any other time."),
    ]
