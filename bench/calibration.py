"""Whether the engine wins as often as it says, in games against itself.

    python bench/calibration.py --position 10x10

Every estimate counts, for the side that it favours; proved positions are left out.
"""

import argparse
import math

from clobber import Board, Engine

BANDS = ((50, 55), (55, 65), (65, 75), (75, 85), (85, 95), (95, 100))


def claims(board: Board, engine: Engine, seconds: float) -> list[tuple[float, float]]:
    """For each estimate, the favourite's chance and its points at the end."""
    said = []
    while not (analysis := engine.analyse(board, time=seconds)).proved:
        said.append((board.turn, analysis.win_probability))
        board.push(analysis.line[0])
    result = []
    for turn, chance in said:
        points = analysis.win_probability if turn == board.turn else 1 - analysis.win_probability
        result.append((chance, points) if chance >= 0.5 else (1 - chance, 1 - points))
    return result


def best_scale(pairs: list[tuple[float, float]]) -> float:
    """The factor on the logits that would fit these games best."""

    def surprise(scale: float) -> float:
        logits = ((scale * math.log(chance / (1 - chance)), points) for chance, points in pairs)
        return sum(math.log1p(math.exp(logit)) - points * logit for logit, points in logits)

    return min((step / 20 for step in range(4, 81)), key=surprise)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--position", default="10x10")
    parser.add_argument("--game", default="clobber")
    parser.add_argument("--games", type=int, default=300)
    parser.add_argument("--time", type=float, default=0.01, help="seconds a move")
    parser.add_argument("--seed", type=int, default=0, help="of the first opening")
    options = parser.parse_args()
    engine, pairs = Engine(), []
    for seed in range(options.seed, options.seed + options.games):
        engine.clear()
        board = Board.random_opening(options.position, seed=seed, game=options.game)
        pairs += claims(board, engine, options.time)
    for low, high in BANDS:
        if band := [pair for pair in pairs if low <= 100 * pair[0] < high]:
            said, won = (sum(column) / len(band) for column in zip(*band, strict=True))
            print(f"{low}-{high}%: {len(band):5} positions, said {said:.1%}, won {won:.1%}")
    print(f"The logits would fit best times {best_scale(pairs)}.")


if __name__ == "__main__":
    main()
