"""A verdict on every legal move, which grows surer with each round of thought."""

import threading
import time
from collections.abc import Mapping
from dataclasses import dataclass, replace

from clobber.coach.tutor import Tutor
from clobber.engine import Engine
from clobber.rules import Move, Position

# No proof of a larger island ends within a round.
_MOST_STONES_TO_PROVE = 40
_SHORTEST_TRY = 0.005


@dataclass(frozen=True)
class Verdict:
    """The mover's chance after a move; a draw counts as half."""

    chance: float
    proved: bool
    line: tuple[Move, ...]
    depth: int


def refine(
    engine: Engine,
    tutor: Tutor,
    position: Position,
    known: Mapping[Move, Verdict],
    seconds: float,
    stop: threading.Event,
) -> dict[Move, Verdict]:
    """One round for the moves that are still open: estimates, then proofs. The best come first."""
    deadline = time.monotonic() + seconds
    verdicts = dict(known)
    moves = [move for move in position.legal_moves() if not (move in known and known[move].proved)]
    if not moves:
        return verdicts
    may_prove = max(map(len, position.islands())) <= _MOST_STONES_TO_PROVE or position.ranks == 1
    best = engine.analyse(
        position,
        time=seconds / 3 if may_prove else seconds,
        lines=len(moves),
        moves=moves,
        stop=stop,
    )
    for found in (best, *best.alternatives):
        move = found.line[0]
        if move not in known or known[move].depth <= best.depth:
            verdicts[move] = Verdict(found.win_probability, False, found.line, best.depth)
    moves = [move for move in _best_first(verdicts) if not verdicts[move].proved]
    for tried, move in enumerate(moves if may_prove else ()):
        left = deadline - time.monotonic()
        if left <= 0 or stop.is_set():
            break
        result = tutor.result(position.play(move), max(_SHORTEST_TRY, left / (len(moves) - tried)))
        if result is not None:
            verdicts[move] = replace(verdicts[move], chance=(1 - result) / 2, proved=True)
    return {move: verdicts[move] for move in _best_first(verdicts)}


def _best_first(verdicts: Mapping[Move, Verdict]) -> list[Move]:
    return sorted(verdicts, key=lambda move: -verdicts[move].chance)
