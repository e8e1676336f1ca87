"""The engine's advice at the top of a long solve."""

import pytest

from clobber import Board, Game, solve
from clobber._native import budget, core, from_move
from clobber.solver import Solver, advice
from clobber.solver.distributed.executor import LocalExecutor
from clobber.solver.distributed.scheduler import Scheduler
from clobber.solver.solving import DEFAULT_MEMORY

DOUBLING = core.SCORE_PER_LOGIT


def advised(board, doublings, within=None, scale=1):
    cost = doublings * DOUBLING
    moves = [(*from_move(board.position, move), 0, cost, cost) for move in board.legal_moves]
    values = core.ValueStore(core.Game.CLOBBER, 2**26, 6)
    return moves, advice.advised(board.position, moves, scale, values, 1, within or budget())


def test_the_move_that_is_advised_wins_and_only_logits_change():
    board = Board("4x5")
    before, after = advised(board, 21)
    assert [row[:2] + row[3:] for row in after] == [row[:2] + row[3:] for row in before]
    logits = dict(zip(board.legal_moves, (row[2] for row in after), strict=True))
    assert max(logits.values()) > 0 > min(logits.values())
    board.push(min(logits, key=logits.get))
    assert solve(board).winner == "white"


@pytest.mark.parametrize(("doublings", "scale"), [(15, 1), (21, 2**-6)])
def test_cheap_moves_get_no_advice(doublings, scale):
    spent = budget()
    before, after = advised(Board("4x5"), doublings, spent, scale)
    assert (after, spent.nodes) == (before, 0)


def test_a_job_that_is_stopped_gets_no_advice():
    before, after = advised(Board("4x5"), 21, budget(1e-9))
    assert after == before


@pytest.mark.parametrize("weight", [5, -5])
def test_no_advice_changes_a_result(monkeypatch, weight):
    asked = []
    monkeypatch.setattr(advice, "_LEAST_NODES", 0)
    monkeypatch.setattr(advice, "_NODE_SHARE", 1)
    monkeypatch.setattr(advice, "_MOST_NODES", 20)
    monkeypatch.setattr(advice, "_WEIGHT", weight)
    search = core.search
    monkeypatch.setattr(core, "search", lambda *each: asked.append(1) or search(*each))
    for seed in range(6):
        board = Board.random_opening("4x5", plies=seed % 3, seed=seed)
        executor = LocalExecutor(Solver(Game.CLOBBER, DEFAULT_MEMORY // 32), 1)
        scheduler = Scheduler(executor, job_nodes=2000)
        bounds = next(scheduler.narrow(board.position, 1, budget()))
        assert (bounds.sign > 0) == (solve(board).winner == board.turn)
    assert asked
