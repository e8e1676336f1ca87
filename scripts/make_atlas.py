"""Solve boards for the atlas, and write the tables of docs/solved-boards.md.

    python scripts/make_atlas.py clobber 4x5 5x5        # add these, or solve them again
    python scripts/make_atlas.py --long clobber 6x6     # the same, with checkpoints in runs/
    python scripts/make_atlas.py [--long]               # solve every such board in it again
    python scripts/make_atlas.py --certify clobber 4x8  # write and check the proofs of its rows
    python scripts/make_atlas.py --certify [clobber]    # of all with no source, the cheapest first
    python scripts/make_atlas.py --certify --long clobber 6x6 --limits="--threads 2 --memory 12G"

A result that contradicts a published one ends the run. One that nobody has published goes in only
once the checker has accepted its proof, or with --long once a --recheck agrees. An accepted proof
leaves a certificate in its row. Rows and certificates name the commit, so the code must be
committed. The files are written after each board. With --long, a run that is killed goes on where
it stopped, and the proof stays in runs/.

A position that is no checkerboard is given by its rows, with --first.
"""

import argparse
import hashlib
import json
import math
import re
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path

from clobber import Board, Game, Move
from clobber._native import budget
from clobber.notation import read_size
from clobber.rules import RULE_SETS
from clobber.solver import atlas
from clobber.solver.atlas import Certificate, Entry
from clobber.solver.distributed.jobs import Question
from clobber.solver.nimbers import NimberSolver
from clobber.solver.solving import DEFAULT_MEMORY
from clobber.storage.files import make_folder, write_whole

ROOT = Path(__file__).parents[1]
PAGE = ROOT / "docs" / "solved-boards.md"
MOVERS = ("white", "black")
SCORES = {
    "sanjego": {(2, 2): 4, (2, 3): 2, (3, 4): 2},
    "sanjego-enemy": {(2, 2): 4, (2, 3): 2, (3, 3): 2, (3, 4): 0},
}
# MCGS's impartial Clobber, by the shorter side: the nimbers from the square board on.
NIMBERS = {2: [0, 0, 0, 0, 0, 1, 0, 0, 0, 3, 0, 1], 3: [1, 0, 1, 0, 1, 0], 4: [0, 1, 0], 5: [1]}


def published(game: str, board: str, first: str) -> tuple[str, int] | None:
    """The source, and the first player's score, or 1 for a win and -1 for a loss."""
    size = short, long = tuple(sorted(read_size(board)))
    if game == "clobber":
        if size in ((5, 5), (5, 6)):
            return "Grossman; MCGS", -1
        if (short == 2 and long <= 17) or (short == 3 and long <= 10):
            return "MCGS", -1 if long % (3 if short == 2 else 2) == 0 else 1
        if short == 4 and long <= 7:
            return "MCGS", -1 if long == 6 else 1
    elif game == "cannibal":
        if long <= {2: 11, 3: 7, 4: 5}.get(short, 0):
            return "MCGS", -1 if size == (2, 3) else 1
    # Its first player owns the corners of an odd board.
    elif size in SCORES[game] and (first == "black" or short * long % 2 == 0):
        return "merkrafter/SanJego", SCORES[game][size]
    return None


class UnsettledError(Exception):
    """The time ran out."""


def answer_of(command: list[str], first: str = "") -> dict:
    words = [sys.executable, "-m", *command, "--json"]
    run = subprocess.run(words, stdout=subprocess.PIPE, check=False)
    if run.returncode:
        sys.exit(f"{shlex.join(command)} ended with status {run.returncode}")
    answer = json.loads(run.stdout)
    answer |= answer.get(f"{first}_first", {})
    if answer["winner"] == "unknown" or answer.get("score", 0) is None:
        raise UnsettledError
    return answer | {"nodes": answer.get("total_nodes", answer["nodes"])}


@cache
def impartial(game: str, board: str) -> Entry:
    """For either mover, so `first` and `winner` are left open. It takes no limits."""
    start = Board(board, game=game).position
    solver, clock = NimberSolver(start.game, DEFAULT_MEMORY), budget()
    move = list(solver.narrow(start, 1, clock))[-1].move
    nimber = solver.nimber(start, budget())
    short, long = sorted(read_size(board))
    known = NIMBERS.get(short, [])[long - short :][:1] if game == "impartial" else []

    solver, again = NimberSolver(start.game, DEFAULT_MEMORY, recheck=True), budget()
    after = solver.nimber(start.play(move) if move else start, again)
    if after != 0 or any(each != nimber for each in (*known, solver.nimber(start, again))):
        sys.exit(f"the nimber {nimber} of {game} {board} is contradicted")
    source = "MCGS" if known else None
    found = move and str(move), clock.nodes, source, again.nodes
    return Entry(game, board, "", "", None, *found, nimber=nimber)


