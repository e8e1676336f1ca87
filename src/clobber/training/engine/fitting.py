"""Fit a model to played positions."""

import copy
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from clobber._native import core
from clobber.training.engine.games import Games, Records, sample
from clobber.training.engine.model import Model, integers
from clobber.training.runs import learning_rate

# The policy learns a softmax of the moves' logits at this temperature, so it cares for the best.
_POLICY_TEMPERATURE = 0.25
# Beyond this, in logits, all moves are as good or as bad.
_SUREST_LOGIT = 6.0
# A feature that is seldom seen would else keep whatever its last few positions made of it.
_WEIGHT_DECAY = 0.02
# What plays is the average of about so many steps' weights, which has far less noise.
_AVERAGED_STEPS, _STEPS_AN_AVERAGE = 300, 4
# A batch fits the processor's cache.
_POSITIONS_A_STEP, _RANKINGS_A_STEP = 512, 48
_FIRST_RATE, _LAST_RATE = 0.003, 0.0001
_TEACHER = {"stone_units": 96, "head_units": 32, "more_steps": 2}


class Learners:
    """A student, and the teacher if it has one."""

    def __init__(self, has_towers: bool, *, has_teacher: bool) -> None:
        self._student = Fitter(Model(has_towers))
        self._teacher = Fitter(Model(has_towers, **_TEACHER)) if has_teacher else None
        self._all = [self._student, self._teacher] if self._teacher else [self._student]

    def fit(
        self, games: Sequence[Games], count: int, share_done: float, rng: np.random.Generator
    ) -> float:
        """Learn from so many random positions. Returns the student's mean squared error."""
        steps = math.ceil(count / _POSITIONS_A_STEP)
        all_positions, all_rankings = zip(*games, strict=True)
        positions = sample(all_positions, steps * _POSITIONS_A_STEP, rng).reshape(steps, -1)
        rankings = sample(all_rankings, steps * _RANKINGS_A_STEP, rng).reshape(steps, -1)
        rate = learning_rate(_FIRST_RATE, _LAST_RATE, share_done)
        if self._teacher:
            for batch in positions[::-1]:
                self._teacher.step(rate, batch)
        teacher = self._teacher.average.logits if self._teacher else None
        batches = zip(positions, rankings, strict=True)
        return sum(self._student.step(rate, *batch, teacher) for batch in batches) / steps

    def quantised(self) -> bytes:
        """The weights that play, as the core reads them."""
        weights: bytes = self._student.average.quantised()
        return weights

    def state(self) -> list[dict[str, Any]]:
        """All that `restore` needs."""
        return [each.state() for each in self._all]

    def restore(self, states: list[dict[str, Any]]) -> None:
        """Go on from a `state`."""
        for fitter, state in zip(self._all, states, strict=True):
            fitter.restore(state)


class Fitter:
    """A model, its optimizer, and the moving average of its weights."""

    def __init__(self, model: Model) -> None:
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self.model = model.to(self._device)
        self.average = copy.deepcopy(self.model).requires_grad_(False)
        self._optimizer = torch.optim.AdamW(
            model.parameters(), betas=(0.9, 0.995), weight_decay=_WEIGHT_DECAY, fused=True
        )
        self._steps = 0

    def step(
        self,
        rate: float,
        positions: Records,
        rankings: Records | None = None,
        teacher: Callable[[Records], Tensor] | None = None,
    ) -> float:
        """One step of the optimizer. Returns the mean squared error of the chances before it."""
        targets = torch.tensor(positions["target"].copy(), device=self._device)
        if teacher:
            targets = (targets + teacher(positions).sigmoid()) / 2
        logits = self.model.logits(positions)
        loss = functional.binary_cross_entropy_with_logits(logits, targets)
        if rankings is not None and len(rankings):
            loss = loss + self._policy_loss(rankings)
        self._optimizer.zero_grad()
        loss.backward()
        self._optimizer.param_groups[0]["lr"] = rate
        self._optimizer.step()
        self._steps += 1
        if self._steps % _STEPS_AN_AVERAGE == 0:
            self._update_average()
        return float(functional.mse_loss(logits.detach().sigmoid(), targets))

    def state(self) -> dict[str, Any]:
        """All that `restore` needs."""
        return {name: part.state_dict() for name, part in self._parts()} | {"steps": self._steps}

    def restore(self, state: dict[str, Any]) -> None:
        """Go on from a `state`."""
        for name, part in self._parts():
            part.load_state_dict(state[name])
        self._steps = int(state["steps"])

    def _parts(self) -> list[tuple[str, Model | torch.optim.Optimizer]]:
        return [("model", self.model), ("average", self.average), ("optimizer", self._optimizer)]

    @torch.no_grad()
    def _update_average(self) -> None:
        self.model.clip()
        # Early on, the weights improve too fast for a long average.
        share = min(1.0, _STEPS_AN_AVERAGE / min(_AVERAGED_STEPS, self._steps / 10))
        for average, weights in zip(
            self.average.parameters(), self.model.parameters(), strict=True
        ):
            average.lerp_(weights, share)

    def _policy_loss(self, rankings: Records) -> Tensor:
        batch = core.policy_batch(rankings.tobytes(), self.model.has_towers)
        counts = integers(batch.positions.offsets, self._device).diff()
        is_move = torch.arange(int(counts.max()), device=self._device) < counts[:, None]

        def by_position(logits: Tensor) -> Tensor:
            rows = logits.new_full(is_move.shape, -1000.0).masked_scatter(is_move, logits)
            return rows / _POLICY_TEMPERATURE

        wanted = integers(batch.scores, self._device, torch.int16) / core.SCORE_PER_LOGIT
        wanted = by_position(wanted.clamp(-_SUREST_LOGIT, _SUREST_LOGIT)).softmax(1)
        return functional.cross_entropy(by_position(self.model.priors(batch)), wanted)
