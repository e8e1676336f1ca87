"""Whole games beside other programs: their rules, their positions and their moves."""

import random

import pytest

from clobber import BLACK, WHITE, Board


@pytest.mark.parametrize(("variant", "size"), [("clobber", "5x6"), ("clobber10", "10x10")])
def test_a_game_beside_fairy_stockfish(variant, size):
    pyffish = pytest.importorskip("pyffish")
    chance = random.Random(1)
    board, fen = Board(size), pyffish.start_fen(variant)
    assert Board(fen) == board
    while moves := pyffish.legal_moves(variant, fen, []):
        assert sorted(moves) == sorted(move.uci() for move in board.legal_moves)
        move = chance.choice(moves)
        notation = chance.choice([pyffish.NOTATION_SAN, pyffish.NOTATION_LAN])
        assert board.parse_move(pyffish.get_san(variant, fen, move, False, notation)).uci() == move
        board.push(move)
        fen = pyffish.get_fen(variant, fen, [move])
        assert board.fen() == fen
        assert Board(fen) == board
    assert pyffish.game_result(variant, fen, []) < 0
    assert board.outcome().winner is board.turn.opponent


@pytest.mark.parametrize(("files", "ranks"), [(6, 5), (5, 6), (3, 3), (4, 11), (26, 2)])
def test_a_game_beside_openspiel(files, ranks):
    pyspiel = pytest.importorskip("pyspiel")
    game = pyspiel.load_game("clobber", {"rows": ranks, "columns": files})
    state = game.new_initial_state()
    chance = random.Random(2)
    board = Board(str(state))
    assert board.color_at("a1") is WHITE
    while not state.is_terminal():
        actions = {state.action_to_string(action): action for action in state.legal_actions()}
        assert sorted(actions) == sorted(map(str, board.legal_moves))
        string = board.text("openspiel")
        theirs = game.new_initial_state(string)
        assert (str(theirs), theirs.current_player()) == (str(state), state.current_player())
        assert Board(string, size=f"{files}x{ranks}") == board
        move = chance.choice(sorted(actions))
        state.apply_action(actions[move])
        board.push(move)
        assert Board(str(state), to_move=board.turn) == board
    assert board.outcome().winner is (WHITE if state.returns()[0] > 0 else BLACK)
