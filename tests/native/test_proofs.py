"""The core's solver against plain search, with its short cuts on and off."""

import plain
import pytest

from clobber import Board, Game
from clobber._native import budget
from clobber.rules import Position
from clobber.solver import Prover

SIZES = [(3, 3), (4, 3), (9, 1), (7, 8), (32, 2), (10, 10), (11, 11), (19, 19), (127, 1), (1, 250)]


def last_bounds(position, memory=2**22, small=None, threads=1):
    *_, bounds = Prover(position.game, memory, small).narrow(position, threads, budget())
    return bounds


def wins(position, memory=2**24, small=None, threads=1):
    bounds = next(Prover(position.game, memory, small).narrow(position, threads, budget()))
    return bounds.sign > 0


@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("game", Game)
def test_the_result_and_the_move_equal_plain_search(game, size):
    for seed in range(3):
        position = plain.clustered(game, size, seed, stones=9 if game is Game.CLOBBER else 7)
        result = plain.best_result(position)
        for small in (0, 3, None):
            bounds = last_bounds(position, small=small)
            assert (bounds.least, bounds.most) == (result, result)
            if result >= 0 and not position.is_over():
                assert -plain.best_result(position.play(bounds.move)) == result


@pytest.mark.parametrize(("game", "stones"), [(Game.CLOBBER, 20), (Game.CANNIBAL, 13)])
def test_values_tables_and_threads_change_no_winner(game, stones):
    results = []
    for seed, size in enumerate([(5, 5), (6, 4), (11, 2), (9, 9), (70, 1), (14, 14)] * 3):
        position = plain.clustered(game, size, seed, stones)
        results.append(wins(position, small=0))
        assert wins(position) == results[-1]
        assert wins(position, memory=0, threads=4) == results[-1]
    assert set(results) == {True, False}


@pytest.mark.parametrize("game", [Game.CANNIBAL, Game.SANJEGO, Game.SANJEGO_ENEMY])
def test_tables_and_threads_change_no_score(game):
    for seed in range(4):
        position = plain.scattered(game, (4, 3), seed, density=1)
        assert last_bounds(position, memory=0, threads=4).least == last_bounds(position).least


@pytest.mark.parametrize("size", [(8, 8), (9, 7), (60, 1)], ids=str)
def test_a_huge_island_and_its_negative_cancel(size):
    island = plain.scattered(Game.CLOBBER, size, seed=1, density=1).cells
    files, ranks = size
    for extra, first_player_wins in (((0, 0), False), ((1, -1), True)):
        gap = (0,) * files
        cells = island + gap + tuple(-cell for cell in island) + gap + extra + gap[2:]
        position = Position(Game.CLOBBER, files, 2 * ranks + 3, cells)
        prover = Prover(Game.CLOBBER, 2**22)
        if first_player_wins:
            assert next(prover.narrow(position, 1, budget(nodes=1000))).sign == 1
        else:
            # Whatever the first move, copying it leaves two islands that cancel again.
            after = position.play(position.legal_moves()[0])
            assert next(prover.narrow(after, 1, budget(nodes=1000))).sign == 1


def test_a_full_store_of_values_makes_it_slower_but_not_wrong():
    assert wins(Board("4x5").position, memory=0, small=12)
    assert not wins(Board("9x2").position, memory=0, small=12)


def test_a_stopped_proof_leaves_nothing_false_behind():
    position = Board("9x2").position
    prover, stops = Prover(Game.CLOBBER, 2**24), 0
    while not (found := list(prover.narrow(position, 2, budget(nodes=300)))):
        stops += 1
    assert stops > 2
    assert found[-1].sign == -1
