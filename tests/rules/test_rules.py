from functools import cache

import pytest
import reference
from hypothesis import given, settings
from positions import boards

from clobber import (
    BLACK,
    WHITE,
    Board,
    ClobberError,
    Game,
    IllegalMoveError,
    LimitError,
    Move,
    Outcome,
    Square,
)
from clobber.notation import read_position
from clobber.rules import MAX_SIDE, PASS, Position, checkerboard, file_name
from clobber.rules.basics import file_number


def moves_of(text):
    return sorted(map(str, read_position(text).legal_moves()))


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.play(m), depth - 1) for m in moves)


@cache
def best_play(position):
    """For White: San Jego's score, or else the margin plus one, so that a bare win has a sign."""
    if outcome := position.outcome():
        if outcome.score is not None:
            return outcome.score
        return ((outcome.margin or 0) + 1) * (1 if outcome.winner is WHITE else -1)
    choose = max if position.turn is WHITE else min
    return choose(best_play(position.play(move)) for move in position.legal_moves())


@cache
def can_score(position, target):
    """Whether the mover can end San Jego at least `target` ahead. Far cheaper than `best_play`."""
    moves = position.legal_moves()
    if not moves:
        return position.tallest(position.turn) - position.tallest(position.turn.opponent) >= target
    if len(moves) > 1:
        sign = 1 if position.turn is WHITE else -1
        moves.sort(key=lambda move: sign * position.cells[position.index(move.to_square)])
    return any(not can_score(position.play(move), 1 - target) for move in moves)


def stones(row):
    return sum(map(row["board"].count, "xo"))


def test_each_game_has_its_own_moves():
    assert moves_of("oox") == ["b1c1"]
    assert moves_of("oox cannibal") == ["a1b1", "b1a1", "b1c1"]
    assert moves_of("oox sanjego") == ["a1b1", "b1a1", "b1c1"]
    assert moves_of("oox sanjego-enemy") == ["b1c1"]


def test_moves_do_not_wrap_round_an_edge():
    assert moves_of("x../..o") == moves_of("..x/o..") == []


def test_the_player_with_no_move_loses():
    assert read_position("o.x").outcome() == Outcome(BLACK)
    assert read_position("o.x black").outcome() == Outcome(WHITE)
    assert read_position("ox").outcome() is None


def test_the_cannibal_margin_counts_the_winners_spare_moves():
    assert read_position("o.xxx.xx.x cannibal").outcome() == Outcome(BLACK, margin=3)


def test_towers_add_up_and_the_top_stone_owns_them():
    assert Board("o2x3 sanjego", moves=["a1b1"]).text() == ".o5 black sanjego"


def test_a_player_passes_only_when_stuck():
    position = read_position("o.xx sanjego")
    assert position.legal_moves() == [PASS]
    assert position.outcome() is None
    with pytest.raises(IllegalMoveError, match="only when you cannot move"):
        position.play(PASS).play(PASS)


@pytest.mark.parametrize(
    ("text", "outcome", "result"),
    [
        ("o3.x2.o", Outcome(WHITE, score=1), "1-0"),
        ("o2.x2", Outcome(None, score=0), "1/2-1/2"),
        ("..x4", Outcome(BLACK, score=-4), "0-1"),
    ],
)
def test_the_tallest_tower_wins(text, outcome, result):
    position = read_position(text, game="sanjego")
    assert position.outcome() == outcome
    assert outcome.result() == result
    assert position.legal_moves() == []


@pytest.mark.parametrize(
    ("text", "move", "reason"),
    [
        ("ox/xx", "a2b1", "diagonal"),
        (".x/ox", "a2b2", "a2 is an empty square"),
        (".x/ox", "a1a2", "a2 is an empty square; a move must end on a stone"),
        ("ox", "b1a1", r"not your stone \(White"),
        ("ox black", "a1b1", r"not your stone \(Black"),
        ("oox", "a1b1", "your own stone"),
        ("oox sanjego-enemy", "a1b1", "your own stone"),
        ("oxx", "a1c1", "not next to"),
        ("ox", "a1a1", "not next to"),
        ("ox", "a1a2", "a2 is not on this 2x1 board"),
        ("ox", "a1a0", "a0 is not on this 2x1 board"),
        ("ox", "0000", "no passing"),
        ("o.x", "a1b1", "the game is over"),
        ("o.x sanjego", "0000", "the game is over"),
    ],
)
def test_an_illegal_move_is_told_why(text, move, reason):
    with pytest.raises(IllegalMoveError, match=reason):
        read_position(text).play(Move.from_uci(move))


