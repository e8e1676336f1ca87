"""Print San Jego's scores with best play, as a Markdown table.

python bench/sanjego.py 2x2 3x3 4x4 4x5 --time 600
"""

import argparse

import clobber


def cell(size: str, game: str, first: str, options: argparse.Namespace) -> str:
    board = clobber.Board(size, game=game, to_move=first)
    found = clobber.solve(board, time=options.time, threads=options.threads)
    if found.score is None:
        return f"{found.winner} after {found.seconds:.0f} s"
    score = found.score if first == "white" else -found.score
    return f"{score:+}".replace("+0", "0") + f" ({found.nodes:,} nodes, {found.seconds:.2f} s)"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sizes", nargs="+")
    parser.add_argument("--games", nargs="+", default=["sanjego", "sanjego-enemy"])
    parser.add_argument("--time", type=float, help="for each solve")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()
    print("| board | first |", " | ".join(options.games), "|")
    print("|---" * (2 + len(options.games)) + "|")
    for size in options.sizes:
        # Only where both sides are odd do the colours differ: Black has the corners.
        odd = len(clobber.Board(size).position.cells) % 2
        for first in ("white", "black")[: 1 + odd]:
            cells = [cell(size, game, first, options) for game in options.games]
            print(f"| {size} | {first.title()} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
