"""Levels 1 to 7: a short look ahead, and a choice that favours the better moves.

They are limited by depth and nodes, never by time, so a seed gives the same game on any machine.
"""

import math
import random
import threading
from typing import NamedTuple

from clobber import _native, weights
from clobber._native import core, to_move
from clobber.engine.tables import SearchTables
from clobber.rules import MAX_MOVES, Move, Position

MAX_LEVEL = 8


class Style(NamedTuple):
    """How a level chooses."""

    depth: int
    temperature: float
    """A move that is this much worse, in logits, is chosen e times less often."""


# On 5x6 and on 10x10: a longer game turns a smaller edge into as many wins. `bench/ladder.py`
# measures the steps.
_STYLES = {
    1: (Style(1, 9.0), Style(1, 10.0)),
    2: (Style(1, 2.4), Style(1, 2.7)),
    3: (Style(1, 1.0), Style(1, 1.45)),
    4: (Style(1, 0.38), Style(1, 0.78)),
    5: (Style(1, 0.11), Style(1, 0.42)),
    6: (Style(2, 0.05), Style(1, 0.215)),
    7: (Style(4, 0.04), Style(1, 0.1)),
}
_SMALL_AREA, _LARGE_AREA = 30, 100
# So that a level answers at once on any board.
_MOST_NODES = 30_000
# A level that looks further than a move chooses among its best few; the others among all.
_BEST_FEW = 3
# A level's depth is a number of moves, and its scores are those at their end.
_WHOLE_PLIES = {"move_cost": core.ITERATION, "leaf_share": 0, "inner_share": 0}

# So that a weak level can overlook even the end of the game.
_SUREST_LOGIT = 6.0
# SearchTables are made for each move, so they are small, and their values quick to work out.
_MEMORY = 2**23
_SMALL_ISLAND = 8


def style_for(level: int, position: Position) -> Style:
    """The level's style, between those for a small and a large board."""
    on_small, on_large = _STYLES[level]
    area = min(max(position.files * position.ranks, _SMALL_AREA), _LARGE_AREA)
    share = math.log(area / _SMALL_AREA, _LARGE_AREA / _SMALL_AREA)
    depth, temperature = (
        a ** (1 - share) * b**share for a, b in zip(on_small, on_large, strict=True)
    )
    return Style(round(depth), temperature)


def choose(
    position: Position,
    style: Style,
    rng: random.Random,
    *,
    network: weights.Network,
    time: float | None,
    nodes: int | None,
    stop: threading.Event | None,
) -> Move:
    """A move for a position that is not over. A limit can only make it look less far."""
    budget = _native.budget(time, min(_MOST_NODES, nodes or _MOST_NODES), stop=stop)
    # New tables each time, so that no earlier move can change this one.
    search = SearchTables(position.game, _MEMORY, _SMALL_ISLAND, network).search(
        position, time=time, parameters=_WHOLE_PLIES
    )
    candidates = MAX_MOVES if style.depth == 1 else _BEST_FEW
    found = search.best(candidates)
    for depth in range(2, style.depth + 1):
        if not search.deepen(depth, candidates, 1, budget):
            break
        found = search.best(candidates)
    # Measured from the best, so that a large lead or deficit still tells moves apart.
    losses = ((found[0][0] - score) / core.SCORE_PER_LOGIT for score, _line in found)
    odds = [math.exp(-min(loss, _SUREST_LOGIT) / style.temperature) for loss in losses]
    _score, line = rng.choices(found, odds)[0]
    return to_move(position, line[0])