@settings(max_examples=25, deadline=None)
@given(boards().filter(lambda board: board.files * board.ranks <= 25))
def test_the_moves_with_no_objection_are_the_legal_ones(board):
    position = board.position
    squares = list(map(position.square, range(len(position.cells))))
    moves = [PASS, *(Move(source, target) for source in squares for target in squares)]
    assert [move for move in moves if not position.objection(move)] == position.legal_moves()


def test_files_go_on_after_z():
    assert list(map(file_name, (0, 25, 26, 27, 52, 249))) == ["a", "z", "aa", "ab", "ba", "ip"]
    assert [file_number(file_name(file)) for file in range(MAX_SIDE)] == list(range(MAX_SIDE))


def test_moves_go_to_and_from_uci():
    move = Move(Square(26, 9), Square(27, 9))
    assert Move.from_uci("aa10ab10") == move == eval(repr(move))
    assert Move.from_uci("0000") == Move.null()
    assert (move.uci(), PASS.uci(), bool(PASS)) == ("aa10ab10", "0000", False)
    with pytest.raises(ClobberError, match="not a UCI move"):
        Move.from_uci("a2")
    with pytest.raises(TypeError, match="from_uci"):
        Move("a2", "a1")


@pytest.mark.parametrize("size", [(0, 5), (20, 19), (251, 1), (1, 251), (10**9, 10**9)])
def test_a_size_past_the_limit_is_refused(size):
    with pytest.raises(LimitError):
        checkerboard(*size)


def test_a_position_checks_its_cells():
    with pytest.raises(ClobberError, match="do not fill"):
        Position(Game.CLOBBER, 2, 2, (1, -1))
    with pytest.raises(ClobberError, match="only San Jego"):
        Position(Game.CLOBBER, 2, 1, (2, -1))
    with pytest.raises(LimitError, match="1000 stones"):
        Position(Game.SANJEGO, 2, 1, (1000, -1))


def test_perft_agrees_with_the_reference():
    rows = [row for row in reference.rows("perft.jsonl") if row["nodes"] < 30_000]
    assert rows
    for row in rows:
        position = read_position(row["board"], to_move=row["to_move"])
        assert perft(position, row["depth"]) == row["nodes"], row


@pytest.mark.parametrize(
    ("game", "size", "score"),
    [
        ("sanjego", "2x2", 4),
        ("sanjego", "2x3", 2),
        ("sanjego", "3x4", 2),
        ("sanjego-enemy", "2x2", 4),
        ("sanjego-enemy", "2x3", 2),
        ("sanjego-enemy", "3x3", 2),
        ("sanjego-enemy", "3x4", 0),
    ],
)
def test_published_san_jego_scores(game, size, score):
    # The published first player owns the corners, as Black does here.
    position = read_position(size, game=game, to_move="black")
    assert can_score(position, score) and not can_score(position, score + 1)


def test_margins_and_scores_agree_with_the_reference():
    rows = [row for row in reference.rows("variants.jsonl") if stones(row) <= 7]
    assert {row["game"] for row in rows} == {"cannibal", "sanjego", "sanjego-enemy"}
    for row in rows:
        found = best_play(read_position(row["board"], game=row["game"], to_move=row["to_move"]))
        if row["game"] == "cannibal":
            assert found == (row["margin"] + 1) * (1 if row["winner"] == "white" else -1), row
        else:
            assert found == row["score"], row


def test_winners_agree_with_the_reference():
    rows = [row for row in reference.rows("outcomes.jsonl") if stones(row) <= 7]
    assert {row["game"] for row in rows} == {"clobber", "cannibal"}
    for row in rows:
        for color, sign in (("white", 1), ("black", -1)):
            position = read_position(row["board"], game=row["game"], to_move=color)
            assert (best_play(position) * sign > 0) == row[f"{color}_first_wins"], row
