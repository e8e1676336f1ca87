"""Check the time, memory and threads that a caller grants to a long job."""

import math
import os
import re
from pathlib import Path

from clobber._errors import ClobberError, LimitError
from clobber.locale import _

MAX_THREADS = 256
MAX_NODES = 2**63
MIN_MEMORY = 2**20

_SIZE = re.compile(r"(\d{1,20}(?:\.\d{1,20})?)\s*(?:([kmgt])i?)?b?", re.IGNORECASE)
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def check_whole(name: str, number: object, lowest: int, highest: int) -> int:
    """`number`, if it is a whole number in the range."""
    if isinstance(number, int) and not isinstance(number, bool) and lowest <= number <= highest:
        return number
    raise LimitError(
        _("{name} must be a whole number from {lowest} to {highest}, not {given}").format(
            name=name, lowest=lowest, highest=highest, given=repr(number)
        )
    )


def check_seconds(seconds: float | None) -> float | None:
    """A time limit, where None and infinity are no limit."""
    if seconds is None or seconds == math.inf:
        return None
    if isinstance(seconds, bool) or not isinstance(seconds, int | float) or not 0 < seconds < 1e300:
        raise LimitError(
            _("time must be a number of seconds above 0, not {given}").format(given=repr(seconds))
        )
    return float(seconds)


def check_nodes(nodes: int | None) -> int | None:
    """A node limit, where None is no limit."""
    return None if nodes is None else check_whole("nodes", nodes, 1, MAX_NODES)


def thread_count(threads: int | None) -> int:
    """`threads`, or for None the cores that the process may use."""
    if threads is not None:
        return check_whole("threads", threads, 1, MAX_THREADS)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, MAX_THREADS)


def memory_bytes(memory: int | str | None, default: int) -> int:
    """Bytes from a size such as `512M`, cut to what the machine can give without a kill."""
    if memory is None:
        return max(MIN_MEMORY, min(default, _machine_memory() // 2))
    match = _SIZE.fullmatch(str(memory).strip())
    if not match:
        raise ClobberError(
            _("memory must be a size such as 512M or 4G, not {given}").format(given=repr(memory))
        )
    size = int(float(match[1]) * 1024 ** " kmgt".index((match[2] or " ").lower()))
    if size < MIN_MEMORY:
        raise LimitError(
            _("memory must be at least 1M, not {given}; a number with no unit counts bytes").format(
                given=repr(memory)
            )
        )
    return max(MIN_MEMORY, min(size, _machine_memory() * 3 // 4))


def check_limits(time: float | None, memory: int | str | None, threads: int | None) -> None:
    """Refuse bad limits once, before any of several jobs starts."""
    check_seconds(time)
    memory_bytes(memory, MIN_MEMORY)
    thread_count(threads)


def _machine_memory() -> int:
    if not hasattr(os, "sysconf"):
        return 2**33
    import resource

    limits = [os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")]
    address_space = resource.getrlimit(resource.RLIMIT_AS)[0]
    if address_space != resource.RLIM_INFINITY:
        # Code, stacks and malloc's arenas take address space too.
        limits.append(address_space // 2)
    for file in _CONTAINER_LIMITS:
        try:
            limits.append(int(Path(file).read_text()))
        except (OSError, ValueError):
            continue
    return min(limits)
