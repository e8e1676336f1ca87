"""Say what to install when a library of the extra is missing."""

from collections.abc import Iterator
from contextlib import contextmanager

from clobber.locale import _

_PACKAGES = {
    "numpy": "numpy",
    "gymnasium": "gymnasium",
    "pettingzoo": "pettingzoo",
    "pyspiel": "open-spiel",
}


@contextmanager
def needing_extra() -> Iterator[None]:
    """For imports of the extra's libraries."""
    try:
        yield
    except ModuleNotFoundError as error:
        package = _PACKAGES.get((error.name or "").partition(".")[0])
        if package is None:
            raise
        message = _(
            "clobber.rl needs {package}, which comes with the extra [rl]: "
            "in a clone of clobber, run pip install '.[rl]'"
        )
        raise ModuleNotFoundError(message.format(package=package), name=error.name) from None
