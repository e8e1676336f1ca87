"""The values of positions, against other programs, known results and plain search."""

import random
from dataclasses import replace
from functools import cache, partial

import pycgt
import pytest
import reference

import clobber
from clobber import Value, value
from clobber.rules import BLACK, WHITE
from clobber.values.calculator import Calculator
from clobber.values.interpreter import position_form


def random_rows(seed, files, ranks, signs="xxoo."):
    rng = random.Random(seed)
    return "/".join("".join(rng.choices(signs, k=files)) for _ in range(ranks))


def after_each_move(position, color):
    position = replace(position, turn=color)
    return [replace(position.play(move), turn=WHITE) for move in position.legal_moves()]


@cache
def oracle(position):
    """pycgt's canonical form, from the rules in Python."""
    sides = ([oracle(child) for child in after_each_move(position, c)] for c in (BLACK, WHITE))
    return pycgt.game(*sides)


@cache
def their_shape(game):
    return frozenset(map(their_shape, game.left)), frozenset(map(their_shape, game.right))


@cache
def our_shape(game):
    return tuple(frozenset(map(our_shape, s)) for s in (game.left_options, game.right_options))


def test_reference_values():
    rows = reference.rows("values.jsonl")
    assert rows
    for row in rows:
        found = value(row["board"])
        assert found == Value(row["value"]) == Value(row["braces"]), row["board"]
        # The reference's braces are canonical, so ours may differ only in their order.
        assert sorted(found.text("braces")) == sorted(row["braces"]), row["board"]
        assert found.outcome == row["outcome"], row["board"]
        assert found.atomic_weight == Value(row["atomic_weight"]), row["board"]
        assert str(found.atomic_weight) == row["atomic_weight"], row["board"]
        if "{" not in row["value"]:
            assert str(found) == row["value"], row["board"]


@pytest.mark.parametrize(
    ("board", "name"),
    [
        ("xox/ox.", "{^^*|*,v}"),
        ("2x3", "0"),
        ("2x6", "0"),
        ("3x4", "0"),
        ("2x4", "*"),
        ("3x3", "*"),
        ("3x5", "*"),
        ("4x4", "*"),
        ("1x12", "+-{0,^*}"),
        (".", "0"),
        ("xxx/x.x", "0"),
    ],
)
def test_known_values(board, name):
    assert str(value(board)) == name


def test_known_atomic_weight():
    assert value("xoxo/oxx./xox.").atomic_weight == Value("3/2")


def test_the_long_strip_has_its_known_size():
    assert value("1x24").subpositions == 943


@pytest.mark.parametrize("n", range(1, 14))
def test_alternating_strips_are_won_by_the_first_player_but_for_six_stones(n):
    assert value("xo" * n).outcome == ("P" if n == 3 else "N")


@pytest.mark.parametrize("n", [*range(1, 13), 44, 45, 46, 62, 63, 64, 127, 128, 249])
def test_a_row_against_one_stone(n):
    expected = (n - 1) * Value("^") + n * Value("*")
    assert value("x" * n + "o") == expected
    assert value("/".join("x" + "o" * n)) == -expected


def test_two_rows_cancel():
    assert all(value("x" * m + "o" * n) == 0 for m in range(2, 7) for n in range(2, 7))


def test_known_cannibal_outcomes():
    sizes = ["2x2", "2x3", "2x4", "2x5", "2x6", "3x3", "3x4"]
    lost = [s for s in sizes if value(s, game="cannibal").outcome != "N"]
    assert lost == ["2x3"]
    assert value("2x3", game="cannibal") == 0


def test_cannibal_has_numbers_and_hot_games():
    assert value("xxx", game="cannibal") == 2
    hot = value("xoxo", game="cannibal")
    assert (hot, hot.mean, hot.temperature, hot.atomic_weight) == (Value("+-1"), 0, 1, None)