def solved(game: str, board: str, first: str, long: bool, limits: list[str]) -> Entry:
    code = commit()
    if RULE_SETS[Game(game)].is_impartial:
        entry, (second,) = impartial(game, board), set(MOVERS) - {first}
        return entry._replace(first=first, winner=first if entry.nimber else second, commit=code)
    entry = Entry(
        game, board, first, "unknown", None, None, 0, None, 0 if long else None, commit=code
    )
    answer = answer_of([*entry.command.split(), *limits], first)
    entry = entry._replace(**{key: answer.get(key) for key in ("winner", "score", "move", "nodes")})
    if known := entry.is_checkerboard and published(game, board, first):
        source, result = known
        ours = 1 if entry.winner == first else -1
        if entry.score is not None:
            ours = entry.score if first == "white" else -entry.score
        if ours != result:
            sys.exit(f"{entry} contradicts {source}")
        entry = entry._replace(confirms=source)
    if long:
        return entry._replace(recheck_nodes=recheck(entry, limits))
    return entry if known else certified(entry, limits)


def commit() -> str:
    def git(*words: str) -> str:
        return subprocess.check_output(["git", *words], cwd=ROOT, text=True).strip()

    if git("status", "--porcelain", "native", "src", ":!*/atlas.jsonl"):
        sys.exit("the atlas names commits, so commit the code first")
    return git("rev-parse", "HEAD")


def certified(entry: Entry, limits: list[str], long: bool = False) -> Entry:
    """The entry with the record of a proof, which is written and checked now."""
    stem = f"{entry.game}-{entry.board.replace('/', '-')}-{entry.first}"
    solve = ["clobber", "solve", entry.board, "--game", entry.game, "--to-move", entry.first]
    if not any(word.startswith("--threads") for word in limits):
        solve += ["--threads", "1"]
    kept = ["--checkpoint", f"runs/{stem}-proof"] if long else []
    command, name, code = [*solve, *limits, *kept, "--proof"], f"{stem}.proof", commit()
    with tempfile.TemporaryDirectory() as scratch:
        folder = make_folder(Path("runs")) if long else scratch
        check = answer_of([*command, f"{folder}/{name}"])
        if check["valid"] is None:
            raise UnsettledError
        with Path(folder, name).open("rb") as file:
            sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    if not check["valid"] or (check["winner"], check.get("score")) != (entry.winner, entry.score):
        sys.exit(f"no proof of {entry} was accepted: {check}")
    record = Certificate(
        sha256, check["bytes"], check["claims"], code, shlex.join([*command, name])
    )
    return entry._replace(certificate=record)


def recheck(entry: Entry, limits: list[str]) -> int:
    """The nodes of a second run. A win is checked after its move, which confirms that too."""
    start = Board(entry.board, game=entry.game, to_move=entry.first).position
    *words, folder = entry.command.split()
    expected = entry.winner, entry.score
    if entry.move and entry.score is None:
        after = Question.after(start, None, Move.from_uci(entry.move)).position
        words = ["clobber", "solve", Board(after).fen(), "--game", entry.game, "--checkpoint"]
        expected = after.turn.opponent, None
    check = answer_of([*words, f"{folder}-recheck", "--recheck", *limits], entry.first)
    if (check["winner"], check.get("score")) != expected:
        sys.exit(f"a second run contradicts {entry}: {check}")
    return check["nodes"]


def table(rows: list[Entry]) -> Iterator[str]:
    yield "| board | first | winner | move | nodes | confirms | check |"
    yield "|---|---|---|---|--:|---|---|"
    for row in rows:
        winner = f"{row.winner} ({row.score:+})" if row.score else row.winner
        if row.nimber:
            winner += f" (`*{row.nimber}`)"
        checks = [f"proof, {row.certificate.claims:,} claims"] if row.certificate else []
        if row.recheck_nodes is not None:
            checks.append(f"second run, {row.recheck_nodes:,}")
        check, source = "; ".join(checks), "new" if row.is_new else row.confirms or ""
        board = row.board if row.is_checkerboard else f"`{row.board}`"
        cells = board, row.first, winner, row.move or "", f"{row.nodes:,}"
        yield f"| {' | '.join(cells)} | {source} | {check} |"


def grid(rows: list[Entry]) -> Iterator[str]:
    """The outcome classes, by the shorter side and the longer."""
    classes = {("white", "black"): "N", ("black", "white"): "P", ("black", "black"): "L"}
    cells = {}
    for board, group in groupby(rows, lambda row: row.board):
        both = list(group)
        if len(both) == len(MOVERS):
            cell = classes.get((both[0].winner, both[1].winner), "R")
            cell = f"**{cell}**" if both[0].is_new else cell
            cells[tuple(sorted(read_size(board)))] = cell + "✓" * all(r.certificate for r in both)
    shorts, longs = (sorted(set(sides)) for sides in zip(*cells, strict=True))
    yield f"| | {' | '.join(map(str, longs))} |"
    yield "|---" * (1 + len(longs)) + "|"
    for short in shorts:
        yield f"| {short} | {' | '.join(cells.get((short, long), '') for long in longs)} |"


