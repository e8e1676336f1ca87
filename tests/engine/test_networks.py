"""Networks' files, and playing with a network of one's own."""

import json
import pickle
import struct
from pathlib import Path

import pytest

from clobber import Board, ClobberError, Engine, analyse, solve, weights
from clobber._native import core
from clobber.rules import ENGINE_GAMES
from clobber.training import RECIPES
from clobber.training.engine_recipes import ENGINE_RECIPES
from clobber.weights import file_format

SHIPPED = Path(weights.__file__).parent


def shipped(name):
    wanted = RECIPES[name].architecture
    return file_format.read(SHIPPED / f"{name}.net", wanted.kind, [wanted.features])


def widened(name, hidden):
    """The same function in a wider layer: the units are spread out, with idle ones between."""
    narrow, data = shipped(name)
    wide = core.Architecture(narrow.kind, narrow.features, hidden)
    numbers, step = [0] * wide.weights, hidden // narrow.hidden
    numbers[step - 1 :: step] = struct.unpack(f"<{narrow.weights}h", data)
    return wide, struct.pack(f"<{wide.weights}h", *numbers)


def written(folder, architecture, numbers):
    file = folder / "mine.net"
    file.write_bytes(file_format.encode(architecture, numbers))
    return file


@pytest.mark.parametrize("name", RECIPES)
def test_a_shipped_file_says_what_it_is(name):
    data = (SHIPPED / f"{name}.net").read_bytes()
    assert data.startswith((b"CLOBBNET\3\0", b"CLOBBNET\4\0"))
    header = json.loads(data[10 : data.index(b"\n")])
    assert header["kind"] == ("proof-cost" if name.endswith("-guide") else "evaluation")
    assert header["hidden"] == shipped(name)[0].hidden == RECIPES[name].hidden


@pytest.mark.parametrize("hidden", core.hidden_widths())
@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_every_width_searches_alike(tmp_path, game, hidden):
    board, file = Board("8x8:random4:1", game=game), written(tmp_path, *widened(game, hidden))
    mine, usual = (
        analyse(board, depth=4, network=file),
        analyse(board, depth=4, network=SHIPPED / f"{game}.net"),
    )
    assert (mine.line, mine.score, mine.nodes) == (usual.line, usual.score, usual.nodes)


def test_every_width_solves_alike(monkeypatch):
    game, size = "cannibal", "5x4"  # a network with a stone layer has only one width
    usual = solve(Board(size, game=game), threads=1, memory="16M").nodes
    wide = core.Network(*widened(f"{game}-guide", core.hidden_widths()[-1]))
    monkeypatch.setattr(weights, "proof_cost_network", lambda *_game, **_how: wide)
    assert solve(Board(size, game=game), threads=1, memory="16M").nodes == usual


def test_the_given_network_is_the_one_that_plays(tmp_path):
    architecture, _numbers = shipped("clobber")
    file = written(tmp_path, architecture, bytes(2 * architecture.weights))
    board = Board("8x8:random5:1")
    engine = pickle.loads(pickle.dumps(Engine(network=str(file))))
    assert engine.analyse(board, depth=2).score == 0 != analyse(board, depth=2).score
    moves = [
        [Engine(7, seed=seed, network=network).play(board) for seed in range(5)]
        for network in (file, None)
    ]
    assert moves[0] != moves[1]


@pytest.mark.parametrize("name", ENGINE_RECIPES)
def test_level_8_plays_with_its_message_network_and_the_levels_with_theirs(name):
    board = Board("8x8:random4:1", game=ENGINE_RECIPES[name].game)
    message, small = SHIPPED / f"{name}.net", SHIPPED / f"{board.game}.net"
    usual, *given = (analyse(board, depth=4, network=each).score for each in (None, message, small))
    assert usual == given[0] != given[1]
    usual, *given = (
        [Engine(7, seed=seed, network=each).play(board) for seed in range(8)]
        for each in (None, small, message)
    )
    assert usual == given[0] != given[1]


def test_all_networks_are_a_small_download():
    assert sum(file.stat().st_size for file in SHIPPED.glob("*.net")) < 3_000_000


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b'"message"', b'"resnet"', "has model 'resnet'.*message"),
        (b'"hidden": 64', b'"hidden": 32', "has hidden 32.*64"),
        (b'"policy"', b'"other"', "damaged"),
        (b'"model"', b'"other"', "has inputs"),
    ],
)
def test_a_bad_message_network_is_refused(tmp_path, old, new, cause):
    file = tmp_path / "bad.net"
    file.write_bytes((SHIPPED / "cannibal-engine.net").read_bytes().replace(old, new, 1))
    with pytest.raises(ClobberError, match=cause):
        weights.load(file)


def test_a_network_for_another_job_is_refused_by_name():
    with pytest.raises(ClobberError, match=r"guide.net has kind 'proof-cost'.*evaluation"):
        Engine(network=SHIPPED / "clobber-guide.net")
    with pytest.raises(ClobberError, match=r"has features 'towers'.*patterns-and-values"):
        analyse("8x8", depth=1, network=SHIPPED / "sanjego.net")
    with pytest.raises(FileNotFoundError, match=r"absent\.net"):
        Engine(network="absent.net")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        (b"CLOBBNET", b"", "not a weights"),
        (b"NET\3", b"NET\7", "version"),
        (b'"hidden": 32', b'"hidden": 48', "hidden 48.*32, 64, 128"),
        (b'"hidden": 32', b'"hidden": 64', "damaged"),
        (b'"inputs": ', b'"inputs": 1', "has inputs"),
        (b'"heads": 1', b'"heads": 3', "has heads 3"),
        (b'"patterns"', b'"graph"', "has features 'graph'"),
        (b'"kind"', b'"sort"', "damaged"),
        (b"}\n", b"}\n\0", "damaged"),
    ],
)
def test_a_bad_file_is_refused(tmp_path, old, new, cause):
    file = tmp_path / "bad.net"
    file.write_bytes((SHIPPED / "cannibal.net").read_bytes().replace(old, new, 1))
    with pytest.raises(ClobberError, match=cause):
        weights.load(file)


def test_a_file_that_is_cut_short_or_out_of_range_is_damaged(tmp_path):
    architecture, _numbers = shipped("cannibal")
    file = written(tmp_path, architecture, b"\x30\x75" * architecture.weights)
    good = (SHIPPED / "cannibal.net").read_bytes()
    for data in (file.read_bytes(), good[:-3], good[:20], good[:9], good + b"\0"):
        file.write_bytes(data)
        with pytest.raises(ClobberError, match="damaged"):
            weights.load(file)
