"""What the trainers of all networks share: the learning rate, reports and refusals."""

import json
import math
from dataclasses import dataclass
from pathlib import Path

from clobber._errors import ClobberError
from clobber.locale import _


@dataclass(frozen=True)
class Round:
    """What one round of training did."""

    number: int
    rounds: int
    positions: int
    error: float
    """The root mean square of the estimates' distance from their targets."""
    score: float | None = None
    """The new network's share of the points against the best so far, if they played a match."""


def learning_rate(first: float, last: float, share_done: float) -> float:
    """It falls along a cosine: large to find the features, small to settle them."""
    return last + (first - last) * (1 + math.cos(math.pi * share_done)) / 2


def damaged_checkpoint(file: Path) -> ClobberError:
    """The refusal of a checkpoint that cannot be read."""
    message = _("the checkpoint {file} is damaged; move it away to start again")
    return ClobberError(message.format(file=file))


def checkpoint_of_another_run(file: Path, job: object) -> ClobberError:
    """The refusal of a checkpoint that was made with other settings."""
    message = _("the checkpoint {file} is of another run, {job}; choose another folder")
    return ClobberError(message.format(file=file, job=json.dumps(job, default=str)))
