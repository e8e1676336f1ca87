"""`clobber atlas`: the solved boards."""

import json

from clobber.cli.shared.options import GameOption, JsonOption
from clobber.cli.solve.solve_report import mover_in_words, size_in_words
from clobber.locale import _
from clobber.rules import Color, Game
from clobber.solver import Solution, Winner
from clobber.solver.atlas import Entry, entries


def atlas(game: GameOption = None, as_json: JsonOption = False) -> None:
    """List the solved boards of one game, or without --game of all."""
    chosen = [entry for entry in entries() if game in (None, entry.game)]
    if as_json:
        print(json.dumps({"boards": [_as_json(entry) for entry in chosen]}))
    else:
        print(*map(_in_words, chosen), sep="\n")


def _as_json(entry: Entry) -> dict[str, object]:
    keys = entry._asdict() | {"command": entry.command}
    keys["certificate"] = entry.certificate and entry.certificate._asdict()
    if entry.nimber is None:
        del keys["nimber"]
    return keys


def _in_words(entry: Entry) -> str:
    solution = Solution(Winner(entry.winner), None, entry.nodes, 0, entry.score)
    words = [f"{entry.game} {entry.board:5}", mover_in_words(Color(entry.first))]
    verdicts = {Winner.WHITE: _("White wins."), Winner.BLACK: _("Black wins.")}
    words.append(verdicts.get(solution.winner) or _("It is a draw."))
    words += size_in_words(Game(entry.game), solution, False)
    if entry.move:
        words.append(_("Play {move}.").format(move=entry.move))
    if entry.nimber is not None:
        words.append(_("The nimber is {nimber}.").format(nimber=entry.nimber))
    if entry.confirms:
        words.append(_("Confirms {source}.").format(source=entry.confirms))
    elif entry.is_new:
        words.append(_("New to our knowledge."))
    words.append(
        _("Certified by a checked proof.") if entry.certificate else _("Solved by search.")
    )
    return " ".join(words)
