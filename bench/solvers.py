"""Our solver and its peers, each run in a process of its own and timed by its own clock."""

import csv
import json
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import ClassVar

import clobber

# SEGClobber has no time limit of its own, so the one on its process must allow for loading.
LOADING_SECONDS = 1


@dataclass(frozen=True)
class Answer:
    winner: str
    seconds: float
    nodes: int


def output_of(command: Sequence[str], timeout: float | None = None) -> str:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=timeout)
    except OSError as error:
        sys.exit(f"cannot run {command[0]}: {error.strerror}")
    if done.returncode:
        sys.exit(f"{shlex.join(command)} ended with {done.returncode}:\n{done.stdout}{done.stderr}")
    return done.stdout


def ours(board: clobber.Board) -> Answer:
    flags = ("--fresh", "--threads", "1", "--json")
    command = [sys.executable, "-m", "clobber", "solve", board.text(), *flags]
    answer = json.loads(output_of(command))
    if answer["winner"] == "unknown":
        sys.exit(f"we did not solve {board!r}")
    return Answer(answer["winner"], answer["seconds"], answer["nodes"])


@dataclass(frozen=True)
class Peer:
    name: ClassVar[str]
    command: str
    limit: float

    def solve(self, board: clobber.Board) -> Answer | None:
        """None if it searched for `limit` seconds without an answer."""
        raise NotImplementedError


class Mcgs(Peer):
    name = "MCGS"

    def solve(self, board: clobber.Board) -> Answer | None:
        # Only its test runner takes a time limit and counts nodes.
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "case.test").write_text(f"{{version 1.7}}\n{board.text('mcgs')}\n")
            results = Path(folder, "results.csv")
            files = ("--run-tests", "--test-dir", folder, "--out-file", str(results))
            limit = ("--test-timeout", str(max(1, round(self.limit * 1000))))
            output = output_of([*shlex.split(self.command), *files, *limit])
            try:
                (row,) = csv.DictReader(results.read_text().splitlines())
                if row["Status"] == "TIMEOUT":
                    return None
                winner = {"Win": board.turn, "Loss": board.turn.opponent}[row["Result"]]
                return Answer(winner, float(row["Time (ms)"]) / 1000, int(row["Node Count"]))
            except (OSError, KeyError, ValueError):
                sys.exit(f"{self.command} gave no result in MCGS's form:\n{output}")


class SegClobber(Peer):
    name = "SEGClobber"

    def solve(self, board: clobber.Board) -> Answer | None:
        stones = board.text().split()[0]
        position = (stones.translate(str.maketrans("xo", "BW")), board.turn[0].upper())
        try:
            output = output_of(
                [*shlex.split(self.command), *position], self.limit + LOADING_SECONDS
            )
        except subprocess.TimeoutExpired:
            return None
        try:
            winner, _move, seconds, nodes = output.split()
            return Answer({"B": "black", "W": "white"}[winner], float(seconds), int(nodes))
        except (KeyError, ValueError):
            sys.exit(f"{self.command} gave no result in SEGClobber's form:\n{output}")
