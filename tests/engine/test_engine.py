"""`clobber.Engine`, `clobber.analyse` and `clobber analyse`."""

import json
import os
import pickle
import random
import subprocess
import sys
import threading

import plain
import pytest

import clobber
from clobber import Board, ClobberError, Engine, IllegalMoveError
from clobber.rules import ENGINE_GAMES


def play_out(board, white, black):
    while not board.is_game_over():
        board.push((white if board.turn == "white" else black)(board))
    return board


@pytest.mark.parametrize("size", ["2x1", "5x6", "10x10", "19x19", "250x1"])
@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_every_level_moves_legally_on_every_size(game, size):
    board = Board(size, game=game)
    for level in range(1, 9):
        assert Engine(level).play(board, nodes=50) in board.legal_moves


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_it_beats_a_random_mover(game):
    chance, engine = random.Random(1), Engine()
    players = (
        lambda board: engine.play(board, nodes=500),
        lambda board: chance.choice(list(board.legal_moves)),
    )
    for _game in range(3):
        assert play_out(Board("6x6", game=game), *players).outcome().winner == "white"
        assert play_out(Board("6x6", game=game), *players[::-1]).outcome().winner == "black"


@pytest.mark.parametrize("level", range(1, 8))
def test_a_seed_repeats_a_game(level):
    def moves(seed):
        engine = Engine(level, seed=seed)
        return tuple(play_out(Board("5x5"), engine.play, engine.play).move_stack)

    assert moves(1) == moves(1)
    assert len({moves(seed) for seed in range(4)}) > 1


def test_higher_levels_are_stronger():
    for weaker in (1, 2):
        boards = (
            play_out(Board("6x6"), Engine(weaker, seed=n).play, Engine(weaker + 4, seed=n).play)
            for n in range(20)
        )
        assert sum(board.outcome().winner == "black" for board in boards) >= 16


def test_a_search_limited_by_nodes_repeats_on_every_path_that_was_built():
    arguments = [sys.executable, "-m", "clobber", "analyse", "8x8", "--nodes", "5000", "--json"]
    answers = [
        json.loads(subprocess.check_output(arguments, env=os.environ | {"CLOBBER_CPU": path}))
        for path in ("", "generic")
    ]
    assert answers[0] | {"seconds": 0} == answers[1] | {"seconds": 0}
    assert answers[0]["nodes"] == 5000


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_proved_means_that_the_move_keeps_the_true_result(game):
    engine = Engine()
    for seed in range(15):
        position = plain.clustered(game, (4, 4), seed, stones=7)
        analysis, result = engine.analyse(position, nodes=10**6), plain.best_result(position)
        assert analysis.proved
        assert analysis.win_probability == (0.5 if result == 0 else result > 0)
        if analysis.move is not None:
            assert -plain.best_result(position.play(analysis.move)) == result


def test_an_estimate_is_never_certain():
    analysis = clobber.analyse("ooooooooo/oxooxooxo/ooooooooo/oxooxooxo/ooooooooo", depth=2)
    assert not analysis.proved
    assert 0.5 < analysis.win_probability < 1


def test_lines_come_best_first_and_can_be_played():
    board = Board("6x6", moves=["a2a1", "c3c4"])
    best = clobber.analyse(board, depth=4, lines=5)
    found = [best, *best.alternatives]
    assert len({each.move for each in found}) == 5
    assert [each.score for each in found] == sorted((each.score for each in found), reverse=True)
    for each in found:
        assert Board(board, moves=each.line).move_stack[0] == each.move


def test_lines_are_in_order_wherever_the_search_is_stopped():
    for nodes in range(100, 4000, 100):
        best = clobber.analyse("8x8", nodes=nodes, lines=3, threads=1)
        scores = [each.score for each in (best, *best.alternatives)]
        assert scores == sorted(scores, reverse=True), nodes


@pytest.mark.parametrize("level", [3, 8])
def test_an_engine_can_be_sent_to_another_process(level):
    engine = Engine(level, seed=5)
    move = engine.play("6x6", nodes=500)
    assert pickle.loads(pickle.dumps(engine)).play("6x6", nodes=500) == move


def test_only_the_allowed_moves_are_tried():
    assert str(Engine().analyse("5x6", depth=3, moves=["e6e5"]).move) == "e6e5"
    with pytest.raises(IllegalMoveError):
        Engine().analyse("5x6", moves=["a1a2"])


def test_reports_come_depth_by_depth_until_stop():
    stop, depths = threading.Event(), []

    def report(analysis):
        depths.append(analysis.depth)
        if analysis.depth == 5:
            stop.set()

    Engine(threads=2).analyse("8x8", stop=stop, report=report)
    assert depths == [1, 2, 3, 4, 5]


def test_nothing_is_stale_after_a_change_of_game_or_size():
    engine = Engine()
    for size in ("5x6", "6x6"):
        for game in ENGINE_GAMES:
            board = Board(size, game=game)
            assert engine.analyse(board, depth=4).score == clobber.analyse(board, depth=4).score


def test_a_finished_game_has_a_result_but_no_move():
    analysis = clobber.analyse("x.o")
    assert (analysis.move, analysis.win_probability, analysis.proved) == (None, 0, True)
    with pytest.raises(IllegalMoveError, match="over"):
        Engine().play("x.o")


@pytest.mark.parametrize("level", [0, 9, "3", 2.0, True])
def test_a_bad_level_is_refused(level):
    with pytest.raises(ClobberError, match="level"):
        Engine(level)


def test_the_command(cli):
    answer = json.loads(cli("analyse", "oox", "--json").out)
    assert (answer["move"], answer["win_probability"], answer["proved"]) == ("b1c1", 1, True)
    assert answer["line"] == ["b1c1"]
    assert "(an estimate)" in cli("analyse", "8x8", "--depth", 2).out
    assert "Black wins (proved)" in cli("analyse", "3x2").out
    assert len(cli("analyse", "--file", "-", "--depth", 2, stdin="xo\n8x8\n").out.splitlines()) == 2


def test_the_signature_is_pinned(cli):
    """A change that is meant to alter the search or a network brings a new number, and says why."""
    assert [json.loads(cli("bench", "--json").out)["nodes"] for _run in range(2)] == [48878] * 2


def test_clearing_makes_a_search_repeat():
    engine, board = Engine(), Board("8x8:random12:1")
    first = engine.analyse(board, nodes=3000)
    engine.analyse(board, time=0.01)
    engine.clear()
    again = engine.analyse(board, nodes=3000)
    assert (again.line, again.score) == (first.line, first.score)


def test_it_plays_on_when_values_run_out_of_room():
    engine, board = Engine(memory="1M"), Board("250x1:random30:1")
    for _ply in range(3):
        board.push(engine.play(board, nodes=2000))
    assert board.ply() == 3
