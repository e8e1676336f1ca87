"""OpenSpiel's native MCTS bot behind as much of UCI as `clobber match` needs.

    clobber match 8 "python bench/openspiel_uci.py" --position 8x8 --time 0.1

The settings are those of OpenSpiel's own MCTS example (exploration 2, one random playout a leaf,
solved nodes backed up), with time as the only limit. It stops early only when it has solved the
position. It takes `go movetime`, a clock or `go nodes` (simulations).
"""

import sys
import time

import pyspiel

from clobber.protocols.timing import seconds_for_move
from clobber.protocols.uci_commands import PositionReader, read_go, read_setoption
from clobber.rules import WHITE, Move, Position, Square, checkerboard

START = checkerboard(5, 6)
MEMORY_MB = 1000
MOST_SIMULATIONS = 2**31 - 1
OVERHEAD_SECONDS = 0.01
STEPS = ((0, 1), (1, 0), (0, -1), (-1, 0))  # OpenSpiel's directions: up, right, down, left.


def to_state(position: Position) -> pyspiel.State:
    """The same stones on the same squares, whichever colour OpenSpiel's own start has on a1."""
    game = pyspiel.load_game("clobber", {"rows": position.ranks, "columns": position.files})
    rows = (
        position.cells[rank * position.files : (rank + 1) * position.files]
        for rank in reversed(range(position.ranks))
    )
    stones = "".join(".ox"[cell] for row in rows for cell in row)
    return game.new_initial_state(("0" if position.turn is WHITE else "1") + stones)


def to_move(position: Position, action: int) -> Move:
    place, direction = divmod(action, 4)
    row, file = divmod(place, position.files)
    source = Square(file, position.ranks - 1 - row)
    across, up = STEPS[direction]
    return Move(source, Square(source.file + across, source.rank + up))


def think(position: Position, limits: dict[str, int], exploration: float, seed: int) -> str:
    began = time.perf_counter()
    clock, increment = ("wtime", "winc") if position.turn is WHITE else ("btime", "binc")
    if clock in limits:
        left, gain = limits[clock] / 1000, limits.get(increment, 0) / 1000
        seconds = seconds_for_move(position, left, gain, limits.get("movestogo"), OVERHEAD_SECONDS)
    else:
        seconds = -1 if "nodes" in limits else max(limits.get("movetime", 1000), 1) / 1000
    state = to_state(position)
    bot = pyspiel.MCTSBot(
        state.get_game(),
        pyspiel.RandomRolloutEvaluator(1, seed),
        exploration,
        max(min(limits.get("nodes", MOST_SIMULATIONS), MOST_SIMULATIONS), 2),
        MEMORY_MB,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    root = bot.mcts_search(state)
    # The root has no children until its second simulation.
    action = root.best_child().action if root.children else state.legal_actions()[0]
    milliseconds = int((time.perf_counter() - began) * 1000)
    move = to_move(position, action)
    return f"info nodes {root.explore_count} time {milliseconds} pv {move}\nbestmove {move}"


def main() -> None:
    reader, position, exploration = PositionReader(), START, 2.0
    for seed, (command, *words) in enumerate(filter(None, map(str.split, sys.stdin))):
        if command == "uci":
            print(f"id name OpenSpiel {pyspiel.__version__} MCTSBot")
            print("option name UCI_Variant type combo default clobber var clobber")
            print("option name Exploration type string default 2")
            print("uciok")
        elif command == "isready":
            print("readyok")
        elif command == "setoption":
            name, value = read_setoption(words)
            exploration = float(value) if name == "Exploration" else exploration
        elif command == "position":
            position = reader.read(words, START)
        elif command == "go":
            print(think(position, read_go(words).numbers, exploration, seed))
        elif command == "quit":
            return
        sys.stdout.flush()


if __name__ == "__main__":
    main()
