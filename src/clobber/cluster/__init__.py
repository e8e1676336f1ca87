"""Run long jobs on Dask workers. No other package knows Dask."""

from clobber._errors import ClobberError
from clobber.locale import _

try:
    import distributed  # noqa: F401
except ModuleNotFoundError:
    raise ClobberError(
        _(
            "--cluster needs Dask, which comes with the extra [cluster]: "
            "in a clone of clobber, run pip install '.[cluster]'"
        )
    ) from None
