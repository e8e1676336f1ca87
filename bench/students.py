"""Fit a new message network to stored games, so that shapes can be compared on the same data.

    python bench/students.py nets/clobber-engine.games plain.net
    python bench/students.py nets/clobber-engine.games taught.net --teacher

The student has the shape that the core was built with (`native/nnue/message_network.hpp`).
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from clobber import Game, weights
from clobber.rules import RULE_SETS
from clobber.training.engine.fitting import Learners
from clobber.training.engine.games import Games
from clobber.weights import file_format

ROUNDS = 50


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", type=Path, help="a folder of .npz files")
    parser.add_argument("network", type=Path, help="the file to write")
    parser.add_argument("--game", type=Game, default=Game.CLOBBER)
    parser.add_argument("--positions", type=int, default=8_000_000, help="to learn from")
    parser.add_argument("--teacher", action="store_true")
    options = parser.parse_args()
    games = [Games.load(file) for file in sorted(options.games.glob("*.npz"))]
    if not games:
        parser.error(f"{options.games} holds no games")
    torch.manual_seed(0)
    torch.set_num_threads(1)
    learners = Learners(RULE_SETS[options.game].stacks, has_teacher=options.teacher)
    rng = np.random.default_rng(0)
    for done in range(ROUNDS):
        error = learners.fit(games, options.positions // ROUNDS, done / ROUNDS, rng)
    architecture = file_format.MessageArchitecture(weights.features_of(options.game, margin=True))
    options.network.write_bytes(file_format.encode(architecture, learners.quantised()))
    print(f"error {error**0.5:.4f}")


if __name__ == "__main__":
    main()
