"""The training of the engine's message networks, which needs PyTorch."""

import dataclasses
import json
import shutil
from pathlib import Path

import pytest

from clobber import Board, ClobberError, Game, weights
from clobber._native import budget, core, to_grid, to_move
from clobber.engine.tables import SearchTables
from clobber.rules import ENGINE_GAMES, RULE_SETS
from clobber.training.engine_recipes import ENGINE_RECIPES

torch = pytest.importorskip("torch", reason="PyTorch comes with the extra [train]")

import numpy as np  # noqa: E402

from clobber.training.engine import fitting, gate, trainer  # noqa: E402
from clobber.training.engine.games import RANKING, Games  # noqa: E402
from clobber.training.engine.model import Model  # noqa: E402

NAME = "cannibal-engine"


@pytest.fixture(autouse=True)
def small_runs(monkeypatch):
    monkeypatch.setattr(trainer, "_ROUNDS_A_CHECKPOINT", 2)
    monkeypatch.setattr(fitting, "_POSITIONS_A_STEP", 128)
    monkeypatch.setattr(trainer, "_STARTS_A_SHARD", 10)
    monkeypatch.setattr(gate, "_GAMES", 8)
    monkeypatch.setattr(gate, "_SIDE", 7)
    monkeypatch.setattr(gate, "_NODES", 20)
    small = dataclasses.replace(ENGINE_RECIPES[NAME], sizes=((5, 4),), games_a_round=100)
    monkeypatch.setitem(ENGINE_RECIPES, NAME, small)


def rounds(folder, count, threads=1, **how):
    return trainer.EngineTraining(NAME, folder, rounds=count, seed=1, **how).rounds(threads)


@torch.no_grad()
def exact_model(game):
    """A random one whose weights lose nothing as integers, and the same for the core."""
    torch.manual_seed(1)
    model = Model(RULE_SETS[game].stacks)
    for each, scale, _kind in model._parts():
        each.copy_((3 * each * scale).round() / scale)
    model.clip()
    return model


def in_the_core(model, game):
    return core.MessageNetwork(weights.features_of(game, margin=True), model.quantised())


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_the_core_updates_its_way_to_the_model_s_estimates(game):
    """Through a whole game, the score of each move played is the next position's, made afresh."""
    model, start = exact_model(game), to_grid(Board("10x10", game=game).position)
    # With no small island, no move is made in a value.
    values = core.ValueStore(core.Game.CLOBBER, 2**22, 0) if game is Game.CLOBBER else None
    played = core.search_play([start], 1, in_the_core(model, game), values, 1, 0, 0, 1, 1, budget())
    positions, rankings = Games.from_bytes(*played)
    scores = -core.SCORE_PER_LOGIT * model.logits(positions).detach().numpy()
    assert len(scores) > 10
    assert scores.std() > 20
    for ranking, score in zip(rankings, scores[1:], strict=False):
        is_pass = (ranking["scores"] == -(2**15)).all()
        assert is_pass or np.abs(ranking["scores"] - score).min() < 8


def test_the_core_tries_first_the_move_that_the_model_s_policy_prefers():
    model = exact_model(Game.CANNIBAL)
    model.output.data.zero_()  # so that all moves tie, and the first stays the best
    tables = SearchTables(Game.CANNIBAL, 2**20, network=in_the_core(model, Game.CANNIBAL))
    for seed in range(10):
        before = Board(f"6x6:shuffled:{seed}", game="cannibal").position
        search = tables.search(before)
        search.deepen(2, 1, 1, budget())
        first, reply = (to_move(before, cells) for cells in search.best(1)[0][1][:2])
        position = before.play(first)
        # A record as the manual describes it.
        record = np.zeros(1, RANKING)
        grid = np.array(position.cells).reshape(6, 6) * (1 if position.turn == "white" else -1)
        record["position"]["cells"][0, :42] = np.pad(grid, ((0, 0), (0, 1))).ravel()
        record["position"]["stride"], record["scores"] = 7, -(2**15)
        places = {}
        for move in position.legal_moves():
            source, target = (
                7 * each.rank + each.file for each in (move.from_square, move.to_square)
            )
            places[move] = ((1, -1, 7, -7).index(target - source), source)
            record["scores"][0][places[move]] = 0
        priors = model.priors(core.policy_batch(record.tobytes(), False)).tolist()
        assert (
            dict(zip(sorted(places, key=places.get), priors, strict=True))[reply]
            > max(priors) - 0.01
        )


