"""Time the solver on one thread, beside MCGS and SEGClobber where their commands are given.

    python bench/solving.py many
    python bench/solving.py --mcgs "path/to/MCGS --db-file-load its.db" \\
        --segclobber path/to/segclobber --reference FOLDER
    python bench/solving.py --release path/to/an/earlier/clobber

Every position gets a new process, and the seconds are those that each solver reports: they leave
out its start-up and the loading of its database. White moves first unless the row says otherwise.
A ratio is the peer's seconds over ours. The run fails if a peer names another winner.
Run it on a quiet machine.

With --release it compares whole processes instead, by processor time, with an earlier version.
"""

import argparse
import json
import random
import resource
import subprocess
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import count, islice
from pathlib import Path
from statistics import geometric_mean

from solvers import Answer, Mcgs, Peer, SegClobber, ours

from clobber import BLACK, WHITE, Board
from clobber._native import budget
from clobber.solver import outcome_table
from clobber.solver.distributed.jobs import Question

SUITES = ("boards", "strips", "cannibal", "many")
WARM_UP = "4x6"
BOARDS = ("12x2", "8x3", "4x6")
BOARDS_BEYOND_MCGS = ("5x5", "9x3", "4x7")
CANNIBAL_BOARDS = ("6x3", "9x2", "10x2", "5x4", "11x2")
OPENED_BOARDS = ("5x6", "6x6", "4x8", "11x3", "5x7")
# Fewer of the large ones, or they would take nearly all the time.
OPENING_STONES = (26, 26, 26, 26, 27, 27, 27, 27, 28, 28, 29, 30)
FEWEST_PLIES = 2
# Each with its random moves. An opening counts if it takes the earlier version so many seconds.
HARD_OPENINGS, HARD_SECONDS = {"6x6": 2, "5x7": 2, "4x9": 2, "12x3": 1}, (2, 20)
HARD_BOARDS = (
    "5x6",
    "5x6 --game cannibal",
    "4x6 --game cannibal --margin",
    "4x6 --game sanjego-enemy",
    "5x5 --game sanjego",
)


@dataclass(frozen=True)
class Case:
    name: str
    board: Board
    known_winner: str | None = None


@dataclass(frozen=True)
class Table:
    title: str
    cases: list[Case]
    peer: Peer | None = None


def checkerboards(sizes: Iterable[str], game: str = "clobber") -> list[Case]:
    return [Case(size, Board(size, game=game)) for size in sizes]


def hard_positions(folder: Path) -> list[Case]:
    file = folder / "hard.jsonl"
    try:
        lines = file.read_text().splitlines()
    except OSError as error:
        sys.exit(f"cannot read {file}: {error.strerror}")
    cases = []
    for number, line in enumerate(lines, 1):
        try:
            entry = json.loads(line)
            board = Board(entry["board"], game=entry["game"])
            winner = WHITE if entry["white_first_wins"] else BLACK
        except (KeyError, TypeError, ValueError) as error:
            sys.exit(f"{file}, line {number}: {error!r}")
        cases.append(Case(f"hard {number}", board, winner))
    return cases


def alternating_strips() -> list[Case]:
    return [
        Case(f"`xo` {times} times, Black first", Board("xo" * times, to_move=BLACK))
        for times in (27, 30, 33)
    ]


def random_strips() -> list[Case]:
    # Of the generator's methods, only random() is the same in every version of Python.
    chance = random.Random(1)
    strips = ("".join("xo"[chance.random() < 0.5] for _square in range(60)) for _strip in range(10))
    return [Case(f"strip {number}", Board(strip)) for number, strip in enumerate(strips, 1)]


def openings() -> list[Case]:
    cases = []
    for size in OPENED_BOARDS:
        full = Board(size)
        squares = full.files * full.ranks
        for seed, stones in enumerate(OPENING_STONES):
            plies = max(squares - stones, FEWEST_PLIES)
            start = Board(size, to_move=BLACK if plies % 2 else WHITE)
            board = Board.random_opening(start, plies=plies, seed=seed)
            cases.append(Case(f"{size}, {squares - plies} stones, seed {seed}", board))
    return cases


def tables_of(suite: str, options: argparse.Namespace) -> list[Table]:
    mcgs = Mcgs(options.mcgs, options.limit) if options.mcgs else None
    segclobber = SegClobber(options.segclobber, options.limit) if options.segclobber else None
    if suite == "boards":
        hard = hard_positions(options.reference) if options.reference else []
        return [
            Table("Boards", checkerboards(BOARDS) + hard, mcgs),
            Table("Larger boards", checkerboards(BOARDS_BEYOND_MCGS)),
        ]
    if suite == "strips":
        return [
            Table("Alternating strips", alternating_strips(), segclobber),
            Table("Random strips of 60", random_strips(), segclobber),
        ]
    if suite == "cannibal":
        return [Table("Cannibal Clobber", checkerboards(CANNIBAL_BOARDS, "cannibal"), mcgs)]
    return [Table("Positions from random openings", openings())]


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def figure(number: float) -> str:
    """Three significant digits, or all those before the point."""
    return f"{number:,.0f}" if number >= 99.95 else f"{number:#.3g}"


def check_winner(case: Case, answer: Answer, source: str, winner: str | None) -> None:
    if winner not in (None, answer.winner):
        sys.exit(f"{case.board!r}: we say that {answer.winner} wins, {source} says {winner}")