@pytest.mark.parametrize("game", ["clobber", "cannibal"])
@pytest.mark.parametrize("seed", range(24))
def test_forms_equal_pycgts(game, seed):
    board = clobber.Board(random_rows(seed, *[(3, 3), (4, 2), (9, 1)][seed % 3]), game=game)
    ours, theirs = value(board), oracle(board.position)
    assert our_shape(ours) == their_shape(theirs)
    assert ours.birthday == pycgt.birthday(theirs)
    assert ours.is_all_small == pycgt.is_all_small(theirs)
    assert ours.mean == pycgt.mean(theirs)
    if ours.number is None:
        assert ours.temperature == pycgt.temperature(theirs)


@pytest.mark.parametrize("game", ["clobber", "cannibal"])
@pytest.mark.parametrize("seed", range(6))
def test_a_value_is_made_of_the_values_after_each_move(game, seed):
    position = clobber.Board(random_rows(seed, 4, 3, "xxxooo."), game=game).position
    sides = [
        [value(clobber.Board(p)) for p in after_each_move(position, c)] for c in (BLACK, WHITE)
    ]
    assert value(clobber.Board(position)) == Value.from_options(*sides)


def grown_island(seed, stones, signs):
    """Mostly a tree with a few rings, which keeps a large island's value within reach."""
    rng = random.Random(seed)
    squares = [(7, 7)]
    while len(squares) < stones:
        (x, y), (dx, dy) = rng.choice(squares[-4:]), rng.choice([(0, 1), (1, 0), (0, -1), (-1, 0)])
        if rng.random() < 0.1:
            x, y = rng.choice(squares)
        if 0 <= x + dx < 15 and 0 <= y + dy < 15 and (x + dx, y + dy) not in squares:
            squares.append((x + dx, y + dy))
    rows = [["."] * 15 for _ in range(15)]
    for x, y in squares:
        rows[y][x] = rng.choice(signs)
    return "/".join(map("".join, rows))


@pytest.mark.parametrize("game", ["clobber", "cannibal"])
@pytest.mark.parametrize("seed", range(8))
def test_islands_keyed_by_graph_and_by_squares_have_one_value(game, seed):
    rows = grown_island(seed, 13 + seed % 2 * (game == "clobber"), "xo" if seed < 5 else "xxxxo")
    # So small a store has no graphs.
    assert value(rows, game=game) == value(rows, game=game, memory="31M")


@pytest.mark.parametrize("game", ["clobber", "cannibal"])
@pytest.mark.parametrize("shape", ["?.?/???/?.?", "???/?.?/???", ".?../????/..?.", "??./???/.??"])
def test_colourings_of_symmetric_graphs_equal_pycgts(game, shape):
    rng = random.Random(shape)
    for _ in range(4):
        rows = "".join(rng.choice("xo") if sign == "?" else sign for sign in shape)
        board = clobber.Board(rows, game=game)
        assert our_shape(value(board)) == their_shape(oracle(board.position)), rows


@pytest.mark.parametrize("stones", [31, 32, 33])
def test_the_largest_graphs_agree_with_their_moves(stones):
    rows = ("xxxxooo" * 5)[:stones]
    position = clobber.Board(rows).position
    sides = [
        [value(clobber.Board(p), memory="31M") for p in after_each_move(position, color)]
        for color in (BLACK, WHITE)
    ]
    assert value(rows) == Value.from_options(*sides)


def test_a_bent_island_costs_nothing_after_the_straight_one():
    clobber.clear_value_cache()
    nodes = []
    for rows in ("xoxxooxoxo", "xoxx../...o../...oxo/.....x/.....o"):
        with Calculator().running() as calc:
            position_form(clobber.Board(rows).position, calc)
        nodes.append(calc.budget.nodes)
    assert nodes[0] > 0 and nodes[1] == 0


