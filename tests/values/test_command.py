"""`clobber value`."""

import json

import pytest
import reference

import clobber
from clobber import Value, value

# A small island, and one that no machine could finish.
HOPELESS = "xxo......./........../" + "/".join(["xoxoxoxoxo", "oxoxoxoxox"] * 4)


def test_the_moves_can_be_narrowed_or_left_out(cli):
    assert "Black's moves" in cli("value", "xxo.o/....x").out
    assert "Black's moves" not in cli("value", "xxo.o/....x", "--to-move", "white").out
    assert "moves" not in cli("value", "xxo.o/....x", "--no-moves").out


def test_json(cli):
    answer = json.loads(cli("value", "xox/ox.", "--json").out)
    assert (answer["value"], answer["outcome"]) == ("{^^*|*,v}", "N")
    assert answer["atomic_weight"] == "1/2"
    assert answer["braces"] == "{{0|{0|{0|0}}}|{0|0},{{0|0}|0}}"
    assert answer["islands"][0]["squares"] == ["a1", "a2", "b1", "b2", "c2"]


def test_zero_is_not_mistaken_for_nothing(cli):
    answer = json.loads(cli("value", "...", "--json").out)
    assert [answer[key] for key in ("value", "braces", "atomic_weight", "mean")] == ["0"] * 4


@pytest.mark.parametrize("game", ["clobber", "cannibal"])
def test_each_move_has_the_value_of_the_position_that_it_leaves(cli, game):
    rows = "xxo.xo/ox...x/..xo.o"
    moves = json.loads(cli("value", rows, "--game", game, "--json", "--moves").out)["moves"]
    for color in ("black", "white"):
        board = clobber.Board(rows, game=game, to_move=color)
        own = [move for move in moves if move["color"] == color]
        assert sorted(move["move"] for move in own) == sorted(map(str, board.legal_moves))
        for move in own:
            board.push(move["move"])
            after = value(board)
            board.pop()
            assert Value(move["value"]) == after
            assert move["wins"] == (after >= 0 if color == "black" else after <= 0)


def test_cannibal_has_a_mean_and_a_temperature_but_no_weight(cli):
    answer = json.loads(cli("value", "xoxo.xx", "--game", "cannibal", "--json").out)
    keys = ("value", "mean", "temperature", "atomic_weight")
    assert [answer[key] for key in keys] == ["{2|0}", "1", "1", None]
    assert "It is hot" in cli("value", "xoxo.xx", "--game", "cannibal").out


@pytest.mark.parametrize(
    ("text", "holds", "relation"),
    [
        ("xxo > 0", True, ">"),
        ("xxo >= *", False, "||"),
        ("xxo || *", True, "||"),
        ("xxo + xo = ^*", True, "=="),
        ("^<2> < ^", True, "<"),
        ("↑ ≠ ↑", False, "=="),
        ("-1 <= -1", True, "=="),
    ],
)
def test_comparisons(cli, text, holds, relation):
    answer = json.loads(cli("value", text, "--json").out)
    assert (answer["holds"], answer["relation"]) == (holds, relation)
    assert cli("value", text).out.startswith(f"{holds}.\n")


def test_a_huge_value_is_a_summary_unless_asked_for_whole(cli):
    assert "--whole" in cli("value", "1x24").out
    answer = json.loads(cli("value", "1x24", "--json", "--whole").out)
    assert answer["braces"] is None
    again = json.loads(cli("value", "-", "--json", stdin=answer["value"] + " - 1x24").out)
    assert again["value"] == "0"


def test_styles(cli):
    assert "Value: ⇑*\n" in cli("value", "xxxo", "--style", "unicode").out


@pytest.mark.parametrize(("option", "amount"), [("time", 0.2), ("memory", "1M")])
def test_a_limit_gives_the_finished_islands(cli, option, amount):
    done = cli("value", HOPELESS, f"--{option}", amount, "--json")
    answer = json.loads(done.out)
    assert done.status == 0
    assert (answer["value"], answer["outcome"], answer["limit"]) == (None, "unknown", option)
    assert [island["value"] for island in answer["islands"]] == ["^", None]
    assert f"--{option} raises it" in done.err
    text = cli("value", HOPELESS, f"--{option}", amount).out
    assert "A       3       1              ^\nB       80      ?              ?\n" in text


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["2x2", "--game", "sanjego"], "scoring game"),
        (["*1000000"], "past the limit"),
        (["xxo +"], "a value is missing"),
        (["2x2", "--time", "0"], "above 0"),
        (["--file", "-", "--memory", "lots"], "512M"),
        (["--jsn"], "no option"),
        (["2x2", "--jsn"], "--jsn"),
        ([], "either a POSITION"),
    ],
)
def test_bad_input(cli, arguments, complaint):
    done = cli("value", *arguments)
    assert (done.status, done.out) == (2, "")
    assert complaint in done.err


def test_a_file_goes_on_past_a_bad_entry(cli):
    lines = 'xxo\nxq\n{"board": "xxx", "game": "cannibal"}\n{"board": "xo", "game": "sanjego"}\n'
    done = cli("value", "--file", "-", stdin=lines)
    answers = [json.loads(line) for line in done.out.splitlines()]
    assert done.status == 2
    assert [answer.get("value") or answer["line"] for answer in answers] == ["^", 2, "2", 4]


def test_the_reference_file(cli):
    done = cli("value", "--file", reference.path("values.jsonl"))
    answers = [json.loads(line) for line in done.out.splitlines()]
    for answer, row in zip(answers, reference.rows("values.jsonl"), strict=True):
        assert Value(answer["value"]) == Value(answer["braces"]) == Value(row["braces"])
        assert (answer["outcome"], answer["atomic_weight"]) == (
            row["outcome"],
            row["atomic_weight"],
        )
