"""Time perft on one thread, beside Fairy-Stockfish if it is installed.

    python bench/speed.py

Run it on a quiet machine.
"""

import argparse
import subprocess
import time

from strength import FAIRY

import clobber

PERFTS = (("5x6", 6, "clobber"), ("10x10", 4, "clobber10"))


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


def main() -> None:
    argparse.ArgumentParser(description=__doc__.splitlines()[0]).parse_args()
    for case in PERFTS:
        print(perft_row(*case), flush=True)


if __name__ == "__main__":
    main()
