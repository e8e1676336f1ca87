"""The networks of each game: those that ship, which `clobber train` rebuilds, or any by path."""

import functools
import random
import struct
from pathlib import Path

from clobber._native import core
from clobber.rules import RULE_SETS, Game
from clobber.weights import file_format

Network = core.Network | core.MessageNetwork


def features_of(game: Game, *, margin: bool) -> core.FeatureSet:
    """What a network is shown of a game. No value tells a margin, so for that it sees none."""
    rules = RULE_SETS[game]
    if rules.stacks:
        return core.FeatureSet.TOWERS
    if rules.is_sum_of_islands and not (margin and rules.has_margin):
        return core.FeatureSet.PATTERNS_AND_VALUES
    return core.FeatureSet.PATTERNS


def evaluation_network(
    game: Game, file: Path | None = None, *, for_levels: bool = False
) -> Network:
    """The engine's network, or the weaker one of levels 1 to 7. It plays for any margin."""
    kind, features = core.NetworkKind.EVALUATION, features_of(game, margin=True)
    if file:
        return load(file, kind, features)
    rules = RULE_SETS[game]
    return _shipped(rules.level_network if for_levels else rules.engine_network, kind, features)


def proof_cost_network(
    game: Game, *, margin: bool = False, perturbed: bool = False
) -> core.Network:
    """The network that orders the solver's moves, in a proof of the winner or of the `margin`."""
    rules = RULE_SETS[game]
    name = (margin and rules.margin_cost_network) or rules.cost_network
    found = _shipped(name, core.NetworkKind.PROOF_COST, features_of(game, margin=margin), perturbed)
    assert isinstance(found, core.Network)  # no message network is of this kind
    return found


def load(
    file: Path,
    kind: core.NetworkKind = core.NetworkKind.EVALUATION,
    features: core.FeatureSet | None = None,
    *,
    perturbed: bool = False,
) -> Network:
    """The network in a file, with these features or any. A `perturbed` one prefers other moves."""
    architecture, weights = file_format.read(
        file, kind, list(core.FeatureSet) if features is None else [features]
    )
    if isinstance(architecture, file_format.MessageArchitecture):
        return core.MessageNetwork(architecture.features, weights)
    try:
        return core.Network(
            architecture, _perturb(weights, architecture.wide_weights) if perturbed else weights
        )
    except ValueError:
        raise file_format.damaged(file) from None


@functools.cache
def _shipped(
    name: str, kind: core.NetworkKind, features: core.FeatureSet, perturbed: bool = False
) -> Network:
    return load(Path(__file__).with_name(f"{name}.net"), kind, features, perturbed=perturbed)


def _perturb(weights: bytes, count: int) -> bytes:
    """Half of the `count` 16-bit weights move one step towards 0, so all stay in range."""
    layout = struct.Struct(f"<{count}h")
    tosses = zip(layout.unpack_from(weights), random.Random(0).randbytes(count), strict=True)
    moved = layout.pack(*(each - coin % 2 * ((each > 0) - (each < 0)) for each, coin in tosses))
    return moved + weights[layout.size :]
