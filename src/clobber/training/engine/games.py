"""Self-play's positions as NumPy arrays. `docs/training.md` describes the format."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from clobber._errors import ClobberError
from clobber.locale import _
from clobber.storage.files import naming, replacing
from clobber.storage.formats import VERSIONS, check_version

Records = NDArray[np.void]

_SQUARES = 128
POSITION = np.dtype(
    [
        ("cells", "i1", _SQUARES),
        ("features", "<u2", 5),
        ("stride", "u1"),
        ("record", "u1"),
        ("target", "<f4"),
    ]
)
RANKING = np.dtype([("position", POSITION), ("scores", "<i2", (4, _SQUARES))])


class Games(NamedTuple):
    """The positions of some games, and for a share of them the score of every move."""

    positions: Records
    rankings: Records

    @classmethod
    def from_bytes(cls, positions: bytes, rankings: bytes) -> "Games":
        """As the core hands them over."""
        return cls(np.frombuffer(positions, POSITION), np.frombuffer(rankings, RANKING))

    @classmethod
    def load(cls, file: Path) -> "Games":
        """Those that `save` wrote."""
        damaged = ClobberError(_("the games in {file} are damaged").format(file=file))
        with naming(file):
            data = io.BytesIO(file.read_bytes())
        try:
            with np.load(data) as arrays:
                version, games = int(arrays["version"]), cls(*(arrays[key] for key in cls._fields))
        except Exception:  # NumPy and zipfile raise a dozen kinds
            raise damaged from None
        check_version(file, "selfplay", version)
        if [(each.dtype, each.ndim) for each in games] != [(POSITION, 1), (RANKING, 1)]:
            raise damaged
        return games

    def save(self, file: Path) -> None:
        """Write a file that `numpy.load` reads."""
        with replacing(file) as stream:
            np.savez(stream, version=VERSIONS["selfplay"], **self._asdict())


def sample(arrays: Sequence[Records], count: int, rng: np.random.Generator) -> Records:
    """So many records of the arrays, in a random order."""
    shares = np.array([len(each) for each in arrays]) / sum(map(len, arrays))
    # As plain bytes, records are copied several times as fast.
    drawn = [
        each.view(f"V{each.itemsize}").take(rng.integers(max(1, len(each)), size=size))
        for each, size in zip(arrays, rng.multinomial(count, shares), strict=True)
    ]
    return np.concatenate(drawn).take(rng.permutation(count)).view(arrays[0].dtype)
