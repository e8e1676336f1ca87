"""A UCI engine that plays its first legal move, or misbehaves as its first argument says.

With a second argument, it adds its process id and each line that it reads to that file.
"""

import os
import sys
import time

habit = sys.argv[1]
diary = open(sys.argv[2] if len(sys.argv) > 2 else os.devnull, "a", buffering=1)  # noqa: PTH123, SIM115
print("pid", os.getpid(), file=diary)


def first_move(_fen, rows, turn, *rest):
    """By rules of its own, for boards under 10x10: it starts faster without the package."""
    stones = {}
    for rank, row in enumerate(reversed(rows.split("/")), 1):
        spelt = "".join("." * int(sign) if sign.isdigit() else sign for sign in row)
        stones |= {f"{file}{rank}": stone for file, stone in zip("abcdefghi", spelt, strict=False)}
    moves = rest[5:]
    for move in moves:
        stones[move[2:]] = stones.pop(move[:2])
    players = "Pp" if (turn == "w") == (len(moves) % 2 == 0) else "pP"
    return next(
        source + target
        for source in stones
        for target in stones
        if stones[source] + stones[target] == players
        and sum(abs(ord(a) - ord(b)) for a, b in zip(source, target, strict=True)) == 1
    )


def go():
    if habit == "crash":
        sys.exit("out of \x1b[31mcheese")
    if habit == "hang":
        print("pid", os.posix_spawnp("sleep", ["sleep", "60"], os.environ), file=diary)
        print("hanging", file=diary)
        time.sleep(60)
    if habit == "slow":
        time.sleep(0.02)
    move = {"illegal": "a1a1", "resign": "(none)", "mute": ""}.get(habit)
    print("info depth 3 score cp 25")
    print("bestmove", first_move(*position) if move is None else move)
    if habit == "twice":
        print("bestmove a1a1")


for line in sys.stdin:
    diary.write(line)
    command, _, rest = line.strip().partition(" ")
    if command == "uci":
        print("id name Fake\noption name Hash type spin default 1 min 1 max 8\nuciok")
    elif command == "isready":
        print("readyok")
    elif command == "position":
        position = rest.split()
    elif command == "go":
        go()
    elif command == "quit":
        break
    sys.stdout.flush()
