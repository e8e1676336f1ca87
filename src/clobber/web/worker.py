"""A process that does the server's slow work, one job at a time, at a low priority.

Both ways, a message is a pickle after its length. An empty one means: stop the present job.
"""

import os
import pickle
import queue
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from clobber._errors import ClobberError
from clobber.locale import _, speaking

LENGTH_BYTES = 4


@dataclass(frozen=True)
class Allowance:
    """What a job may use. It is every job's first argument."""

    seconds: float
    stop: threading.Event


def framed(message: bytes) -> bytes:
    """A message as it goes through the pipe."""
    return len(message).to_bytes(LENGTH_BYTES) + message


def main(niceness: int) -> None:
    """Work until the server has gone."""
    if sys.platform != "win32":
        os.nice(niceness)
    if sys.platform == "linux":
        # However nice, a process that is woken would take the core from the server that woke it.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    jobs: queue.SimpleQueue[tuple[bytes, threading.Event]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    while True:
        message, stop = jobs.get()
        language, seconds, function, arguments = pickle.loads(message)
        with speaking(language):
            answer = _attempt(function, Allowance(seconds, stop), *arguments)
        try:
            sys.stdout.buffer.write(framed(pickle.dumps(answer)))
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            os._exit(0)


def _attempt(function: Callable[..., Any], *arguments: object) -> tuple[Any, str | None]:
    try:
        return function(*arguments), None
    except ClobberError as error:
        return None, str(error)
    except Exception:
        traceback.print_exc()
        return None, _("Something went wrong. Please try again.")


def _listen(jobs: queue.SimpleQueue[tuple[bytes, threading.Event]]) -> None:
    stop = threading.Event()
    while head := sys.stdin.buffer.read(LENGTH_BYTES):
        if message := sys.stdin.buffer.read(int.from_bytes(head)):
            stop = threading.Event()
            jobs.put((message, stop))
        else:
            stop.set()
    # Even after `kill -9` of the server, no thinking goes on.
    os._exit(0)
