"""The errors that bad input raises. Their messages are written for the person who gave it."""


class ClobberError(ValueError):
    """Input that cannot be used; the message names the cause."""

    __module__ = "clobber"


class NotationError(ClobberError):
    """Text that cannot be read, or that can be read in two ways."""

    __module__ = "clobber"


class IllegalMoveError(ClobberError):
    """A move that the rules do not allow in its position."""

    __module__ = "clobber"


class LimitError(ClobberError):
    """Input past a stated limit."""

    __module__ = "clobber"
