"""Steps a second of the batch environment and of OpenSpiel, from Python, in processor time.

    python bench/rl.py [SECONDS]

Every line plays uniformly random games on one thread, and counts choosing the action and starting
a new game. The lines take turns, for three rounds, and each gives its best round.
"""

import random
import sys
from collections.abc import Callable
from time import process_time

import numpy as np
import pyspiel

from clobber import rl

BOARDS = 4096
ROUNDS = 3
CHUNK = 1000

Runner = Callable[[], int]
"""Takes some steps, and says how many."""


def batch(files: int, ranks: int) -> Runner:
    games = rl.BatchEnv(BOARDS, f"{files}x{ranks}", seed=1)
    return lambda: len(games.step(games.sample()).rewards)


def batch_with_numpy(files: int, ranks: int) -> Runner:
    """Actions come from the masks, as a policy's would."""
    games, chance = rl.BatchEnv(BOARDS, f"{files}x{ranks}"), np.random.default_rng(1)
    masks = games.reset().masks

    def run() -> int:
        nonlocal masks
        counts = masks.sum(axis=1, dtype=np.uint16).astype(np.int64)
        chosen = np.flatnonzero(masks)[counts.cumsum() - 1 - chance.integers(counts)]
        masks = games.step(chosen % games.action_count).masks
        return BOARDS

    return run


def openspiel(files: int, ranks: int, observe: bool) -> Runner:
    game = pyspiel.load_game("clobber", {"rows": ranks, "columns": files})
    state, chance = game.new_initial_state(), random.Random(1)

    def run() -> int:
        nonlocal state
        for _step in range(CHUNK):
            state.apply_action(chance.choice(state.legal_actions()))
            if state.is_terminal():
                state = game.new_initial_state()
            if observe:
                state.observation_tensor()
                state.legal_actions_mask()
        return CHUNK

    return run


def pettingzoo(files: int, ranks: int) -> Runner:
    env, chance = rl.env(f"{files}x{ranks}"), random.Random(1)

    def run() -> int:
        env.reset()
        while (mask := env.last()[0]["action_mask"]).any():
            env.step(chance.choice(mask.nonzero()[0]))
        return env.board.ply()

    return run


def rate(run: Runner, seconds: float) -> float:
    steps, start = 0, process_time()
    while (used := process_time() - start) < seconds:
        steps += run()
    return steps / used


def main(seconds: float) -> None:
    print(f"OpenSpiel {pyspiel.__version__}, NumPy {np.__version__}, {BOARDS} boards")
    for size in ((5, 6), (10, 10)):
        runners = {
            "OpenSpiel, moves only": openspiel(*size, observe=False),
            "OpenSpiel, with observations and masks": openspiel(*size, observe=True),
            "BatchEnv, actions from sample()": batch(*size),
            "BatchEnv, actions chosen in NumPy": batch_with_numpy(*size),
            "rl.env (PettingZoo)": pettingzoo(*size),
        }
        rounds = [[rate(run, seconds) for run in runners.values()] for _round in range(ROUNDS)]
        best = np.max(rounds, axis=0)
        print("\n{}x{}".format(*size).ljust(42), "steps/s  x moves only  x with observations")
        for name, steps in zip(runners, best, strict=True):
            print(f"{name:38} {steps:10,.0f} {steps / best[0]:13.2f} {steps / best[1]:20.2f}")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 0.5)
