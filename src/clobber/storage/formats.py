"""Every format that the package stores, with the version that it writes.

A new version needs a sample in `tests/stored/samples/`, and the older ones must still open.
"""

from pathlib import Path

from clobber._errors import ClobberError
from clobber.locale import _

VERSIONS = {
    # What users keep.
    "game": 1,
    "save": 1,
    "pickle": 2,
    "board": 1,
    "value": 1,
    "batch": 1,
    "proof": 2,
    "network": 4,
    "selfplay": 1,
    "database": 2,
    "backup": 1,
    # Checkpoints.
    "solve": 1,
    "parts": 1,
    "check": 1,
    "match": 2,
    "training": 2,
    "fitting": 1,
    "census": 1,
    # Caches.
    "islands": 1,
    "outcomes": 1,
    # In the package.
    "book": 2,
    "puzzles": 1,
    "atlas": 1,
}


def check_version(path: Path, name: str, found: object) -> None:
    """Refuse a file that a later program wrote."""
    if found not in range(1, VERSIONS[name] + 1):
        raise ClobberError(
            _("{path} has format version {found}; this program reads version {known}").format(
                path=path, found=repr(found), known=VERSIONS[name]
            )
        )