@pytest.mark.parametrize("seed", range(6))
def test_many_options_are_simplified_as_by_pycgt(seed):
    rng = random.Random(seed)
    games = ["clobber", "clobber", "cannibal"][: 2 + seed % 2]
    sides = [
        [
            clobber.Board(random_rows(rng.random(), 7, 1, "xo"), game=rng.choice(games))
            for _ in range(40)
        ]
        for _side in range(2)
    ]
    ours = Value.from_options(*([value(board) for board in side] for side in sides))
    theirs = pycgt.game(*([oracle(board.position) for board in side] for side in sides))
    assert our_shape(ours) == their_shape(theirs)


def test_a_long_chain_of_reversible_options_is_bypassed():
    nimbers = [Value(f"*{n}") for n in range(90) if n != 40]
    assert Value.from_options(nimbers, nimbers) == Value("*40")


def images(rows):
    rows = rows.split("/")
    for _turn in range(4):
        rows = ["".join(column) for column in zip(*rows[::-1], strict=True)]
        yield "/".join(rows)
        yield "/".join(rows[::-1])


# Their boxes have 12, 24, 36, 45 and 49 cells, one for each way that an island is keyed.
@pytest.mark.parametrize(
    "rows",
    [
        "xox./.oxo/xx.o",
        "xoxxooxoxxox/o...........",
        "xoxxoo/x...../o...../o...../x...../o.....",
        "xoxxooxox/o......../x......../x......../o........",
        "...x.../...o.../...o.../xoxxoox/...x.../...o.../...x...",
    ],
)
@pytest.mark.parametrize("memory", ["31M", None], ids=["squares", "graphs"])
def test_turns_mirrors_and_colour_swaps_share_one_entry(rows, memory):
    value_of = partial(value, memory=memory)
    opposite = -value_of(rows)  # Arithmetic would drop a cache of another size, so it comes first.
    clobber.clear_value_cache()
    expected = value_of(rows)
    for image in images(rows):
        swapped = image.translate(str.maketrans("xo", "ox"))
        with Calculator(memory=memory).running() as calc:
            position_form(clobber.Board(swapped).position, calc)
        assert calc.budget.nodes == 0
        assert (value_of(image), value_of(swapped)) == (expected, opposite)
    for image in images(rows):
        clobber.clear_value_cache()
        assert value_of(image) == expected


def test_a_position_is_the_sum_of_its_islands_on_the_largest_board():
    rows = [["."] * 19 for _ in range(19)]
    rows[0][:3], rows[9][8:13], rows[18][16:] = "xxo", "xoxxo", "xox"
    assert value("/".join(map("".join, rows))) == value("xxo") + value("xoxxo") + value("xox")


@pytest.mark.parametrize(("board", "game"), [("2x8", "clobber"), ("2x7", "cannibal")])
def test_threads_find_the_same_value(board, game):
    found = []
    for threads in (1, 4):
        clobber.clear_value_cache()
        found.append(value(board, game=game, threads=threads))
    assert found[0] == found[1]


@pytest.mark.parametrize("game", ["sanjego", "sanjego-enemy"])
def test_san_jego_is_a_scoring_game(game):
    for ask in (lambda: value("2x2", game=game), lambda: value(clobber.Board("2x2", game=game))):
        with pytest.raises(clobber.ClobberError, match="scoring game"):
            ask()


def test_a_board_of_another_game_is_refused():
    with pytest.raises(clobber.ClobberError, match="cannibal"):
        value(clobber.Board("2x2"), game="cannibal")


@pytest.mark.parametrize("game", ["clobber", "cannibal"])
def test_outcomes_equal_the_solvers(game):
    outcomes = {("black", "black"): "L", ("white", "white"): "R"}
    outcomes |= {("black", "white"): "N", ("white", "black"): "P"}
    seen = set()
    for seed in range(45):
        rows = random_rows(seed, *[(4, 3), (6, 2), (16, 1)][seed % 3], "xxoo.")
        boards = [clobber.Board(rows, game=game, to_move=first) for first in ("black", "white")]
        winners = tuple(clobber.solve(board, threads=1).winner for board in boards)
        assert value(boards[0]).outcome == outcomes[winners], rows
        seen.add(winners)
    assert len(seen) >= 3
