"""`clobber.solve` and `clobber solve`."""

import json
import os
import signal
import subprocess
import sys
import threading

import pytest
import reference

import clobber
from clobber import Board, ClobberError


@pytest.mark.parametrize("name", ["outcomes.jsonl", "hard.jsonl"])
def test_outcomes_equal_mcgs(cli, name):
    answers = cli("solve", "--both", "--file", reference.path(name)).out.splitlines()
    for row, answer in zip(reference.rows(name), answers, strict=True):
        outcome = "PRLN"[2 * row["black_first_wins"] + row["white_first_wins"]]
        assert json.loads(answer)["outcome"] == outcome, row


def test_margins_and_scores_equal_brute_force(cli):
    answers = cli("solve", "--margin", "--file", reference.path("variants.jsonl")).out.splitlines()
    for row, answer in zip(reference.rows("variants.jsonl"), map(json.loads, answers), strict=True):
        for key in ("winner", "margin", "score"):
            assert answer.get(key) == row.get(key), row


@pytest.mark.parametrize("length", range(2, 13))
def test_two_rows_are_lost_when_three_divides_their_length(length):
    assert clobber.solve(f"{length}x2").winner == ("black" if length % 3 == 0 else "white")


def test_an_alternating_strip_is_won_unless_it_has_six_stones():
    assert [n for n in range(1, 19) if clobber.solve("xo" * n).winner == clobber.BLACK] == [3]


def test_cannibal_rectangles():
    sizes = ["2x2", "2x3", "2x4", "2x6", "3x3", "3x4", "4x4"]
    lost = [
        s for s in sizes if clobber.solve(Board(s, game="cannibal", to_move="black")).move is None
    ]
    assert lost == ["2x3"]


@pytest.mark.parametrize(
    ("game", "size", "score"),
    [
        ("sanjego", "2x2", 4), ("sanjego", "2x3", 2), ("sanjego", "3x4", 2),
        ("sanjego-enemy", "2x2", 4), ("sanjego-enemy", "3x3", 2), ("sanjego-enemy", "3x4", 0),
    ],
)  # fmt: skip
def test_published_san_jego_scores(game, size, score):
    solution = clobber.solve(Board(size, game=game, to_move="black"))
    assert (solution.score, solution.winner) == (-score, "black" if score else "draw")


@pytest.mark.parametrize(
    ("line", "most"),
    [
        ("4x5", 21_500),
        ("6x3", 28_500),
        ("12x2 --both", 17_500),
        ("4x4 --all-moves", 23_500),
        ("4x4 --game cannibal", 1_350),
        ("4x4 --game cannibal --margin", 3_900),
        ("4x4 --game sanjego", 8000),
        ("4x4 --game sanjego-enemy", 7_500),
    ],
)
def test_the_search_stays_small(cli, line, most):
    """About a tenth above the counts, which on one thread are the same on every machine."""
    answer = cli("solve", *line.split(), "--threads", 1, "--memory", "64M", "--json").out
    assert most // 2 < json.loads(answer)["nodes"] <= most


def test_the_move_keeps_the_win_and_the_board_is_untouched():
    board = Board("4x5")
    solution = clobber.solve(board)
    assert board == Board("4x5")
    board.push(solution.move)
    assert (clobber.solve(board).winner, clobber.solve(board).move) == ("white", None)


def test_finished_games():
    assert clobber.solve("x.o").winner == "black"
    assert clobber.solve(Board("xxx.o", game="cannibal"), margin=True).margin == 2
    solution = clobber.solve(Board("x.o", game="sanjego"))
    assert (solution.winner, solution.score, solution.move) == ("draw", 0, None)


def test_a_forced_pass_is_the_move(cli):
    answer = json.loads(cli("solve", "o3 . x x", "--game", "sanjego", "--json").out)
    assert (answer["winner"], answer["move"], answer["score"]) == ("white", "pass", 1)


