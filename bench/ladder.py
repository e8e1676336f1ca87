"""How often each level beats the one below it, and level 1 a random mover.

    python bench/ladder.py --position 5x6

Games start from the position itself, with colours in turn; the levels' own chance varies them.
"""

import argparse
import random
from collections.abc import Callable

from clobber import Board, Engine, Move
from clobber.engine import MAX_LEVEL


def player(level: int, seed: int, seconds: float) -> Callable[[Board], Move]:
    if level == 0:
        chance = random.Random(seed)
        return lambda board: chance.choice(list(board.legal_moves))
    engine = Engine(level, seed=seed)
    return lambda board: engine.play(board, time=seconds if level == MAX_LEVEL else None)


def points(start: Board, level: int, seed: int, seconds: float) -> float:
    """For the higher level."""
    board = start.copy()
    color = board.turn if seed % 2 else board.turn.opponent
    higher, lower = player(level, seed, seconds), player(level - 1, -seed - 1, seconds)
    while not (outcome := board.outcome()):
        board.push((higher if board.turn is color else lower)(board))
    return 0.5 if outcome.winner is None else outcome.winner is color


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--position", default="5x6")
    parser.add_argument("--game", default="clobber")
    parser.add_argument("--games", type=int, default=200, help="for each level")
    parser.add_argument("--levels", type=int, nargs="+", default=range(1, MAX_LEVEL + 1))
    parser.add_argument("--time", type=float, default=0.01, help="level 8's seconds a move")
    options = parser.parse_args()
    start = Board(options.position, game=options.game)
    for level in options.levels:
        total = sum(points(start, level, seed, options.time) for seed in range(options.games))
        print(f"level {level}: {total / options.games:.1%} of {options.games} games", flush=True)


if __name__ == "__main__":
    main()
