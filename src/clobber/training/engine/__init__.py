"""Train the engine's message networks, with NumPy and PyTorch."""

from clobber._errors import ClobberError
from clobber.locale import _

try:
    import numpy  # noqa: F401
    import torch  # noqa: F401
except ModuleNotFoundError:
    raise ClobberError(
        _(
            "this network is trained with PyTorch, which comes with the extra [train]: "
            "in a clone of clobber, run pip install '.[train]'"
        )
    ) from None
