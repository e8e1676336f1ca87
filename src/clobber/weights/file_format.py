"""A network's file: a header that says what the network is, and its weights.

`docs/training.md` describes the format, under "A network's file".
"""

import json
import struct
import zlib
from collections.abc import Sequence
from enum import Enum
from pathlib import Path
from typing import NamedTuple

from clobber._errors import ClobberError
from clobber._native import core
from clobber.locale import _
from clobber.storage.files import naming
from clobber.storage.formats import VERSIONS

_START = struct.Struct("<8sH")
_MAGIC = b"CLOBBNET"
_OLD_HEADER = struct.Struct("<2H")
_OLD_KINDS = {1: core.NetworkKind.EVALUATION, 2: core.NetworkKind.PROOF_COST}
_FIRST_WITH_JSON = 3
# Several times the widest network, so that a wrong file is refused before it is read whole.
_MOST_BYTES = 2**22


class MessageArchitecture(NamedTuple):
    """A message network's. The core is built for one shape of those."""

    features: core.FeatureSet
    bytes: int = core.MessageNetwork.BYTES


Architecture = core.Architecture | MessageArchitecture


def encode(architecture: Architecture, weights: bytes) -> bytes:
    """The contents of a network's file."""
    header = json.dumps(_header_of(architecture)).encode()
    return _START.pack(_MAGIC, VERSIONS["network"]) + header + b"\n" + zlib.compress(weights, 9)


def read(
    file: Path, kind: core.NetworkKind, features: Sequence[core.FeatureSet]
) -> tuple[Architecture, bytes]:
    """The architecture and weights of a file, which must have this kind and one of `features`."""
    with naming(file), file.open("rb") as stream:
        data = stream.read(_MOST_BYTES)
    try:
        header, compressed = _split(file, data, features[0])
        architecture = _check(file, header, kind, features)
        size, unpacker = architecture.bytes, zlib.decompressobj()
        weights = unpacker.decompress(compressed, size + 1)
    except ClobberError:
        raise
    except (struct.error, zlib.error, ValueError, KeyError, TypeError, RecursionError):
        raise damaged(file) from None
    if len(weights) != size or not unpacker.eof or unpacker.unused_data:
        raise damaged(file)
    return architecture, weights


def damaged(file: Path) -> ClobberError:
    """The error for a network's file that cannot be right."""
    return ClobberError(_("the weights file {file} is damaged").format(file=file))


def _word(member: Enum) -> str:
    return member.name.lower().replace("_", "-")


def _header_of(architecture: Architecture) -> dict[str, object]:
    if isinstance(architecture, MessageArchitecture):
        shape = core.MessageNetwork
        return {
            "kind": _word(core.NetworkKind.EVALUATION),
            "model": "message",
            "features": _word(architecture.features),
            "inputs": shape.STONE_FEATURES,
            "hidden": shape.STONE_UNITS,
            "head": shape.HEAD_UNITS,
            "policy": shape.POLICY_UNITS,
        }
    return {
        "kind": _word(architecture.kind),
        "features": _word(architecture.features),
        "inputs": architecture.inputs,
        "hidden": architecture.hidden,
        "heads": architecture.heads,
    } | ({"channels": architecture.channels} if architecture.channels else {})


def _split(file: Path, data: bytes, features: core.FeatureSet) -> tuple[dict[str, object], bytes]:
    """The header, and what follows it. An old file is taken to have `features`."""
    version = _START.unpack_from(data)[1] if data.startswith(_MAGIC) else None
    rest = data[_START.size :]
    if version in range(_FIRST_WITH_JSON, VERSIONS["network"] + 1):
        line, _newline, compressed = rest.partition(b"\n")
        return json.loads(line), compressed
    if version not in _OLD_KINDS:
        message = _("{file} is not a weights file for this version of clobber")
        raise ClobberError(message.format(file=file))
    inputs, hidden = _OLD_HEADER.unpack_from(rest)
    header = _header_of(core.Architecture(_OLD_KINDS[version], features, core.hidden_widths()[0]))
    return header | {"inputs": inputs, "hidden": hidden}, rest[_OLD_HEADER.size :]


def _check(
    file: Path,
    header: dict[str, object],
    kind: core.NetworkKind,
    features: Sequence[core.FeatureSet],
) -> Architecture:
    """The architecture that the header describes; or an error that names the field at fault."""
    fitting: list[Architecture] = [
        core.Architecture(kind, each, hidden)
        for each in features
        for hidden in core.hidden_widths()
    ]
    if kind is core.NetworkKind.PROOF_COST and "channels" in header:
        narrowest = core.hidden_widths()[0]
        fitting = [core.Architecture(kind, each, narrowest, core.CHANNELS) for each in features]
    if kind is core.NetworkKind.EVALUATION and "model" in header:
        fitting = [MessageArchitecture(each) for each in features]
    for field in _header_of(fitting[0]):
        needed = dict.fromkeys(str(_header_of(each)[field]) for each in fitting)
        fitting = [each for each in fitting if _header_of(each)[field] == header[field]]
        if not fitting:
            message = _("the network {file} has {field} {given}, and here it must be: {needed}")
            given = repr(header[field])[:40]
            raise ClobberError(
                message.format(file=file, field=field, given=given, needed=", ".join(needed))
            )
    return fitting[0]
