"""Alternate self-play and fitting, with a checkpoint after every few rounds."""

import math
import random
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from clobber._limits import check_whole
from clobber._native import budget, core, to_grid
from clobber.storage import journal
from clobber.storage.files import naming, write_whole
from clobber.storage.formats import VERSIONS, check_version
from clobber.training.recipes import RECIPES, Recipe
from clobber.training.runs import (
    Round,
    checkpoint_of_another_run,
    damaged_checkpoint,
    learning_rate,
)
from clobber.weights import file_format

_ROUNDS_A_CHECKPOINT = 10
# A round is always cut the same way, so the number of threads does not change the result.
_SHARDS = 2
# Enough positions a round for a hundred steps of the optimizer, and few enough to stay on-policy.
_STARTS_A_SHARD = 100
_VALUE_BYTES = 2**30
_FIRST_RATE, _LAST_RATE = 0.003, 0.00005
# Input weights start as small noise. Output weights start in patterns of both signs, so that the
# hidden units do not all learn the same.
_FIRST_INPUT_SPREAD = 0.03
_FIRST_CHANCE_WEIGHTS = [0.5, -0.5]
_FIRST_COST_WEIGHTS = [-0.2, -0.2, 0.4, 0.4]
_FIRST_MATRIX_SPREAD, _FIRST_ROW_SPREAD = 0.2, 0.03
_FIRST_RELEASE_ROUNDS = {
    "clobber-guide": 700,
    "cannibal-guide": 150,
    "cannibal-margin-guide": 60,
    "sanjego-guide": 80,
    "sanjego-enemy-guide": 80,
}


class TrainerState(NamedTuple):
    """What lasts from one stretch of rounds to the next, but is not in a checkpoint."""

    optimizer: core.Optimizer
    """With its momentum."""
    stores: list[core.ValueStore]
    outcomes: core.OutcomeTable | None


def train(
    name: str, folder: Path, *, rounds: int | None, seed: int, threads: int
) -> Iterator[Round]:
    """Train a network into `folder`, going on from the checkpoint there if it has one."""
    run = TrainingRun(name, folder, rounds, seed)
    state = run.new_state()
    while not run.is_over:
        for done in run.stretch(state, threads):
            if done.number == run.done:
                run.save()
            yield done
    run.write_network()


