"""Lines of text to and from another program."""

import os
from collections.abc import Iterator

_LONGEST_LINE = 2**20


def read_lines(descriptor: int) -> Iterator[str]:
    """Each line as soon as it is whole, whatever its bytes; an endless one comes in pieces.

    This goes round `sys.stdin`: Python aborts at exit if a thread is still waiting in that.
    """
    pending = b""
    while chunk := os.read(descriptor, 2**16):
        *lines, pending = (pending + chunk).split(b"\n")
        if len(pending) > _LONGEST_LINE:
            lines, pending = [*lines, pending], b""
        yield from map(_text, lines)
    if pending:
        yield _text(pending)


def write_line(line: str) -> None:
    """Send a line at once, in one piece."""
    print(line + "\n", end="", flush=True)


def _text(line: bytes) -> str:
    return line.decode("utf-8-sig", errors="replace").strip()