def certificate_in_words(entry: Entry) -> Iterator[str]:
    if entry.certificate is None:
        yield f"We have not checked a proof of {entry.board} yet, so it is only solved."
        return
    sha256, size, claims, code, command = entry.certificate
    yield from (f"| our proof of {entry.board} | |", "|---|---|", f"| claims | {claims:,} |")
    yield from (f"| bytes | {size:,} |", f"| SHA-256 | `{sha256}` |", f"| commit | `{code}` |")
    yield f"| command | `{command}` |"


def page(entries: list[Entry]) -> str:
    """The page as it is, with what stands between <!-- NAME --> and <!-- end --> written anew."""
    boards = [entry for entry in entries if entry.is_checkerboard]
    games = {game: list(rows) for game, rows in groupby(boards, lambda entry: entry.game)}

    def filled(match: re.Match[str]) -> str:
        match match[1].split():
            case ["grid", game]:
                lines = grid(games[game])
            case ["table", game]:
                lines = table(games[game])
            case ["certificate", *row]:
                lines = certificate_in_words(next(e for e in boards if list(e[:3]) == row))
            case ["positions"]:
                lines = table([entry for entry in entries if not entry.is_checkerboard])
            case _:
                sys.exit(f"{PAGE} asks for {match[1]}, which is unknown")
        return "\n".join([f"<!-- {match[1]} -->", "", *lines, "", "<!-- end -->"])

    return re.sub(r"<!-- (.*?) -->.*?<!-- end -->", filled, PAGE.read_text("utf-8"), flags=re.S)


def order(entry: Entry) -> tuple:
    sides = sorted(read_size(entry.board)) if entry.is_checkerboard else []
    return list(Game).index(entry.game), sides, entry.first == "black"


def as_json(entry: Entry) -> dict:
    keys = entry._asdict()
    if entry.nimber is None:
        del keys["nimber"]
    if certificate := keys.pop("certificate"):
        keys["certificate"] = certificate._asdict()
    return keys


def mirrored(entry: Entry) -> Entry | None:
    """The other mover's result, where a mirror swaps the colours. Only the result is filled in."""
    if not entry.is_checkerboard or math.prod(read_size(entry.board)) % 2:
        return None
    other = dict(zip(MOVERS, reversed(MOVERS), strict=True))
    winner, score = other.get(entry.winner, entry.winner), entry.score and -entry.score
    return Entry(entry.game, entry.board, other[entry.first], winner, score, None, 0, None)


def stored() -> dict[tuple, Entry]:
    return {each[:3]: each for each in atlas.all_entries()}


def add(entry: Entry) -> None:
    known = stored()
    if (old := known.get(entry[:3])) and old.certificate:
        if (old.winner, old.score) != (entry.winner, entry.score):
            sys.exit(f"{entry} contradicts the proof of {old}")
        entry = entry._replace(certificate=entry.certificate or old.certificate)
    known[entry[:3]] = entry
    if (image := mirrored(entry)) and (twin := known.get(image[:3])):
        if (twin.winner, twin.score) != (image.winner, image.score):
            sys.exit(f"{entry} contradicts its mirror image, {twin}")
        known[twin[:3]] = twin._replace(certificate=twin.certificate or entry.certificate)
    entries = sorted(known.values(), key=order)
    lines = [atlas.HEADER, *map(as_json, entries)]
    write_whole(atlas.FILE, "".join(json.dumps(line) + "\n" for line in lines).encode())
    write_whole(PAGE, page(entries).encode())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game", nargs="?", type=Game)
    parser.add_argument("boards", nargs="*")
    parser.add_argument("--long", action="store_true")
    parser.add_argument("--certify", action="store_true")
    parser.add_argument("--first", nargs="+", choices=MOVERS, default=MOVERS)
    parser.add_argument("--limits", default="", help="for each solve, such as '--time 60'")
    options = parser.parse_args()
    known, limits = stored(), options.limits.split()
    rows = [
        (options.game.value, board, first) for board in options.boards for first in options.first
    ]
    is_chosen = bool(rows)
    if options.certify:
        if missing := set(rows) - known.keys():
            parser.error(f"not in the atlas: {' '.join(min(missing))}")
        rows = rows or [
            each[:3]
            for each in sorted(known.values(), key=lambda each: each.nodes)
            if options.game in (None, each.game) and not each.confirms and each.nimber is None
        ]
    elif not rows:
        rows = [row for row in known if options.long == (known[row].recheck_nodes is not None)]
    for row in rows:
        if options.certify and not is_chosen and stored()[row].certificate:
            continue
        try:
            if options.certify:
                entry = certified(known[row], limits, options.long)
            else:
                entry = solved(*row, options.long, limits)
        except UnsettledError:
            print(*row, "is not settled", flush=True)
        else:
            add(entry)
            print(entry, flush=True)


if __name__ == "__main__":
    main()