class TrainingRun:
    """How far the training of one network has come. It can be sent to another process."""

    def __init__(self, name: str, folder: Path, rounds: int | None, seed: int) -> None:
        self.name, self._folder, self._seed = name, folder, seed
        self._recipe = recipe = RECIPES[name]
        self._rounds = rounds or recipe.rounds
        folder.mkdir(parents=True, exist_ok=True)
        self._checkpoint = folder / f"{name}.checkpoint.json"
        if self._checkpoint.exists():
            self.done, self._weights = self._resume(rounds)
        else:
            self.done, self._weights = 0, _untrained(seed, recipe.architecture).weights()

    @property
    def is_over(self) -> bool:
        """Whether every round is done."""
        return self.done >= self._rounds

    def new_state(self) -> TrainerState:
        """To go on from here."""
        game, sizes = core.Game[self._recipe.game.name], self._recipe.small_islands or ()
        stores = [core.ValueStore(game, _VALUE_BYTES, small) for small in sizes]
        stones = self._recipe.outcome_stones
        outcomes = core.build_outcome_table(stones, budget()) if stones else None
        return TrainerState(self._optimizer(self._weights), stores, outcomes)

    def stretch(self, state: TrainerState, threads: int) -> Iterator[Round]:
        """The rounds up to the next checkpoint. The run moves on with the last of them."""
        (optimizer, stores, outcomes), rounds = state, self._rounds
        last = min(self.done + _ROUNDS_A_CHECKPOINT, rounds)
        with ThreadPoolExecutor(threads) as pool:
            for number in range(self.done + 1, last + 1):
                rng = random.Random(f"{self._seed} {number}")
                network = core.Network(self._recipe.architecture, optimizer.quantised())
                play = partial(_play_shard, self._recipe, network, outcomes)
                seeds = [rng.getrandbits(64) for _shard in range(_SHARDS)]
                shards = list(pool.map(play, stores or [None] * _SHARDS, seeds))
                rate = learning_rate(_FIRST_RATE, _LAST_RATE, (number - 1) / rounds)
                error = optimizer.fit(shards, rate, rng.getrandbits(64), budget())
                if number == last:
                    self.done, self._weights = last, optimizer.weights()
                yield Round(number, rounds, sum(map(len, shards)), math.sqrt(error))

    def save(self) -> None:
        """Write the checkpoint."""
        job = {"version": VERSIONS["training"]} | self._job
        state = {"job": job, "done": self.done, "weights": self._weights}
        write_whole(self._checkpoint, journal.line_of(state | {"crc": journal.checksum(state)}))

    def write_network(self) -> None:
        """Write the weights as the package reads them."""
        network = file_format.encode(
            self._recipe.architecture, self._optimizer(self._weights).quantised()
        )
        write_whole(self._folder / f"{self.name}.net", network)

    @property
    def _job(self) -> dict[str, object]:
        job: dict[str, object] = {"network": self.name, "rounds": self._rounds, "seed": self._seed}
        if self._recipe.learns_costs:
            job["heads"] = self._recipe.architecture.heads
        if self._recipe.channels:
            job["channels"] = self._recipe.channels
        return job

    def _optimizer(self, weights: list[float]) -> core.Optimizer:
        return core.Optimizer(self._recipe.architecture, weights)

    def _resume(self, rounds: int | None) -> tuple[int, list[float]]:
        file = self._checkpoint
        with naming(file):
            state = journal.entry_of(file.read_bytes())
        crc, job = state.pop("crc", None), state.get("job")
        is_whole = crc == journal.checksum(state)
        # Version 1 has no checksum.
        if isinstance(job, dict) and (is_whole or (crc is None and job.get("version") == 1)):
            check_version(file, "training", job.pop("version", None))
            if self._recipe.channels and "channels" not in job:
                # The first release's run goes on with its own shape and length.
                self._recipe = replace(self._recipe, channels=0)
                self._rounds = rounds or _FIRST_RELEASE_ROUNDS[self.name]
            if job != self._job:
                raise checkpoint_of_another_run(file, job)
            with suppress(KeyError, TypeError, ValueError):
                numbers = self._optimizer(state["weights"]).weights()
                return check_whole("done", state["done"], 0, self._rounds), numbers
        raise damaged_checkpoint(file)


def _play_shard(
    recipe: Recipe,
    network: core.Network,
    outcomes: core.OutcomeTable | None,
    values: core.ValueStore | None,
    seed: int,
) -> core.Samples:
    rng = random.Random(seed)
    starts = [to_grid(recipe.start(rng)) for _start in range(_STARTS_A_SHARD)]
    return core.self_play(
        starts,
        recipe.games_a_start,
        network,
        values,
        recipe.exploration,
        recipe.trace_decay,
        seed,
        budget(),
        outcomes,
    )


def _untrained(seed: int, architecture: core.Architecture) -> core.Optimizer:
    rng, hidden = random.Random(seed), architecture.hidden
    # Beside a stone layer, most inputs are never used. Left at 0, they take no room in the file.
    spread = 0 if architecture.channels else _FIRST_INPUT_SPREAD
    weights = [rng.gauss(0, spread) for _weight in range(architecture.inputs * hidden)]
    weights += islice(cycle(_FIRST_CHANCE_WEIGHTS), hidden)
    weights += islice(cycle(_FIRST_COST_WEIGHTS), hidden * (architecture.heads - 1))
    channels = architecture.channels
    weights += [rng.gauss(0, _FIRST_MATRIX_SPREAD) for _weight in range(channels * hidden)]
    while len(weights) < architecture.weights:
        # A feature's own row, and then its two rows for neighbours.
        weights += [rng.gauss(0, _FIRST_ROW_SPREAD) for _weight in range(channels)]
        weights += [0.0] * (2 * channels)
    return core.Optimizer(architecture, weights)
