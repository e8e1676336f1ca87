"""How far a long solve has come."""

from typing import NamedTuple

from clobber._native import from_move
from clobber.rules import Move, Position
from clobber.solver.distributed.graph import JobGraph
from clobber.solver.distributed.jobs import Question

Verdicts = dict[Move, bool | None]
"""Whether each move is proved to reach its player's goal, or to fail; None if it is open."""


class SolveProgress(NamedTuple):
    """Of a question that is open."""

    target: int | None
    moves: Verdicts
    replies: dict[Move, Verdicts]
    """To the open moves that have been split."""
    nodes_left: int | None
    """An estimate, once there is one."""


def progress_of(graph: JobGraph, position: Position, target: int | None) -> SolveProgress | None:
    """None if the question is settled."""
    root = Question.of(position, target)
    if graph.wins(root) is not None:
        return None
    moves, replies = _verdicts(graph, position, target), {}
    for move in (move for move, verdict in moves.items() if verdict is None):
        question = Question.after(position, target, move)
        if root in graph.results and question in graph.results:
            replies[move] = _verdicts(graph, position.play(move), question.target)
    nodes = (graph.expected_nodes(root) or 0) * graph.cost_scale
    return SolveProgress(target, moves, replies, round(float(f"{nodes:.2g}")) if nodes else None)


def _verdicts(graph: JobGraph, position: Position, target: int | None) -> Verdicts:
    answers = {child: graph.wins(child) for child in graph.children(Question.of(position, target))}
    if not answers:
        return dict.fromkeys(position.legal_moves())
    known = {child: None if wins is None else not wins for child, wins in answers.items()}
    verdicts = {
        move: known.get(Question.after(position, target, move), False)
        for move in position.legal_moves()
    }
    # The job that split the position had refuted the moves that it left out, unless it passed them
    # over. It does so with a move onto the mover's own stone, for another move of that stone, or
    # for another such move in an island of her colour alone.
    places = {move: from_move(position, move) for move in verdicts}
    open_sources = {places[move][0] for move, verdict in verdicts.items() if verdict is not False}
    for squares in position.islands():
        island = [position.index(square) for square in squares]
        if len({position.cells[place] > 0 for place in island}) == 1:
            open_sources.update(island)
    for move, (source, destination) in places.items():
        is_own = position.cells[source] * position.cells[destination] > 0
        if (
            is_own
            and source in open_sources
            and Question.after(position, target, move) not in known
        ):
            verdicts[move] = None
    return verdicts