def run(table: Table, first: int | None) -> None:
    peer = table.peer
    peer_columns = (f"{peer.name} seconds", f"{peer.name} nodes", "ratio") if peer else ()
    columns = ("position", "winner", "seconds", "nodes", *peer_columns)
    print(f"### {table.title}\n")
    print_row(*columns)
    print("|---" * len(columns) + "|")

    seconds, nodes, ratios, mean_prefix = [], [], [], ""
    for case in table.cases[:first]:
        answer = ours(case.board)
        check_winner(case, answer, "the reference", case.known_winner)
        seconds.append(answer.seconds)
        nodes.append(answer.nodes)
        cells = [case.name, answer.winner.title(), figure(answer.seconds), f"{answer.nodes:,}"]
        if peer and (theirs := peer.solve(case.board)):
            check_winner(case, answer, peer.name, theirs.winner)
            ratios.append(theirs.seconds / answer.seconds)
            cells += [figure(theirs.seconds), f"{theirs.nodes:,}", figure(ratios[-1])]
        elif peer:
            mean_prefix = "over "
            ratios.append(peer.limit / answer.seconds)
            cells += [f"over {peer.limit:g} s", "", f"over {figure(ratios[-1])}"]
        print_row(*cells)

    # A position answered from the island table has no nodes, and a zero has no logarithm.
    mean_nodes = geometric_mean(max(each, 1) for each in nodes)
    means = [figure(geometric_mean(seconds)), f"{mean_nodes:,.0f}"]
    if peer:
        means += ["", "", f"**{mean_prefix}{figure(geometric_mean(ratios))}**"]
    else:
        print_row("total", "", figure(sum(seconds)), f"{sum(nodes):,}")
    print_row("geometric mean", "", *means)
    print()


def timed(command: list[str], line: str, seconds: int = 10**6) -> tuple[dict, float] | None:
    """The answer and the processor seconds, unless those run out."""

    def spent() -> float:
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = spent()
    done = subprocess.run(
        [*command, "solve", *line.split(), "--fresh", "--threads", "1", "--json"],
        stdout=subprocess.PIPE,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds)),
    )
    if done.returncode > 0:
        sys.exit(f"{command[0]} could not solve {line}")
    return (json.loads(done.stdout), spent() - before) if done.returncode == 0 else None


def compare_with_release(release: str, first: int) -> None:
    def compare(line: str, theirs: dict, their_seconds: float) -> tuple[float, float]:
        answer, seconds = timed([sys.executable, "-m", "clobber"], line)
        if any(answer.get(key) != theirs.get(key) for key in ("winner", "margin", "score")):
            sys.exit(f"{line}: the versions disagree")
        nodes = (f"{each['nodes']:,}" for each in (theirs, answer))
        ratio = their_seconds / seconds
        print_row(line, *nodes, figure(their_seconds), figure(seconds), figure(ratio))
        return theirs["nodes"] / answer["nodes"], ratio

    def hard_openings(size: str, plies: int) -> Iterable[tuple[str, dict, float]]:
        seen = set()
        for line in (f"{size}:random{plies}:{seed}" for seed in count()):
            if (question := Question.of(Board(line).position, None)) in seen:
                continue
            seen.add(question)
            if (found := timed([release], line, HARD_SECONDS[1])) and found[1] >= HARD_SECONDS[0]:
                yield line, *found

    timed([release], WARM_UP)
    for tier in outcome_table.TIERS:
        if not outcome_table.is_stored(tier.stones):
            outcome_table.build(tier.stones, budget())
    print_row("position", "earlier nodes", "nodes", "earlier seconds", "seconds", "ratio")
    print("|---" * 6 + "|")
    ratios = [
        compare(*found)
        for size, plies in HARD_OPENINGS.items()
        for found in islice(hard_openings(size, plies), first)
    ]
    nodes, seconds = (figure(geometric_mean(each)) for each in zip(*ratios, strict=True))
    print_row("geometric mean of the ratios", "", nodes, "", "", seconds)
    for line in HARD_BOARDS:
        compare(line, *timed([release], line))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("suites", nargs="*", help=f"of {', '.join(SUITES)}; all by default")
    parser.add_argument("--mcgs", metavar="COMMAND", help="runs MCGS 1.7")
    parser.add_argument("--segclobber", metavar="COMMAND", help="runs SEGClobber")
    parser.add_argument("--release", metavar="COMMAND", help="runs an earlier clobber")
    parser.add_argument("--reference", metavar="FOLDER", type=Path, help="holds hard.jsonl")
    parser.add_argument(
        "--limit", metavar="SECONDS", type=float, default=15, help="for a peer on one position"
    )
    parser.add_argument("--first", metavar="N", type=int, help="only N positions of each table")
    options = parser.parse_args()
    if unknown := [suite for suite in options.suites if suite not in SUITES]:
        parser.error(f"no suite is named {unknown[0]}; choose from {', '.join(SUITES)}")
    if not 0 < options.limit <= 1e6:
        parser.error("--limit must be above 0 and at most 1,000,000")
    if options.first is not None and options.first < 1:
        parser.error("--first must be 1 or more")

    tables = [table for suite in options.suites or SUITES for table in tables_of(suite, options)]
    ours(Board(WARM_UP))
    if options.release:
        compare_with_release(options.release, options.first or 2)
        return
    for table in tables:
        run(table, options.first)


if __name__ == "__main__":
    main()
