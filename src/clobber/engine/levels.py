"""Levels 1 to 7: a short look ahead, and a choice that favours the better moves.

They are limited by depth and nodes, never by time, so a seed gives the same game on any machine.
"""

import math
import random
import threading
from typing import NamedTuple

from clobber import _native, weights
from clobber._native import core, to_grid, to_move
from clobber.rules import Move, Position

MAX_LEVEL = 8


class Level(NamedTuple):
    """How a level chooses."""

    depth: int
    nodes: int
    candidates: int
    """How many of the best moves it considers."""
    temperature: float
    """A move that is this much worse, in logits, is chosen e times less often."""


LEVELS = {
    1: Level(depth=1, nodes=1, candidates=2000, temperature=6.0),
    2: Level(depth=1, nodes=1, candidates=2000, temperature=1.5),
    3: Level(depth=1, nodes=1, candidates=2000, temperature=0.7),
    4: Level(depth=1, nodes=1, candidates=2000, temperature=0.35),
    5: Level(depth=2, nodes=500, candidates=8, temperature=0.2),
    6: Level(depth=4, nodes=3_000, candidates=4, temperature=0.1),
    7: Level(depth=9, nodes=20_000, candidates=2, temperature=0.03),
}

# So that a weak level can overlook even the end of the game.
_SUREST_LOGIT = 6.0
_MEMO_BYTES = 2**20


def choose(
    position: Position,
    level: Level,
    chance: random.Random,
    *,
    time: float | None,
    nodes: int | None,
    stop: threading.Event | None,
) -> Move:
    """A move for a position that is not over. A limit can only make it look less far."""
    budget = _native.budget(time, min(level.nodes, nodes or level.nodes), stop=stop)
    network, memo = weights.judge(position.game), core.Memo(_MEMO_BYTES)
    search = core.search(to_grid(position), network, memo, None)
    found = search.best(level.candidates)
    for depth in range(2, level.depth + 1):
        if not search.deepen(depth, level.candidates, 1, budget):
            break
        found = search.best(level.candidates)
    # Measured from the best, so that a large lead or deficit still tells moves apart.
    losses = ((found[0][0] - score) / core.SCORE_PER_LOGIT for score, _line in found)
    odds = [math.exp(-min(loss, _SUREST_LOGIT) / level.temperature) for loss in losses]
    _score, line = chance.choices(found, odds)[0]
    return to_move(position, line[0])