# After a few moves, as a mirror strategy settles some impartial starts at once.
@pytest.mark.parametrize("game", clobber.Game)
@pytest.mark.parametrize("size", ["10x10:random4:1", "19x19:random4:1"])
def test_at_the_time_limit_the_answer_is_unknown(cli, game, size):
    result = cli("solve", size, "--game", game, "--time", 0.05, "--memory", "1M", "--json")
    answer = json.loads(result.out)
    assert (result.status, answer["winner"], answer["move"]) == (0, "unknown", None)
    assert answer.get("score") is None


def test_progress_is_reported_and_stop_is_heard():
    stop, reports = threading.Event(), []

    def progress(nodes, seconds):
        reports.append(nodes)
        stop.set()

    assert clobber.solve("8x8", progress=progress, stop=stop).winner == "unknown"
    assert reports[0] > 0


def test_ctrl_c_reaches_the_caller_and_the_process_goes_on():
    with pytest.raises(KeyboardInterrupt):
        clobber.solve("8x8", threads=2, progress=lambda *_: signal.raise_signal(signal.SIGINT))
    assert clobber.solve("2x2").winner == "white"


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_memory_stays_within_its_limit():
    script = """if True:
        import clobber, re
        def peak():
            return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
        clobber.solve("4x4", memory="1M")
        before = peak()
        print(clobber.solve("8x3", memory="4M", threads=2).winner, peak() - before)
    """
    winner, kilobytes = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert winner == "black"
    assert int(kilobytes) < 5000


@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit on addresses")
@pytest.mark.skipif("asan" in os.environ.get("LD_PRELOAD", ""), reason="it needs all addresses")
def test_a_small_solve_keeps_within_a_limit_on_addresses():
    script = 'ulimit -v 300000 && exec "$0" -m clobber solve 4x4 --threads 1'
    assert "White wins" in subprocess.check_output(["sh", "-c", script, sys.executable], text=True)


@pytest.mark.parametrize(
    "limits",
    [{"time": 0}, {"time": float("nan")}, {"threads": 0}, {"memory": "lots"}, {"memory": 5}],
)
def test_bad_limits_are_refused(limits):
    with pytest.raises(ClobberError, match=next(iter(limits))):
        clobber.solve("2x2", **limits)


def test_only_cannibal_has_a_margin(cli):
    result = cli("solve", "3x3", "--margin")
    assert (result.status, result.out) == (2, "")
    assert "only Cannibal" in result.err


def test_the_answer_in_words(cli):
    assert cli("solve", "xxo", "--both").out.splitlines()[:3] == [
        "White to move: Black wins (proved).",
        "Black to move: Black wins (proved). Play b1c1.",
        "Outcome L: Black wins whoever starts.",
    ]
    assert "The margin is 1 move." in cli("solve", "xx.o", "--game", "cannibal", "--margin").out


def test_both_gives_two_scores_in_san_jego(cli):
    answer = json.loads(cli("solve", "2x2", "--game", "sanjego", "--both", "--json").out)
    assert (answer["white_first_score"], answer["black_first_score"]) == (4, -4)


def test_a_bad_entry_does_not_stop_a_file(cli):
    result = cli("solve", "--file", "-", stdin="xo\nxq\n3x2\n")
    first, second, third = map(json.loads, result.out.splitlines())
    assert (result.status, first["winner"], second["line"], third["winner"]) == (
        2,
        "white",
        2,
        "black",
    )


def test_a_position_or_a_file_is_needed(cli):
    assert cli("solve").status == cli("solve", "2x2", "--file", "-").status == 2


def test_perft_command(cli):
    assert cli("perft", "5x6", 2).out == "2116\n"
    answer = json.loads(cli("perft", "xox", 1, "--json", "--divide").out)
    assert (answer["nodes"], answer["moves"]) == (2, {"b1a1": 1, "b1c1": 1})
    assert cli("perft", "5x6", 10**30).status == 2
