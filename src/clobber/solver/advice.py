"""The engine's search as a second opinion on the moves at the top of a long solve.

On a nearly full board the proof-cost network hardly knows which move wins, and there one wrong
choice costs millions of nodes. Like every estimate, this changes only the order of the work.
"""

from clobber import weights
from clobber._limits import MAX_NODES
from clobber._native import core, to_grid, to_move
from clobber.rules import Position

OpenMove = tuple[int, int, int, int, int]
"""Two places in the cells; and for the opponent a logit, and the costs of a loss and of a win."""

# Each move's search gets this part of what refuting a move should cost. With too few nodes it
# would know no more than the proof-cost network.
_NODE_SHARE, _LEAST_NODES, _MOST_NODES = 2**-9, 1000, 30_000
# The engine's chances are those of imperfect play. With best play a small lead is nearly a win.
_WEIGHT, _SUREST = 5, 2 * core.SCORE_PER_LOGIT
_TABLE_BYTES = 2**20


def advised(
    position: Position,
    moves: list[OpenMove],
    cost_scale: float,
    values: core.ValueStore,
    threads: int,
    budget: core.Budget,
) -> list[OpenMove]:
    """The moves with better logits, if they are costly enough and the time allows it."""
    cost = sum(win_cost for *_rest, win_cost in moves) // len(moves)
    nodes = int(min(core.nodes_of(cost) * cost_scale * _NODE_SHARE, _MOST_NODES))
    if nodes < _LEAST_NODES:
        return moves
    network = weights.evaluation_network(position.game)
    table = core.TranspositionTable(_TABLE_BYTES)
    found = []
    for source, target, logit, loss_cost, win_cost in moves:
        after = to_grid(position.play(to_move(position, (source, target))))
        search = core.search(after, network, values, table, None, core.Budget(budget, MAX_NODES))
        part, depth = core.Budget(budget, nodes), 2
        while depth <= core.MAX_DEPTH and search.deepen(depth, 1, threads, part):
            depth += 1
        budget.charge(part.nodes)
        if depth <= core.MAX_DEPTH and part.nodes_left:
            # The job was stopped, and advice on some moves alone would mislead.
            return moves
        [(score, _line)] = search.best(1)
        logit += _WEIGHT * max(-_SUREST, min(score, _SUREST))
        found.append((source, target, logit, loss_cost, win_cost))
    return found
