"""The opening book of 5x6. `bench/perfect.py` proves all of it."""

import pytest

from clobber import Board, Engine, analyse, solve
from clobber.engine import book


def children(position):
    return [position.play(move) for move in position.legal_moves()]


@pytest.mark.parametrize(("size", "first"), [("5x6", "white"), ("6x5", "black")])
def test_the_second_player_has_a_legal_reply_to_every_line(size, first):
    start = Board(size, to_move=first).position
    assert book.winning_move(start) is None
    for opening in children(start):
        after = opening.play(book.winning_move(opening))
        assert book.winning_move(after) is None
        for position in children(after)[::4]:
            assert book.winning_move(position) in position.legal_moves()


def test_level_8_plays_the_book_and_the_solver_agrees():
    board = Board("5x6")
    for _move in range(2):
        board.push(next(iter(board.legal_moves)))
        found = analyse(board, nodes=1)
        assert (found.proved, found.win_probability) == (True, 1)
        assert Engine().play(board) == found.move
        board.push(found.move)
    assert solve(board, time=19).winner == "black"


def test_other_games_and_a_choice_of_moves_get_no_book_move():
    cannibal = Board("5x6", game="cannibal")
    cannibal.push("a2a1")
    assert book.winning_move(cannibal.position) is None
    board = Board("5x6")
    board.push("a2a1")
    other = next(move for move in board.legal_moves if move != book.winning_move(board.position))
    found = Engine().analyse(board, depth=1, moves=[other])
    assert (found.move, found.proved) == (other, False)


def test_the_file_has_its_version():
    assert book.FILE.read_text().startswith(book.FIRST_LINE + "\n")
