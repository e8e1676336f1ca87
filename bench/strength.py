"""Play level 8 against the public engines, with a fraction of their time, and print the table.

    python bench/strength.py

It needs `fairy-stockfish` and the `open-spiel` package. Run again, it goes on where it was.
The matches are kept apart by their settings and by a digest of the package, so a changed engine
never inherits another's games. The exit status is 1 if a fault decided any game.
"""

import argparse
import hashlib
import os
import shlex
import shutil
import sys
from pathlib import Path

import clobber
from clobber.arena import report
from clobber.arena.limits import MoveTime
from clobber.arena.players import read_players
from clobber.arena.runner import run_match
from clobber.arena.schedule import Match
from clobber.arena.standings import Summary
from clobber.notation import read_position

HERE = Path(__file__).resolve().parent
# Debian installs it in /usr/games, which is not always on the path.
FAIRY = shutil.which("fairy-stockfish", path=os.pathsep.join([*os.get_exec_path(), "/usr/games"]))
PEERS = {
    "fairy-stockfish": f"{shlex.quote(FAIRY or 'fairy-stockfish')},option.Threads=1",
    "openspiel": shlex.join([sys.executable, str(HERE / "openspiel_uci.py")]),
    "uct": shlex.join([sys.executable, str(HERE / "uct_uci.py")]),
}
PLIES = 4
HEADINGS = "Peer|Board|Games|Won by play|Lost by play|Our ms|Peer ms|Our faults|Peer faults"


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__.splitlines()[0], formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--time", type=float, default=0.01, help="our seconds a move")
    parser.add_argument("--peer-time", type=float, default=0.1, help="their seconds a move")
    parser.add_argument("--games", type=int, default=100, help="for each peer and size")
    parser.add_argument(
        "--peers", nargs="+", choices=PEERS, default=list(PEERS)[:2], help="opponents"
    )
    parser.add_argument("--game", default="clobber", help="only uct plays the others")
    parser.add_argument("--sizes", nargs="+", default=["8x8", "10x10"], help="boards")
    parser.add_argument("--concurrency", type=int, default=1, help="games side by side")
    parser.add_argument("--seed", type=int, default=0, help="of the openings")
    parser.add_argument(
        "--checkpoint", type=Path, default=HERE.parent / "build" / "strength", help="for the games"
    )
    return parser.parse_args()


def engine_digest() -> str:
    """Changes with the code, the native core and the weights that choose our moves."""
    package = Path(clobber.__file__).parent
    digest = hashlib.sha256()
    for folder in ("_native", "engine", "protocols", "solver", "weights"):
        for file in sorted((package / folder).rglob("*")):
            if file.is_file() and "__pycache__" not in file.parts:
                digest.update(file.read_bytes())
    return digest.hexdigest()[:10]


def play(peer: str, size: str, options: argparse.Namespace, folder: Path) -> Summary:
    ours = f"8,time={options.time},option.Threads=1"
    theirs = f"{PEERS[peer]},name={peer},time={options.peer_time}"
    start = read_position(size, game=options.game)
    match = Match(
        read_players([ours, theirs], MoveTime(options.time)),
        start,
        options.games,
        PLIES,
        options.seed,
    )
    folder /= start.game
    folder /= f"{peer}-{start.files}x{start.ranks}-{options.time}-{options.peer_time}-{match.seed}"
    return run_match(
        match,
        concurrency=options.concurrency,
        checkpoint=folder,
        pgn=folder / "games.pgn",
        report=lambda standings, game: print(
            size, report.progress(standings, game), file=sys.stderr
        ),
    ).summary()


def row(peer: str, size: str, summary: Summary) -> list[str]:
    us, them = summary["players"]
    return [
        peer,
        size,
        str(summary["games"]),
        *(str(player["wins"] - player["wins_by_fault"]) for player in (us, them)),
        *(report.milliseconds(player["mean_seconds"]) for player in (us, them)),
        *(report.fault_counts(player) for player in (us, them)),
    ]


def main() -> int:
    options = arguments()
    folder = options.checkpoint / engine_digest()
    summaries = {
        (peer, size): play(peer, size, options, folder)
        for peer in options.peers
        for size in options.sizes
    }
    rows = [row(peer, size, summary) for (peer, size), summary in summaries.items()]
    print(report.table([HEADINGS.split("|"), *rows], 2))
    print(f"\nTimes are measured means for a move. The games are in {folder}")
    return int(any(summary["faults"] for summary in summaries.values()))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (clobber.ClobberError, OSError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
