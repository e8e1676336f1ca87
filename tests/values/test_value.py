"""The laws of values, and what Python expects of an immutable object."""

import copy
import pickle
import subprocess
import sys
from fractions import Fraction

import pycgt
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import clobber
from clobber import Value

STAR, UP = Value("*"), Value("^")


def games_from(names, least_options):
    def game(smaller):
        side = st.lists(smaller, min_size=least_options, max_size=3)
        return st.builds(Value.from_options, side, side)

    return st.recursive(st.sampled_from(names.split()).map(Value), game, max_leaves=7)


small_games = games_from("0 * *2 *3 ^ v ^* v* ^^ vv* ^3 v4* ^<2> v[2]*", 1)
games = games_from("0 * *2 ^ v* 1 -1 2 -3 1/2 -3/4 5/128 3/256 1* -1^ +-1 {3|0}", 0) | small_games
laws = settings(max_examples=60, deadline=None, derandomize=True)


def theirs(game):
    return pycgt.game(map(theirs, game.left_options), map(theirs, game.right_options))


@laws
@given(games, games, games)
def test_values_are_an_ordered_group(a, b, c):
    assert a + b == b + a
    assert (a + b) + c == a + (b + c)
    assert a + 0 == a
    assert a - a == 0
    assert -(a + b) == -a - b
    assert 3 * a == a + a + a == -(a * -3)
    assert (a <= b) == (a + c <= b + c) == (-b <= -a)
    assert not (a <= b <= c) or a <= c
    relations = {"P": a == b, "L": a > b, "R": a < b, "N": a.confused_with(b)}
    assert [outcome for outcome, holds in relations.items() if holds] == [(a - b).outcome]


@laws
@given(games, games)
def test_arithmetic_and_thermography_agree_with_pycgt(a, b):
    total = pycgt.add(theirs(a), theirs(b))
    assert theirs(a + b) == total
    assert (a + b).birthday == pycgt.birthday(total)
    assert (a <= b) == pycgt.leq(theirs(a), theirs(b))
    assert (a + b).mean == a.mean + b.mean == pycgt.mean(total)
    assert (a + b).number == pycgt.as_number(total)
    if (a + b).number is None:
        assert (a + b).temperature == pycgt.temperature(total)


@laws
@given(small_games, small_games)
def test_atomic_weights_add_and_bound_the_outcome(a, b):
    weight = (a + b).atomic_weight
    assert weight == a.atomic_weight + b.atomic_weight
    assert not weight >= 2 or a + b > 0
    assert not weight <= -2 or a + b < 0
    far_star = Value("*16")
    assert (weight >= 1) == (a + b > far_star)


@pytest.mark.parametrize(
    ("name", "weight"),
    [
        ("*5", "0"),
        ("^*", "1"),
        ("^*2", "1"),
        ("^<2>", "0"),
        ("^[3]", "1"),
        ("v7*3", "-7"),
        ("{*2|0}", "-1"),
        ("{0|^5}", "6"),
        ("{*,^|0,*}", "1"),
        ("+-{*,^}", "0"),
        ("{^^|vv}", "*"),
        ("{^3|v3}", "+-1"),
    ],
)
def test_atomic_weights(name, weight):
    assert Value(name).atomic_weight == Value(weight)


@pytest.mark.parametrize("name", ["1", "1*", "+-1", "{0||0|-1}"])
def test_only_all_small_games_have_an_atomic_weight(name):
    assert Value(name).atomic_weight is None


@pytest.mark.parametrize(
    ("name", "mean", "temperature"),
    [
        ("0", 0, -1),
        ("-3", -3, -1),
        ("3/8", Fraction(3, 8), Fraction(-1, 8)),
        ("^", 0, 0),
        ("2*", 2, 0),
        ("{3|0}", Fraction(3, 2), Fraction(3, 2)),
        ("{2|1||-1}", Fraction(1, 4), Fraction(5, 4)),
        ("{0||0|-4}", 0, 0),
        ("{10|0||-1}", 0, 1),
    ],
)
def test_mean_and_temperature(name, mean, temperature):
    assert (Value(name).mean, Value(name).temperature) == (mean, temperature)


def test_options_outcome_and_birthday():
    game = Value("{^^*|*,v}")
    assert game.left_options == (Value("^^*"),)
    assert game.right_options == (STAR, -UP)
    assert (game.outcome, game.birthday, game.subpositions) == ("N", 4, 6)
    assert Value.from_options([0, "*", -1], [0]) == Value("^*")


def test_numbers_mix_with_pythons():
    half = Value("1/2")
    assert half == Fraction(1, 2) == Value(0.5)
    assert hash(half) == hash(0.5)
    assert {0: "zero"}[Value("* + *")] == "zero"
    assert 1 - half == half < 1
    assert sum([UP, UP, STAR]) == Value("^^*")
    assert -(10**9) < UP < float("inf")
    assert UP != 10**9
    assert UP != "^"
    assert STAR
    assert not Value()


@pytest.mark.parametrize("number", [Fraction(1, 3), 0.1, float("nan"), float("inf")])
def test_other_numbers_are_no_games(number):
    with pytest.raises(clobber.ClobberError, match="power of 2"):
        Value(number)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: UP * UP,
        lambda: UP * 0.5,
        lambda: UP + "^",
        lambda: UP < "^",
        lambda: Value(None),
        lambda: Value.from_options("^*", "0"),
    ],
)
def test_other_types_are_refused(misuse):
    with pytest.raises(TypeError):
        misuse()


def test_a_value_never_changes():
    with pytest.raises(AttributeError):
        UP.atomic_weight = 0
    with pytest.raises(AttributeError):
        del UP.left_options
    assert copy.deepcopy(UP) is UP


def test_a_pickle_carries_the_structure_to_another_process():
    game = clobber.value("1x16")
    program = (
        "import pickle, sys, clobber; clobber.value('3x3');"
        "game = pickle.load(sys.stdin.buffer); print(game == clobber.value('1x16'), hash(game))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program], input=pickle.dumps(game), capture_output=True, check=True
    )
    assert done.stdout.split() == [b"True", b"%d" % hash(game)]


def test_a_pickle_of_version_1_still_loads():
    text = '{"format":"clobber-value","version":1,"games":[[[],[]],[[0],[0]],[[0],[1]]]}'
    assert pickle.loads(f"cclobber\nValue\n(V{text}\ntR.".encode()) == UP


@laws
@given(games, st.sampled_from(["ascii", "unicode", "latex", "braces", "json"]))
def test_whatever_is_printed_reads_back(game, style):
    assert Value(game.text(style, whole=True)) == game
    assert eval(repr(game)) == game
