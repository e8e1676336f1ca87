"""Show on stderr how far a long job has come."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from clobber._native import Progress, activity
from clobber.cli.shared.streams import note
from clobber.locale import _

_LIVE_AFTER_SECONDS = 0.5
_FIRST_LOG_SECONDS = 5.0
_LONGEST_LOG_GAP_SECONDS = 600.0
_ERASE_LINE = "\r\x1b[K"


@contextmanager
def progress_line(label: str, *, counts_claims: bool = False) -> Iterator[Progress]:
    """A callback that redraws one line on a terminal, and elsewhere adds a line now and then.

    A quick job shows nothing, and the live line is erased at the end.
    """
    live = sys.stderr.isatty() and os.environ.get("TERM") != "dumb"
    due = _LIVE_AFTER_SECONDS if live else _FIRST_LOG_SECONDS
    drawn, last_activity = False, None
    words = (
        _("{label}: {time}, {count} claims, {rate} a second")
        if counts_claims
        else _("{label}: {time}, {count} nodes, {rate} a second")
    )

    def report(count: int, seconds: float) -> None:
        nonlocal due, drawn, last_activity
        now = activity.get()
        if seconds < due and now in (None, last_activity):
            return
        last_activity = now
        line = words.format(
            label=now or label,
            time=_clock(seconds),
            count=_short(count),
            rate=_short(count / seconds),
        )
        if live:
            drawn = True
            # A line that wraps cannot be erased.
            note(_ERASE_LINE + line[: shutil.get_terminal_size().columns - 1], end="")
        else:
            due = max(due, seconds + min(seconds, _LONGEST_LOG_GAP_SECONDS))
            note(line)

    try:
        yield report
    finally:
        if drawn:
            note(_ERASE_LINE, end="")


def _clock(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def _short(count: float) -> str:
    for unit, size in (("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if count >= size:
            return f"{count / size:.1f}{unit}"
    return f"{count:.0f}"
