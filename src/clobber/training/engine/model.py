"""The message network in PyTorch; `native/nnue/message_network.hpp` is the same in integers.

A teacher is the same model, wider and with further steps in which neighbouring stones exchange
their embeddings. The engine cannot run it, but a student can learn from its estimates.
"""

from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from clobber._native import core
from clobber.training.engine.games import Records

_SHAPE = core.MessageNetwork
_LEAK = 1 / 8
# The pools add up dozens of stones. Scaled down so, all weights can learn at one rate.
_DIFFERENCE_GAIN, _ALL_GAIN = 1 / 4, 1 / 32


class Model(nn.Module):
    """The mover's chance, and a prior for each move."""

    def __init__(
        self,
        has_towers: bool,
        stone_units: int = _SHAPE.STONE_UNITS,
        head_units: int = _SHAPE.HEAD_UNITS,
        more_steps: int = 0,
    ) -> None:
        super().__init__()
        self.has_towers = has_towers

        def noise(spread: float, *shape: int) -> nn.Parameter:
            return nn.Parameter(spread * torch.randn(shape))

        self.stones = noise(0.03, _SHAPE.STONE_FEATURES, stone_units)
        self.steps = nn.ModuleList(
            nn.Linear(stone_units, 2 * stone_units, bias=False) for _step in range(more_steps)
        )
        self.pools = noise(0.15, 2 * stone_units, head_units)
        self.positions = noise(0.01, _SHAPE.POSITION_FEATURES, head_units)
        self.output = nn.Parameter(torch.tensor([0.4, -0.4]).repeat(head_units // 2))
        self.policy = noise(0.03, _SHAPE.STONE_FEATURES * _SHAPE.MOVE_ROLES, _SHAPE.POLICY_UNITS)
        self.policy_output = nn.Parameter(
            torch.tensor([0.2, -0.2]).repeat(_SHAPE.POLICY_UNITS // 2)
        )
        gains = torch.tensor([_DIFFERENCE_GAIN, _ALL_GAIN]).repeat_interleave(stone_units)
        self.gains = nn.Buffer(gains[:, None], persistent=False)

    def logits(self, positions: Records) -> Tensor:
        """The logit of the mover's chance in each position."""
        batch = core.value_batch(positions.tobytes(), self.has_towers, bool(self.steps))
        stones = _sum_rows(self.stones, batch.stones).relu_()
        for step in self.steps:
            messages = step(stones).view(-1, stones.shape[1])
            stones = (stones + _sum_rows(messages, batch.neighbours) / 4).relu_()
        mine, theirs = _sum_rows(stones, batch.sides).view(len(positions), 2, -1).unbind(1)
        head = torch.cat([mine - theirs, mine + theirs], 1) @ (self.pools * self.gains)
        features = torch.tensor(positions["features"].astype("int64"), device=head.device)
        head = head + functional.embedding(features, self.positions, padding_idx=0).sum(1)
        return functional.leaky_relu(head, _LEAK) @ self.output

    def priors(self, batch: core.PolicyBatch) -> Tensor:
        """For each move, the logit after it, up to a number that is the same for a position's."""
        return _sum_rows(self.policy, batch.moves).relu_() @ self.policy_output

    @torch.no_grad()
    def clip(self) -> None:
        """Keep each weight to what its integer can hold."""
        self.positions[0] = 0
        for weights, scale, kind in self._parts():
            most = torch.iinfo(kind).max
            weights.clamp_(-most / scale, most / scale)

    @torch.no_grad()
    def quantised(self) -> bytes:
        """The weights of a student, as the core reads them."""
        return b"".join(
            (weights * scale).round().to("cpu", kind).numpy().tobytes()
            for weights, scale, kind in self._parts()
        )

    def _parts(self) -> list[tuple[Tensor, Any, torch.dtype]]:
        return [
            (self.stones, _SHAPE.STONE_SCALE, torch.int8),
            (self.policy, _SHAPE.POLICY_SCALE, torch.int8),
            (self.pools, _SHAPE.POOL_SCALE * self.gains, torch.int16),
            (self.positions, _SHAPE.POSITION_SCALE, torch.int16),
            (self.output, _SHAPE.OUTPUT_SCALE, torch.int16),
            (self.policy_output, _SHAPE.POLICY_OUTPUT_SCALE, torch.int16),
        ]


def integers(buffer: bytearray, device: torch.device, dtype: torch.dtype = torch.int32) -> Tensor:
    """A buffer from the core as a tensor."""
    return (torch.frombuffer(buffer, dtype=dtype) if buffer else torch.empty(0, dtype=dtype)).to(
        device
    )


def _product(rows: core.SparseRows, table: Tensor) -> Tensor:
    columns, offsets = integers(rows.columns, table.device), integers(rows.offsets, table.device)
    return functional.embedding_bag(
        columns, table.detach(), offsets, mode="sum", include_last_offset=True
    )


class _SumRows(torch.autograd.Function):
    """The gradient is a product with the transpose, several times as fast as PyTorch's own."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: core.SparseRows) -> Tensor:
        context.rows, context.width = rows, len(table)
        return _product(rows, table)

    @staticmethod
    def backward(context: Any, gradient: Tensor) -> tuple[Tensor, None]:
        return _product(context.rows.transposed(context.width), gradient.contiguous()), None


def _sum_rows(table: Tensor, rows: core.SparseRows) -> Tensor:
    sums: Tensor = _SumRows.apply(table, rows)
    return sums
