"""Rounds of self-play and fitting, with a match that each new network must win."""

import io
import math
import random
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch

from clobber import weights
from clobber._limits import check_whole
from clobber._native import budget, core, to_grid
from clobber.rules import RULE_SETS
from clobber.storage.files import make_folder, naming, replacing, write_whole
from clobber.storage.formats import VERSIONS, check_version
from clobber.training.engine import gate
from clobber.training.engine.fitting import Learners
from clobber.training.engine.games import Games
from clobber.training.engine_recipes import ENGINE_RECIPES
from clobber.training.recipes import random_start
from clobber.training.runs import Round, checkpoint_of_another_run, damaged_checkpoint
from clobber.weights import file_format

_ROUNDS_A_CHECKPOINT, _ROUNDS_A_GATE = 5, 50
_GAMES_A_START, _STARTS_A_SHARD = 5, 25
_RANKED_SHARE = 0.06
_VALUE_BYTES = 2**30
# The games of the last third of the rounds are learnt from, up to so many rounds.
_MOST_ROUNDS_KEPT = 24
# Each position is learnt from about twice.
_USES = 2


class EngineTraining:
    """The training of one message network in a folder, from the checkpoint there if it has one."""

    def __init__(
        self, name: str, folder: Path, *, rounds: int | None, seed: int, teacher: bool = False
    ) -> None:
        recipe = ENGINE_RECIPES[name]
        self._recipe, self._seed, self._rounds = recipe, seed, rounds or recipe.rounds
        self._job = {"network": name, "rounds": self._rounds, "seed": seed}
        if teacher:
            self._job["teacher"] = True
        self._network_file = make_folder(folder) / f"{name}.net"
        if self._network_file.exists():
            # The gate needs it, and should not be the first to find it damaged.
            weights.evaluation_network(recipe.game, self._network_file)
        self._checkpoint = folder / f"{name}.checkpoint.pt"
        self._games_folder = make_folder(folder / f"{name}.games")
        self._features = weights.features_of(recipe.game, margin=True)
        torch.manual_seed(seed % 2**63)
        self._learners = Learners(RULE_SETS[recipe.game].stacks, has_teacher=teacher)
        self._values: core.ValueStore | None = None
        self._done = self._resume() if self._checkpoint.exists() else 0
        self._window = deque(Games.load(self._games_file(n)) for n in _kept(self._done))

    def rounds(self, threads: int) -> Iterator[Round]:
        """Train to the end, pausing after each round."""
        torch.set_num_threads(threads)
        if self._done == self._rounds and not self._network_file.exists():
            self._gate(threads)
        with ThreadPoolExecutor(threads) as pool:
            while self._done < self._rounds:
                number = self._done + 1
                rng = random.Random(f"{self._seed} {number}")
                games = self._play(number, rng, pool)
                games.save(self._games_file(number))
                self._window.append(games)
                while len(self._window) > len(_kept(number)):
                    self._window.popleft()
                error = self._learners.fit(
                    self._window,
                    _USES * len(games.positions),
                    self._done / self._rounds,
                    np.random.default_rng(rng.getrandbits(64)),
                )
                is_last, self._done = number == self._rounds, number
                score = self._gate(threads) if is_last or number % _ROUNDS_A_GATE == 0 else None
                if is_last or number % _ROUNDS_A_CHECKPOINT == 0:
                    self._save()
                yield Round(number, self._rounds, len(games.positions), math.sqrt(error), score)

    def _play(self, number: int, rng: random.Random, pool: Executor) -> Games:
        recipe = self._recipe
        network = core.MessageNetwork(self._features, self._learners.quantised())
        first, last = recipe.depths
        depth = first + (last - first) * number // self._rounds
        small = recipe.small_island
        # A store that is full takes smaller islands.
        if small and (self._values is None or self._values.small < small):
            self._values = core.ValueStore(core.Game[recipe.game.name], _VALUE_BYTES, small)

        def play_shard(seed: int) -> tuple[bytes, bytes]:
            rng = random.Random(seed)
            starts = [random_start(recipe.game, recipe.sizes, rng) for _ in range(_STARTS_A_SHARD)]
            return core.search_play(
                [to_grid(start) for start in starts],
                _GAMES_A_START,
                network,
                self._values,
                depth,
                recipe.exploration,
                recipe.trace_decay,
                _RANKED_SHARE,
                seed,
                budget(),
            )

        shards = math.ceil(recipe.games_a_round / (_STARTS_A_SHARD * _GAMES_A_START))
        played = pool.map(play_shard, [rng.getrandbits(64) for _shard in range(shards)])
        return Games.from_bytes(*map(b"".join, zip(*played, strict=True)))

    def _gate(self, threads: int) -> float | None:
        """The new network's score against the best so far, which it replaces unless it loses."""
        architecture = file_format.MessageArchitecture(self._features)
        contents = file_format.encode(architecture, self._learners.quantised())
        score = None
        if self._network_file.exists():
            candidate = self._games_folder / "candidate.net"
            write_whole(candidate, contents)
            score = gate.score(self._recipe.game, candidate, self._network_file, threads)
            candidate.unlink()
        if score is None or score >= gate.PASSING_SCORE:
            write_whole(self._network_file, contents)
        return score

    def _games_file(self, number: int) -> Path:
        return self._games_folder / f"round-{number:05}.npz"

    def _save(self) -> None:
        state = {"version": VERSIONS["fitting"], "job": self._job, "done": self._done}
        with replacing(self._checkpoint) as stream:
            torch.save(state | {"models": self._learners.state()}, stream)
        for number in range(1, _kept(self._done).start):
            self._games_file(number).unlink(missing_ok=True)

    def _resume(self) -> int:
        file = self._checkpoint
        with naming(file):
            data = io.BytesIO(file.read_bytes())
        try:
            state = torch.load(data, map_location="cpu", weights_only=True)
            version, job = state["version"], state["job"]
            if version == VERSIONS["fitting"] and job == self._job:
                self._learners.restore(state["models"])
                return check_whole("done", state["done"], 0, self._rounds)
        except Exception:  # PyTorch raises a dozen kinds
            raise damaged_checkpoint(file) from None
        check_version(file, "fitting", version)
        raise checkpoint_of_another_run(file, job)


def _kept(done: int) -> range:
    """The rounds whose games are learnt from, when so many have been played."""
    return range(done + 1 - min(_MOST_ROUNDS_KEPT, math.ceil(done / 3)), done + 1)
