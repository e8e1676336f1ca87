"""The match that a new network must not lose, if it is to replace the best so far."""

from pathlib import Path

from clobber.arena.limits import Nodes
from clobber.arena.players import Player
from clobber.arena.runner import run_match
from clobber.arena.schedule import Match
from clobber.rules import Game, checkerboard

PASSING_SCORE = 0.5

# All message networks are as fast, so equal nodes are equal time, and a busy machine does no harm.
_GAMES, _NODES, _SIDE, _RANDOM_PLIES = 200, 300, 10, 4


def score(game: Game, candidate: Path, best: Path, concurrency: int) -> float:
    """The candidate's share of the points."""
    players = tuple(
        Player(file.stem, "8", Nodes(_NODES), (("EvalFile", str(file.absolute())),))
        for file in (candidate, best)
    )
    match = Match(players, checkerboard(_SIDE, _SIDE, game), _GAMES, _RANDOM_PLIES, 0)
    wins, draws, _losses = run_match(match, concurrency=concurrency).record(0, [1])
    return (wins + draws / 2) / _GAMES
