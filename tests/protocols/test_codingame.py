import pytest

from clobber import Board, ClobberError
from clobber.protocols.codingame import play


def test_it_answers_each_turn_before_it_reads_the_next():
    board, answers = Board("8x8"), []

    def referee():
        yield from ("8", "b")
        while not board.is_game_over():
            if board.turn == "white":
                board.push(next(iter(board.legal_moves)))
                continue
            yield from board.text().split()[0].translate(str.maketrans("xo", "bw")).split("/")
            yield from (str(board.peek()), str(len(board.legal_moves)))
            board.push(answers.pop())

    play(referee(), answers.append, 0.002)
    assert board.is_game_over()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("eight", "line 1: expected a number"),
        ("9999 w", "line 1: a 9999x9999 board"),
        ("2 x", "line 2: expected w or b"),
        ("2 w wb bwb", "line 4: expected a row of 2"),
        ("2 w wb bw null", "middle of a turn"),
        ("2 w wb bw null 3", "line 6: the number of legal moves is 4"),
        ("2 w w. .b null 0", "over"),
    ],
)
def test_broken_input_is_named(text, cause):
    with pytest.raises(ClobberError, match=cause):
        play(text.split(), pytest.fail)
