import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from positions import positions

from clobber import ClobberError, IllegalMoveError, NotationError
from clobber.notation import read_move, read_position


def read(text, position="5x6"):
    return str(read_move(text, read_position(position)))


@pytest.mark.parametrize(
    "text",
    [
        *("a2a1", "A2-A1", "a2 a1", "a2xa1", "A2XA1", "a2:a1", "a2 x a1", "a2 → a1", "a২a১"),
        *("\ufeff a2 - a1\r\n", "a2a1!?", "Paxa1", "P2xa1", "Pa2xa1", "paxa1#", "ａ２ａ１"),
    ],
)
def test_every_spelling_of_a_move(text):
    assert read(text) == "a2a1"


@pytest.mark.parametrize(
    ("text", "position", "move"),
    [
        ("a10a9", "10x10", "a10a9"),
        ("P10xa9", "10x10", "a10a9"),
        ("Pxb1", "ox", "a1b1"),
        ("z1aa1", "30x1", "z1aa1"),
        ("ab1xaa1", "30x1", "ab1aa1"),
        ("w1x1", "30x1 b", "w1x1"),
        ("w1xx1", "30x1 b", "w1x1"),
        ("x1xw1", "30x1", "x1w1"),
        ("P1xo1", "30x1", "p1o1"),
        ("21-22", "30x1", "v1w1"),
        ("0-1", "BW B", "a1b1"),
        ("PASS", "o.xx sanjego", "pass"),
        ("0000", "o.xx sanjego", "pass"),
    ],
)
def test_moves_that_depend_on_the_board(text, position, move):
    assert read(text, position) == move


@pytest.mark.parametrize(
    ("text", "position", "error", "message"),
    [
        ("", "5x6", NotationError, "such as b1a1"),
        ("a2", "5x6", NotationError, "not a move"),
        ("a2a1a2", "5x6", NotationError, "not a move"),
        ("Pxa1", "5x6", NotationError, "more than one way: b1a1, a2a1"),
        ("1-2", "5x6", NotationError, "strip"),
        ("Pcxa1", "5x6", IllegalMoveError, "no such stone"),
        ("Pxb1", "o.ox", IllegalMoveError, "empty square"),
        ("Pxa1", "o.x", IllegalMoveError, "game is over"),
        ("a2b3", "5x6", IllegalMoveError, "diagonal"),
        ("pass", "5x6", IllegalMoveError, "no passing"),
        # Read as Fairy-Stockfish's, this would be the legal b1c1.
        ("p1xc1", "30x1", IllegalMoveError, "c1 is not next to p1"),
    ],
)
def test_a_bad_move_is_never_replaced_by_another(text, position, error, message):
    with pytest.raises(error, match=message):
        read(text, position)


@settings(max_examples=30, deadline=None)
@given(positions(), st.sampled_from(["", "x", "-", " ", ":"]))
def test_every_legal_move_reads_back(position, sign):
    for move in filter(None, position.legal_moves()[:60]):
        assert read_move(f"{move.from_square}{sign}{move.to_square}", position) == move


@settings(max_examples=200, deadline=None)
@given(st.text("abcpPx0129২ -:", max_size=7) | st.text(max_size=6))
def test_any_text_gives_a_legal_move_or_our_error(text):
    position = read_position("3x3")
    try:
        assert read_move(text, position) in position.legal_moves()
    except ClobberError as error:
        assert str(error).isprintable()
