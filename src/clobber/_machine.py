"""How many cores and how much memory this process may use.

Containers, systemd and Slurm set their limits by cgroups, which psutil does not read. A limit on a
group binds all the groups below it. Source: the kernel's admin-guide/cgroup-v1 and cgroup-v2.
"""

import math
import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

IN_BROWSER = sys.platform == "emscripten"
"""There a table takes all of its memory at once, and the page never gives any back."""

_ROOT = Path("/")
# What a browser's WebAssembly heap can grow to.
_BROWSER_MEMORY = 2**31


def cores() -> int:
    """Those that the process may run on, or its CPU quota rounded up if that is less."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    quotas = [*_limits("cpu", "cpu.max"), *_limits("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")]
    return min([count or 1, *(math.ceil(quota / period) for quota, period in quotas)])


def memory() -> int:
    """In bytes: the least of the RAM, the cgroups' limits, and half of `ulimit -v`."""
    if IN_BROWSER:
        return _BROWSER_MEMORY
    import psutil

    limits = [psutil.virtual_memory().total]
    if sys.platform == "linux" and (space := psutil.Process().rlimit(psutil.RLIMIT_AS)[0]) > 0:
        # Code, stacks and malloc's arenas take address space too.
        limits.append(space // 2)
    for file in ("memory.max", "memory.limit_in_bytes"):
        limits += (size for [size] in _limits("memory", file))
    return min(limits)


def has_address_limit() -> bool:
    """Whether `ulimit -v` is set, so that even untouched pages count. It is quick to ask."""
    if sys.platform == "linux":
        with suppress(ImportError):
            import resource

            return resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY
    return False


def _limits(controller: str, *files: str) -> Iterator[list[int]]:
    """The numbers in these files, for each group in which they are not `max` or -1."""
    for folder in _groups(_ROOT, controller):
        with suppress(OSError, ValueError):
            numbers = [int(word) for file in files for word in (folder / file).read_bytes().split()]
            if min(numbers) > 0:
                yield numbers


@cache
def _groups(root: Path, controller: str) -> list[Path]:
    """The folders of the process's cgroup and of those above it, in version 1 or 2."""
    try:
        own, mounts = (
            os.fsdecode((root / "proc/self" / file).read_bytes()).splitlines()
            for file in ("cgroup", "mountinfo")
        )
    except OSError:
        return []
    # Version 2 has one tree, listed with no controller's name.
    rows = (line.split(":", 2) for line in own)
    paths = {name: Path(path) for _id, names, path in rows for name in names.split(",")}
    folders: list[Path] = []
    for _id, _parent, _device, top, place, *_others, kind, _source, options in (
        line.split(" ") for line in mounts if " - cgroup" in line
    ):
        if kind == "cgroup2" or controller in options.split(","):
            path = paths.get("" if kind == "cgroup2" else controller, Path(top))
            # A container sees only the part of the tree below `top`.
            below = path.relative_to(top) if path.is_relative_to(top) else Path()
            folders += (root / place.lstrip("/") / each for each in (below, *below.parents))
    return folders
