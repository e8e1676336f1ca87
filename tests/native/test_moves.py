"""The core's rules equal the Python rules."""

import random

import plain
import pytest
import reference

import clobber
from clobber import Board, Game
from clobber._native import budget, core, from_move, to_grid, to_move
from clobber.solver.paths import count_paths


@pytest.mark.parametrize("size", plain.BOUNDARY_SIZES, ids=str)
@pytest.mark.parametrize("game", Game)
def test_a_random_game_has_the_same_moves_and_result(game, size):
    # About a hundred stones at most: the plain rules take long over more.
    position = plain.scattered(game, size, seed=1, density=min(0.8, 100 / size[0] / size[1]))
    grid, line, chance = to_grid(position), [], random.Random(1)
    while True:
        cells, result = core.replay(grid, line)
        moves = [to_move(position, each) for each in cells]
        # Listing moves in Python is slow on large boards; playing one checks it as well.
        if len(line) % 16 == 0 or len(moves) < 12:
            assert sorted(map(str, moves)) == sorted(map(str, position.legal_moves()))
            assert result == plain.final_result(position)
        if not moves:
            break
        move = chance.choice(moves)
        line.append(from_move(position, move))
        position = position.play(move)


@pytest.mark.parametrize("size", plain.BOUNDARY_SIZES, ids=str)
@pytest.mark.parametrize("game", Game)
def test_bulk_counting_equals_plain_counting(game, size):
    position = plain.clustered(game, size, seed=2, stones=9)
    for depth in (1, 2, 3):
        assert clobber.perft(position, depth) == plain.perft(position, depth)


def test_perft_equals_other_programs():
    for row in reference.rows("perft.jsonl"):
        board = Board(row["board"], to_move=row["to_move"])
        assert count_paths(board.position, row["depth"], threads=2).paths == row["nodes"], row


def test_a_pass_is_a_move():
    assert clobber.perft(Board("xx", game="sanjego"), 1) == 1
    assert clobber.perft(Board("xx", game="sanjego"), 2) == 2
    assert clobber.perft(Board("xx", game="sanjego-enemy"), 1) == 0
    assert clobber.perft("xx", 0) == 1


def test_counting_stops_at_its_time():
    assert count_paths(Board("10x10").position, 20, time=0.02, threads=2).paths is None


@pytest.mark.parametrize(
    ("files", "ranks", "cells"),
    [(0, 0, []), (2, 2, [1]), (20, 20, [0] * 400), (1, 1, [2]), (-1, -1, [1]), (2**30, 4, [])],
)
def test_the_core_refuses_a_bad_grid(files, ranks, cells):
    with pytest.raises(ValueError, match=r"cells|tower"):
        core.Grid(core.Game.CLOBBER, files, ranks, cells)


def test_the_core_refuses_a_bad_depth():
    with pytest.raises(ValueError, match="out of range"):
        core.divide(to_grid(Board().position), 0, 1, budget())
