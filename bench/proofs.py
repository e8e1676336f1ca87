"""Write proofs, check them in a process of their own, and play against them.

python bench/proofs.py 4x5 4x6 5x5
python bench/proofs.py 5x6 --memory 8G --keep proofs/
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import clobber

WRITE = """
import sys, clobber
position, game, file, memory, threads = sys.argv[1:]
clobber.prove(clobber.Board(position, game=game), file, memory=memory, threads=int(threads))
"""


def measure(*arguments: str) -> tuple[str, float, int]:
    """A Python process's output, its processor seconds, and its peak memory in MB."""
    with subprocess.Popen([sys.executable, *arguments], stdout=subprocess.PIPE, text=True) as child:
        output = child.stdout.read() if child.stdout else ""
        _pid, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"it failed: {output}")
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def slowest_move(file: Path, games: int) -> float:
    """The processor seconds of the proof's slowest move against chance, with its opening."""
    chance, slowest = random.Random(1), 0.0
    for _game in range(games):
        start = time.process_time()
        proof = clobber.Proof(file)
        board, side = proof.board, proof.outcome.winner or clobber.BLACK
        while not (outcome := board.outcome()):
            own = board.turn is side
            board.push(proof.move(board) if own else chance.choice(board.legal_moves))
            slowest, start = max(slowest, time.process_time() - start), time.process_time()
        if outcome.winner not in (side, proof.outcome.winner):
            sys.exit(f"the proof lost: {board!r}")
    return slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("positions", nargs="+")
    parser.add_argument("--game", default="clobber")
    parser.add_argument("--memory", default="4G")
    parser.add_argument("--threads", default="1")
    parser.add_argument("--games", type=int, default=20, help="to play against each proof")
    parser.add_argument("--keep", type=Path, help="a folder for the proofs")
    options = parser.parse_args()

    print("| board | winner | claims | bytes | write s | MB | check s | MB | slowest move s |")
    print("|---" * 9 + "|")
    with tempfile.TemporaryDirectory() as scratch:
        folder = options.keep or Path(scratch)
        folder.mkdir(parents=True, exist_ok=True)
        for position in options.positions:
            file = folder / f"{options.game}-{position.replace('/', '-')}.proof"
            settings = (position, options.game, str(file), options.memory, options.threads)
            limits = ("--memory", options.memory, "--threads", options.threads)
            _output, writing, writing_peak = measure("-c", WRITE, *settings)
            output, checking, checking_peak = measure(
                "-m", "clobber", "verify", str(file), *limits, "--json"
            )
            answer = json.loads(output)
            print(
                f"| {position} | {answer['winner'].title()} | {answer['claims']:,} "
                f"| {file.stat().st_size:,} | {writing:.1f} | {writing_peak} "
                f"| {checking:.1f} | {checking_peak} | {slowest_move(file, options.games):.2f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
