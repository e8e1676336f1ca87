"""Solve boards for the atlas, and write docs/solved-boards.md.

    python scripts/make_atlas.py clobber 11x3 18x2    # add these, or solve them again
    python scripts/make_atlas.py                      # solve every board in it again

A result that contradicts a published one ends the run. One that nobody has published goes in only
once the checker has accepted its proof. The files are written after each board.
"""

import json
import subprocess
import sys
import tempfile
from itertools import groupby
from pathlib import Path

from clobber import Game
from clobber._files import write_whole
from clobber.notation import read_size
from clobber.solver import atlas
from clobber.solver.atlas import Entry

PAGE = Path(__file__).parents[1] / "docs" / "solved-boards.md"
INTRODUCTION = """\
# Solved boards

Checkerboards with best play, as `clobber atlas` lists them. `scripts/make_atlas.py` writes this
page. Each row is the answer of

```sh
clobber solve BOARD --game GAME --to-move FIRST --threads 1
```

with the [table of islands](solving.md#the-table-of-islands) built. A score is White's. The move
keeps the result, and there is none where the first player loses.

*New* means only that we know of no source, and the small boards will have been solved before.
`clobber verify` accepted a [proof](proofs.md) of each such row. The sources are the results
published with [MCGS](https://github.com/ualberta-mueller-group/MCGS), Grossman's of 2002 for 5x6,
and [merkrafter/SanJego](https://github.com/merkrafter/SanJego). MCGS's results are for "the first
player", and are held here against both. A board that is not listed is not claimed.
"""
SCORES = {
    "sanjego": {(2, 2): 4, (2, 3): 2, (3, 4): 2},
    "sanjego-enemy": {(2, 2): 4, (2, 3): 2, (3, 3): 2, (3, 4): 0},
}


def published(game: str, board: str, first: str) -> tuple[str, int] | None:
    """The source, and the first player's score, or 1 for a win and -1 for a loss."""
    size = short, long = tuple(sorted(read_size(board)))
    if game == "clobber":
        if size == (5, 6):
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


def answer_of(command: str, *more: str) -> dict:
    words = [sys.executable, "-m", *command.split(), "--json", *more]
    return json.loads(subprocess.run(words, stdout=subprocess.PIPE, check=True).stdout)


def solved(game: str, board: str, first: str) -> Entry:
    entry = Entry(game, board, first, "unknown", None, None, 0, None)
    answer = answer_of(entry.command)
    entry = entry._replace(**{key: answer.get(key) for key in ("winner", "score", "move", "nodes")})
    if known := published(game, board, first):
        source, result = known
        ours = 1 if entry.winner == first else -1
        if entry.score is not None:
            ours = entry.score if first == "white" else -entry.score
        if ours != result:
            sys.exit(f"{entry} contradicts {source}")
        return entry._replace(confirms=source)
    with tempfile.TemporaryDirectory() as folder:
        proved = answer_of(entry.command, "--proof", f"{folder}/proof")
    if not proved["valid"] or (proved["winner"], proved.get("score")) != entry[3:5]:
        sys.exit(f"no proof of {entry} was accepted")
    return entry


def page(entries: list[Entry]) -> str:
    lines = [INTRODUCTION]
    for game, rows in groupby(entries, lambda entry: entry.game):
        lines += [f"## `{game}`\n", "| board | first | winner | move | nodes | confirms |"]
        lines.append("|---|---|---|---|--:|---|")
        for row in rows:
            winner = f"{row.winner} ({row.score:+})" if row.score else row.winner
            cells = row.board, row.first, winner, row.move or "", f"{row.nodes:,}"
            lines.append(f"| {' | '.join(cells)} | {row.confirms or 'new'} |")
        lines.append("")
    return "\n".join(lines)


def order(entry: Entry) -> tuple:
    return list(Game).index(entry.game), sorted(read_size(entry.board)), entry.first == "black"


def main(arguments: list[str]) -> None:
    known = {entry[:3]: entry for entry in atlas.entries()}
    boards = [(Game(arguments[0]).value, board) for board in arguments[1:]]
    for game, board in boards if arguments else dict.fromkeys(key[:2] for key in known):
        for first in ("white", "black"):
            known[game, board, first] = solved(game, board, first)
            print(known[game, board, first], flush=True)
        entries = sorted(known.values(), key=order)
        lines = [atlas.HEADER, *(entry._asdict() for entry in entries)]
        write_whole(atlas.FILE, "".join(json.dumps(line) + "\n" for line in lines).encode())
        write_whole(PAGE, page(entries).encode())


if __name__ == "__main__":
    main(sys.argv[1:])
