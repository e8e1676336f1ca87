"""What the engine says of a position."""

import math
from dataclasses import dataclass

from clobber._native import core
from clobber._pickling import exported_by
from clobber.rules import Move, RuleSet

PROVED_SCORE = 10000
# So that an estimate is never shown as certain, nor scored like a proof.
_SUREST_ESTIMATE = 0.999
_LARGEST_LOGIT = 90
# The networks learn from short searches with random moves among them, and the engine turns a lead
# into a win more surely. `bench/calibration.py` checks these factors.
_SHARPENING_OF_A_WIN, _SHARPENING_OF_A_MARGIN, _SHARPENING_OF_A_SCORE = 2.4, 3.0, 1.6


@exported_by("clobber")
@dataclass(frozen=True)
class Analysis:
    """The best move found and its worth, always for the player to move."""

    move: Move | None
    """None when the game is over."""
    win_probability: float
    """An estimate, never 0 or 1, unless `proved`. A draw counts as half a win."""
    proved: bool
    """Whether the solver proved who wins, and that `move` keeps that result."""
    line: tuple[Move, ...]
    """The play expected, from `move` on. Its later moves are estimates."""
    score: int
    """100 times the logit of the estimate; 10000, 0 or -10000 when proved."""
    depth: int = 0
    nodes: int = 0
    seconds: float = 0.0
    alternatives: tuple["Analysis", ...] = ()
    """The next best moves, when more lines were asked for."""

    def _repr_html_(self) -> str:
        from clobber.drawing.lines import lines_html

        ranked = (self, *self.alternatives)
        return lines_html((each.win_probability, each.proved, each.line) for each in ranked)


def estimated(rules: RuleSet, search_score: int, line: tuple[Move, ...]) -> Analysis:
    """A line of the search, with its score in the core's units."""
    logit = search_score / core.SCORE_PER_LOGIT
    if rules.has_score:
        logit *= _SHARPENING_OF_A_SCORE
    else:
        logit *= _SHARPENING_OF_A_MARGIN if rules.has_margin else _SHARPENING_OF_A_WIN
    logit = min(max(logit, -_LARGEST_LOGIT), _LARGEST_LOGIT)
    chance = min(max(1 / (1 + math.exp(-logit)), 1 - _SUREST_ESTIMATE), _SUREST_ESTIMATE)
    return Analysis(line[0], round(chance, 4), False, line, round(100 * logit))


def proved(sign: int, line: tuple[Move, ...]) -> Analysis:
    """A proved win (1), draw (0) or loss (-1)."""
    return Analysis(line[0] if line else None, (sign + 1) / 2, True, line, sign * PROVED_SCORE)
