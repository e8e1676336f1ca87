"""Time perft and the solver on one thread, beside the peers that are at hand.

    python bench/speed.py [--mcgs "path/to/MCGS --db-file-load its.db"]

Fairy-Stockfish is used if it is installed. Run it on a quiet machine.
"""

import argparse
import re
import shlex
import subprocess
import time

from strength import FAIRY

import clobber

PERFTS = (("5x6", 6, "clobber"), ("10x10", 4, "clobber10"))
BOARDS = ("12x2", "8x3", "4x6", "5x5", "9x3", "4x7")


def fairy_perft(variant: str, depth: int) -> tuple[int, float]:
    """Its count, and its seconds from `go` on."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([FAIRY], **pipes) as fairy:

        def ask(commands: str, answer: str) -> str:
            print(commands, file=fairy.stdin, flush=True)
            return next(line for line in fairy.stdout if line.startswith(answer))

        ask(f"setoption name UCI_Variant value {variant}\nposition startpos\nisready", "readyok")
        began = time.perf_counter()
        nodes = int(ask(f"go perft {depth}", "Nodes searched").split()[-1])
        return nodes, time.perf_counter() - began


def perft_row(size: str, depth: int, variant: str) -> str:
    began = time.perf_counter()
    nodes = clobber.perft(size, depth)
    seconds = time.perf_counter() - began
    row = f"perft {size} depth {depth}: {nodes / seconds / 1e6:,.0f}M a second"
    if FAIRY:
        their_nodes, their_seconds = fairy_perft(variant, depth)
        if their_nodes != nodes:
            raise SystemExit(f"{size}: we count {nodes}, Fairy-Stockfish {their_nodes}")
        row += (
            f"; Fairy-Stockfish {nodes / their_seconds / 1e6:.0f}M, {their_seconds / seconds:.0f}x"
        )
    return row


def solve_row(size: str, mcgs: str | None) -> str:
    board = clobber.Board(size)
    ours = clobber.solve(board, threads=1)
    row = f"solve {size}: {ours.winner} wins, {ours.seconds:.2f} s, {ours.nodes:,} nodes"
    if mcgs:
        output = subprocess.check_output([*shlex.split(mcgs), board.text("mcgs")], text=True)
        if ("Got: Win" in output) != (ours.winner == board.turn):
            raise SystemExit(f"{size}: MCGS disagrees:\n{output}")
        seconds = float(re.search(r"Time \(ms\): ([\d.]+)", output)[1]) / 1000
        row += f"; MCGS {seconds:.1f} s, {seconds / ours.seconds:.0f}x"
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=("perft", "solve"))
    parser.add_argument("--boards", nargs="+", default=BOARDS, help="to solve")
    parser.add_argument("--mcgs", help="the command that runs MCGS")
    options = parser.parse_args()
    for case in PERFTS if options.only != "solve" else ():
        print(perft_row(*case), flush=True)
    for size in options.boards if options.only != "perft" else ():
        print(solve_row(size, options.mcgs), flush=True)


if __name__ == "__main__":
    main()