def test_a_network_learns_to_beat_its_untrained_self(tmp_path):
    untrained = in_the_core(Model(False), Game.CANNIBAL)
    list(rounds(tmp_path, 8))
    trained = weights.load(tmp_path / f"{NAME}.net")
    tables, wins = [SearchTables(Game.CANNIBAL, 2**20, 0, each) for each in (trained, untrained)], 0
    for number in range(60):
        board = Board.random_opening("5x4", plies=2, seed=number // 2, game="cannibal")
        side = ("white", "black")[number % 2]
        while not board.is_game_over():
            search = tables[board.turn != side].search(board.position)
            board.push(to_move(board.position, search.best(1)[0][1][0]))
        wins += board.outcome().winner == side
    assert wins >= 45


def test_a_teacher_changes_what_is_learnt_and_is_in_the_checkpoint(tmp_path):
    [alone], [taught] = rounds(tmp_path / "alone", 1), rounds(tmp_path, 1, teacher=True)
    assert taught.positions == alone.positions
    assert len({file.read_bytes() for file in tmp_path.rglob("*.net")}) == 2
    assert list(rounds(tmp_path, 1, teacher=True)) == []
    with pytest.raises(ClobberError, match=r'another run.*"teacher": true'):
        rounds(tmp_path, 1)


def test_a_stopped_run_goes_on_to_the_same_weights(tmp_path):
    list(rounds(tmp_path / "whole", 4))
    for done in rounds(tmp_path / "stopped", 4):
        if done.number == 3:
            break
    assert [done.number for done in rounds(tmp_path / "stopped", 4)] == [3, 4]
    whole, stopped = (tmp_path / each / f"{NAME}.net" for each in ("whole", "stopped"))
    assert whole.read_bytes() == stopped.read_bytes()
    stopped.unlink()
    assert list(rounds(tmp_path / "stopped", 4)) == []
    assert whole.read_bytes() == stopped.read_bytes()


def test_a_network_that_loses_its_match_replaces_nothing(tmp_path):
    best = Path(shutil.copy(Path(weights.__file__).with_name(f"{NAME}.net"), tmp_path))
    before = best.read_bytes()
    [done] = rounds(tmp_path, 1)
    assert done.score <= 0.25
    assert best.read_bytes() == before


def test_a_network_that_wins_its_match_replaces_the_best(tmp_path, monkeypatch):
    monkeypatch.setattr(gate, "score", lambda *_match: 0.6)
    best = Path(shutil.copy(Path(weights.__file__).with_name(f"{NAME}.net"), tmp_path))
    before = best.read_bytes()
    assert [done.score for done in rounds(tmp_path, 1)] == [0.6]
    assert best.read_bytes() != before
    assert isinstance(weights.load(best), core.MessageNetwork)


def test_a_damaged_best_network_is_refused_before_any_round(tmp_path):
    (tmp_path / f"{NAME}.net").write_bytes(b"the best so far")
    with pytest.raises(ClobberError, match=f"{NAME}.net"):
        rounds(tmp_path, 1)


def test_numpy_reads_the_games(tmp_path):
    [done] = rounds(tmp_path, 1)
    with np.load(tmp_path / f"{NAME}.games" / "round-00001.npz") as arrays:
        positions, version = arrays["positions"], arrays["version"]
    assert (version, len(positions)) == (1, done.positions)
    assert (np.abs(positions["cells"]).sum(1) == positions["features"][:, 0]).all()


@pytest.mark.parametrize("file", [f"{NAME}.checkpoint.pt", f"{NAME}.games/round-00001.npz"])
def test_a_damaged_file_is_named(tmp_path, file):
    list(rounds(tmp_path, 1))
    good = (tmp_path / file).read_bytes()
    for data in (b"", good[:-100], json.dumps({"version": 1}).encode()):
        (tmp_path / file).write_bytes(data)
        with pytest.raises(ClobberError, match=rf"{Path(file).name} \w+ damaged"):
            rounds(tmp_path, 1)


def test_another_run_s_checkpoint_is_refused(tmp_path):
    list(rounds(tmp_path, 1))
    with pytest.raises(ClobberError, match=r'another run.*"rounds": 1'):
        rounds(tmp_path, 2)
