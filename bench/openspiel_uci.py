"""OpenSpiel's native MCTS bot behind as much of UCI as `clobber match` needs.

    clobber match 8 "python bench/openspiel_uci.py" --position 8x8 --time 0.1

The settings are those of OpenSpiel's own MCTS example (exploration 2, one random playout a leaf,
solved nodes backed up), with time as the only limit. It stops early only when it has solved the
position.
"""

import pyspiel
from uci_shell import serve

from clobber.rl import to_move
from clobber.rl.openspiel import to_state
from clobber.rules import Game, Move, Position

EXPLORATION = 2.0
MEMORY_MB = 1000
MOST_SIMULATIONS = 2**31 - 1


def think(position: Position, seconds: float, seed: int) -> tuple[Move, int]:
    state = to_state(position)
    bot = pyspiel.MCTSBot(
        state.get_game(),
        pyspiel.RandomRolloutEvaluator(1, seed),
        EXPLORATION,
        MOST_SIMULATIONS,
        MEMORY_MB,
        solve=True,
        seed=seed,
        verbose=False,
        max_wall_clock_time=seconds,
    )
    root = bot.mcts_search(state)
    # The root has no children until its second simulation.
    action = root.best_child().action if root.children else state.legal_actions()[0]
    return to_move(position, action), root.explore_count


if __name__ == "__main__":
    serve(f"OpenSpiel {pyspiel.__version__} MCTSBot", [Game.CLOBBER], think)
