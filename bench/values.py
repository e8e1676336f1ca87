"""Time game values from empty caches: `python bench/values.py [speed] [reach] [census]`.

With no part named it runs all three, which takes a few minutes. Each figure comes from a
process of its own, with no stored table, and the tables are printed as Markdown. To compare with
another version, run this file with that version's Python.
"""

import argparse
import multiprocessing
import os
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import clobber

SPEED = ["1x24", "2x8", "3x5", "4x4", "2x11", "4x5"]
SPEED_RUNS = 3
REACH = [
    *(("clobber", board) for board in ["1x46", "2x12", "3x7", "3x8", "4x6"]),
    ("cannibal", "4x4"),
]
REACH_SECONDS = 120
REACH_MEMORY = "4G"


class Run(NamedTuple):
    answer: str
    finished: bool
    cpu_seconds: float
    seconds: float
    megabytes: float


def board_value(board: str, game: str, threads: int | None) -> object:
    return clobber.value(board, game=game, threads=threads, time=REACH_SECONDS, memory=REACH_MEMORY)


def count_values(stones: int, threads: int | None) -> object:
    return sum(1 for _entry in clobber.census(stones, distinct=True, threads=threads))


def timed(work: Callable[[], object]) -> Run:
    clobber.value("xo")  # The first call loads modules, which is no part of the work.
    clobber.clear_value_cache()
    cpu, wall = time.process_time(), time.perf_counter()
    try:
        answer = work()
    except clobber.LimitError as error:
        answer = error
    cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(str(answer), not isinstance(answer, Exception), cpu, wall, megabytes)


def measure(work: Callable[[], object]) -> Run:
    with tempfile.TemporaryDirectory() as empty:
        os.environ["CLOBBER_HOME"] = empty
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            return pool.apply(timed, [work])


def row(*cells: object) -> None:
    print("|", " | ".join(str(cell).replace("|", r"\|") for cell in cells), "|", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def costs(run: Run) -> list[str]:
    return [f"{run.seconds:.1f}", f"{run.cpu_seconds:.1f}", f"{run.megabytes:.0f}"]


def speed(_threads: int | None) -> None:
    heading(f"One thread, median of {SPEED_RUNS}", "board", "CPU s", "peak MB")
    for board in SPEED:
        runs = [measure(partial(board_value, board, "clobber", 1)) for _ in range(SPEED_RUNS)]
        run = sorted(runs, key=lambda run: run.cpu_seconds)[SPEED_RUNS // 2]
        row(board, f"{run.cpu_seconds:.4f}" if run.finished else run.answer, f"{run.megabytes:.0f}")


def reach(threads: int | None) -> None:
    title = f"Within {REACH_SECONDS} s and {REACH_MEMORY}"
    heading(title, "game", "board", "s", "CPU s", "peak MB", "value")
    for game, board in REACH:
        run = measure(partial(board_value, board, game, threads))
        row(game, board, *costs(run), f"`{run.answer[:60]}`" if run.finished else run.answer)


def census(threads: int | None) -> None:
    heading("Census", "stones", "s", "CPU s", "peak MB", "values, up to sign")
    for stones in (8, 9, 10, 11):
        run = measure(partial(count_values, stones, threads))
        row(stones, *costs(run), run.answer)


def main() -> None:
    parts = {"speed": speed, "reach": reach, "census": census}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    parser.add_argument("--threads", type=int, help="for reach and census; default: every core")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - parts.keys():
        parser.error(f"there is no part {unknown.pop()}")
    for name in arguments.parts or parts:
        parts[name](arguments.threads)


if __name__ == "__main__":
    main()
