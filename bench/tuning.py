"""Tune the search's parameters, or measure what a change to them is worth.

    python bench/tuning.py test history_share=0 leaf_share=0,inner_share=0
    python bench/tuning.py test by_rank=18 --sprt 0,10 --games 20000
    python bench/tuning.py tune --games 8000

`test` plays each set of changes against the search as it is. `tune` moves all parameters at once
by SPSA, and prints values for `native/search/parameters.hpp`. The games are played by the search
alone, without the solver, in this process. `network=FILE` among the changes tries another network.
"""

import argparse
import random
from pathlib import Path

from clobber import Board, Game, weights
from clobber._native import budget, core, to_grid, to_move
from clobber.arena.ratings import Sprt, rating
from clobber.engine.tables import SMALL_ISLAND
from clobber.rules import RULE_SETS, Move, Position

# A game ends once so many searches in a row give one side this score.
SURE_SEARCHES, SURE_SCORE = 3, 1100
# SPSA tries each parameter this share of its range to either side, and a pair of games that one
# side wins moves it by a share of that, which falls as the run goes on.
SPREAD, FIRST_RATE, LAST_RATE = 1 / 12, 0.045, 0.015


class Player:
    def __init__(self, game: Game, seconds: float, changes: str = "") -> None:
        settings = dict(each.split("=", 1) for each in changes.split(",") if each)
        file = settings.pop("network", None)
        self.network = weights.evaluation_network(game, Path(file) if file else None)
        self.parameters = {name: int(value) for name, value in settings.items()}
        self.game, self.seconds = game, seconds
        self.values: core.ValueStore | None = None

    def new_game(self) -> None:
        self.table = core.TranspositionTable(2**23)
        is_full = self.values is None or self.values.small < SMALL_ISLAND
        if RULE_SETS[self.game].is_win_or_loss and is_full:
            self.values = core.ValueStore(core.Game[self.game.name], 2**30, SMALL_ISLAND)

    def choose(self, position: Position) -> tuple[Move, int]:
        allowed = budget(self.seconds)
        search = core.search(
            to_grid(position),
            self.network,
            self.values,
            self.table,
            None,
            budget(),
            self.parameters,
        )
        depth = 2
        while depth <= core.MAX_DEPTH and search.deepen(depth, 1, 1, allowed):
            depth += 1
        [(score, line)] = search.best(1)
        return to_move(position, line[0]), score


def half_points(first: Player, second: Player, start: Position) -> int:
    """Those of the player who moves first."""
    first.new_game()
    second.new_game()
    board, scores = Board(start), []
    while not (outcome := board.outcome()):
        is_first = board.turn is start.turn
        move, score = (first if is_first else second).choose(board.position)
        scores = [*scores, score if is_first else -score][-SURE_SEARCHES:]
        if len(scores) == SURE_SEARCHES and max(min(scores), -max(scores)) > SURE_SCORE:
            return 2 * (scores[0] > 0)
        board.push(move)
    return 1 if outcome.winner is None else 2 * (outcome.winner is start.turn)


def pair(one: Player, other: Player, options: argparse.Namespace, number: int) -> int:
    """The first player's half points, from an opening that is played with both colours."""
    seed = options.seed * 10**6 + number
    start = Board.random_opening(options.position, seed=seed, game=options.game).position
    return half_points(one, other, start) + 2 - half_points(other, one, start)


def test(changes: str, options: argparse.Namespace) -> None:
    changed, usual = (Player(options.game, options.time, each) for each in (changes, ""))
    counts, verdict = [0] * 5, None
    while 2 * sum(counts) < options.games and not verdict:
        counts[pair(changed, usual, options, sum(counts))] += 1
        verdict = options.sprt and options.sprt.verdict(options.sprt.llr(counts))
    elo, low, high = rating(counts)
    figures = f"{elo:+.0f} Elo ({low:+.0f} to {high:+.0f}) in {2 * sum(counts)} games"
    print(f"{changes}: {figures}" + (f", {verdict} accepted" if verdict else ""), flush=True)


def tune(options: argparse.Namespace) -> None:
    ranges, rng = core.search_parameters(), random.Random(options.seed)
    values = {name: float(value) for name, (value, _least, _most) in ranges.items()}

    def moved(steps: dict[str, float], by: float) -> dict[str, float]:
        return {
            name: min(max(values[name] + by * steps[name], least), most)
            for name, (_value, least, most) in ranges.items()
        }

    plus, minus = (Player(options.game, options.time) for _side in range(2))
    pairs = options.games // 2
    for number in range(pairs):
        steps = {
            name: rng.choice((-1, 1)) * SPREAD * (most - least)
            for name, (_value, least, most) in ranges.items()
        }
        for player, by in ((plus, 1), (minus, -1)):
            player.parameters = {name: round(value) for name, value in moved(steps, by).items()}
        rate = FIRST_RATE + (LAST_RATE - FIRST_RATE) * number / pairs
        values = moved(steps, rate * (pair(plus, minus, options, number) - 2) / 2)
        if (number + 1) % max(1, pairs // 10) == 0:
            print(",".join(f"{name}={value:.0f}" for name, value in values.items()), flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("job", choices=("test", "tune"))
    parser.add_argument("changes", nargs="*", help="for a test: NAME=VALUE,NAME=VALUE")
    parser.add_argument("--position", default="10x10")
    parser.add_argument("--game", type=Game, default=Game.CLOBBER)
    parser.add_argument("--games", type=int, default=400)
    parser.add_argument("--time", type=float, default=0.003, help="seconds a move")
    parser.add_argument("--sprt", type=Sprt.read, help="ELO0,ELO1: stop once a test is decided")
    parser.add_argument("--seed", type=int, default=0, help="of the openings")
    options = parser.parse_args()
    if options.job == "tune":
        tune(options)
    for changes in options.changes:
        test(changes, options)


if __name__ == "__main__":
    main()
