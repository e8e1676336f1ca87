import pytest

from clobber import Board, Engine
from clobber.protocols.timing import seconds_for_move

OVERHEAD = 0.01


@pytest.mark.parametrize("size", ["5x6", "10x10"])
@pytest.mark.parametrize(("clock", "increment"), [(1, 0.01), (2, 0), (0.1, 1), (1800, 0)])
def test_the_clock_lasts_though_every_move_loses_the_overhead(size, clock, increment):
    board, left = Board(size), clock
    while not board.is_game_over():
        if board.turn == "white":
            left -= seconds_for_move(board.position, left, increment, None, OVERHEAD) + OVERHEAD
            assert left > 0
            left += increment
        board.push(next(iter(board.legal_moves)))
    assert increment > clock or left < clock / 2


def test_few_moves_to_go_get_more_time_but_never_all():
    start = Board("10x10").position
    usual, five, one = (seconds_for_move(start, 10, 0, moves, OVERHEAD) for moves in (None, 5, 1))
    assert usual < five < one < 9


def test_the_middle_of_the_game_gets_more_time_than_its_opening_and_its_solved_end():
    board, left, spent = Board("10x10"), 1800, []
    while not board.is_game_over():
        if board.turn == "white":
            spent.append(seconds_for_move(board.position, left, 0, None, OVERHEAD))
            left -= spent[-1]
        board.push(Engine(5, seed=1).play(board))
    assert max(spent) > 2 * spent[0] > 4 * spent[-1]
