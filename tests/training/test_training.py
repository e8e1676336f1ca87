"""`clobber train`."""

import dataclasses
import itertools
import os

import pytest

from clobber import BLACK, WHITE, Board, training, weights
from clobber._native import budget, core, to_grid, to_move
from clobber.engine.tables import SearchTables
from clobber.training import trainer


@pytest.fixture(autouse=True)
def small_boards(monkeypatch):
    monkeypatch.setattr(trainer, "_STARTS_A_SHARD", 15)
    monkeypatch.setattr(trainer, "_ROUNDS_A_CHECKPOINT", 2)
    for name, recipe in list(training.RECIPES.items()):
        stones = recipe.outcome_stones and 7
        small = dataclasses.replace(
            recipe, sizes=((5, 4),), outcome_stones=stones, games_a_start=12
        )
        monkeypatch.setitem(training.RECIPES, name, small)


def rounds(folder, count, name="clobber", threads=1):
    return training.train(name, folder, rounds=count, seed=1, threads=threads)


def wins_against(name, trained, untrained):
    """Of 100 games between two networks that look one move ahead; a draw is a half."""
    game, points = training.RECIPES[name].game, 0
    tables = [SearchTables(game, 2**20, 0, network) for network in (trained, untrained)]
    for number in range(100):
        board = Board.random_opening("5x4", plies=2, seed=number // 2, game=game)
        side = (WHITE, BLACK)[number % 2]
        while not board.is_game_over():
            search = tables[board.turn is not side].search(board.position)
            board.push(to_move(board.position, search.best(1)[0][1][0]))
        points += {side: 1, None: 0.5}.get(board.outcome().winner, 0)
    return points


def before_and_after(folder, name, count):
    list(rounds(folder, count, name))
    shape = training.RECIPES[name].architecture
    untrained = core.Network(shape, trainer._untrained(1, shape).quantised())
    return untrained, weights.load(folder / f"{name}.net", shape.kind, shape.features)


@pytest.mark.parametrize(("name", "hidden"), [("clobber", 32), ("cannibal", 64), ("sanjego", 32)])
def test_an_evaluation_network_learns_to_beat_its_untrained_self(tmp_path, name, hidden):
    """If nothing were learnt, each opening would be won once and lost once: 50 points."""
    recipe = training.RECIPES[name]
    # Without values, since on so small a board they would do the network's work.
    islands = recipe.small_islands and (0, 0)
    training.RECIPES[name] = dataclasses.replace(recipe, hidden=hidden, small_islands=islands)
    untrained, trained = before_and_after(tmp_path, name, 25)
    assert wins_against(name, trained, untrained) >= 70


def test_a_proof_cost_network_learns_to_make_proofs_smaller(tmp_path):
    def nodes(network):
        spent = budget()
        for seed in range(10):
            board = Board.random_opening("5x4", plies=2, seed=seed)
            values = core.ValueStore(core.Game.CLOBBER, 2**22, 6)
            solver = core.Solver(core.Game.CLOBBER, 2**20, 2**20, values, bytes(core.SECRET_BYTES))
            solver.win(to_grid(board.position), network, 1, spent)
        return spent.nodes

    recipe = training.RECIPES["clobber-guide"]
    training.RECIPES["clobber-guide"] = dataclasses.replace(recipe, small_islands=(6, 6))
    untrained, trained = map(nodes, before_and_after(tmp_path, "clobber-guide", 25))
    assert trained < 0.7 * untrained  # the shipped network needs 0.46 as many


@pytest.mark.parametrize("name", training.RECIPES)
def test_threads_do_not_change_the_weights(tmp_path, name):
    for threads in (1, 2):
        list(rounds(tmp_path / str(threads), 2, name, threads))
    assert len({file.read_bytes() for file in tmp_path.glob("*/*.net")}) == 1


def test_training_goes_on_from_its_checkpoint(tmp_path):
    list(itertools.islice(rounds(tmp_path, 4), 3))
    assert not (tmp_path / "clobber.net").exists()
    assert [done.number for done in rounds(tmp_path, 4)] == [3, 4]


def test_the_first_release_s_run_for_a_proof_cost_network_goes_on(tmp_path):
    name = "sanjego-guide"
    recipe = training.RECIPES[name]
    training.RECIPES[name] = dataclasses.replace(recipe, channels=0, rounds=80)
    list(itertools.islice(rounds(tmp_path, None, name), 2))
    training.RECIPES[name] = recipe
    assert [
        (done.number, done.rounds) for done in itertools.islice(rounds(tmp_path, None, name), 1)
    ] == [(3, 80)]
    trainer.TrainingRun(name, tmp_path, None, 1).write_network()
    network = weights.load(tmp_path / f"{name}.net", core.NetworkKind.PROOF_COST)
    solver = core.Solver(core.Game.SANJEGO, 2**20, 2**20, None, os.urandom(core.SECRET_BYTES))
    grid = to_grid(Board("3x4", game="sanjego").position)
    assert [solver.reach(grid, score, network, 1, budget()) is None for score in (2, 3)] == [
        False,
        True,
    ]


def test_another_runs_checkpoint_and_a_damaged_one_are_refused(cli, tmp_path):
    arguments = ("train", tmp_path, "--network", "clobber", "--rounds")
    assert cli(*arguments, 1).out == f"{tmp_path / 'clobber.net'}\n"
    assert "another run" in cli(*arguments, 2).err
    [checkpoint] = tmp_path.glob("*.checkpoint*")
    saved = checkpoint.read_bytes()
    for change in [(b"0.0", b"0.1"), (b'"done":1', b'"done":0'), (b":2", b":1"), (b"crc", b"crd")]:
        checkpoint.write_bytes(saved.replace(*change, 1))
        assert "damaged" in cli(*arguments, 1).err
    checkpoint.write_bytes(saved[:1000])
    assert "damaged" in cli(*arguments, 1).err
    assert checkpoint.stat().st_size == 1000
