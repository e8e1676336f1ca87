"""The core's search and evaluation."""

from dataclasses import replace

import plain
import pytest

from clobber import Board, Game, weights
from clobber._native import budget, core, from_move, to_grid, to_move
from clobber.engine.tables import SearchTables
from clobber.rules import ENGINE_GAMES

both_models = pytest.mark.parametrize("for_levels", [False, True], ids=["message", "small"])


def search(position, depth, moves=None, threads=1, small=8, for_levels=False):
    """The best score and line."""
    network = weights.evaluation_network(position.game, for_levels=for_levels)
    found = SearchTables(position.game, 2**24, small, network).search(position, moves)
    for each in range(2, depth + 1):
        assert found.deepen(each, 1, threads, budget())
    [(score, line)] = found.best(1)
    return score, [to_move(position, cells) for cells in line]


@both_models
@pytest.mark.parametrize("size", plain.BOUNDARY_SIZES[1:], ids=str)
@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_an_evaluation_that_is_updated_twice_equals_one_that_is_updated_once(
    game, size, for_levels
):
    position = plain.scattered(game, size, seed=3)
    network = weights.evaluation_network(game, for_levels=for_levels)
    # So the second iteration is the first move and one reply, whose evaluation is the score.
    two_plies = {"move_cost": 64, "leaf_share": 0, "inner_share": 0}
    moves = position.legal_moves()
    for move in (moves[0], moves[len(moves) // 2], moves[-1]):
        # Moves inside a value are not the board's, so here no island is replaced by one.
        values = core.ValueStore(core.Game.CLOBBER, 2**22, 0) if game == "clobber" else None
        table, allowed = core.TranspositionTable(2**16), [from_move(position, move)]
        found = core.search(to_grid(position), network, values, table, allowed, budget(), two_plies)
        found.deepen(2, 1, 1, budget())
        [(score, line)] = found.best(1)
        reply = to_move(position, line[1])
        assert score == -search(position.play(move), 1, [reply], small=0, for_levels=for_levels)[0]


@both_models
@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_the_evaluation_is_blind_to_turns_and_mirrors(game, for_levels):
    for seed in range(10):
        position = plain.scattered(game, (6, 6), seed)
        rows = [position.cells[rank * 6 : rank * 6 + 6] for rank in range(6)]
        images = (rows, rows[::-1], list(zip(*rows, strict=True)))
        scores = {
            search(replace(position, cells=sum(image, ())), 1, for_levels=for_levels)[0]
            for image in images
        }
        assert len(scores) == 1


@pytest.mark.parametrize(("threads", "for_levels"), [(1, False), (3, False), (1, True)])
@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_a_deep_search_finds_the_true_result_and_a_legal_line(game, threads, for_levels):
    for seed, size in enumerate([(3, 3), (4, 3), (8, 8), (10, 10), (13, 13), (130, 1)]):
        position = plain.clustered(game, size, seed, stones=7)
        if position.is_over():
            continue
        score, line = search(position, 60, threads=threads, small=seed, for_levels=for_levels)
        result = plain.best_result(position)
        assert score == result + core.WIN * ((result > 0) - (result < 0))
        assert -plain.best_result(position.play(line[0])) == result
        assert Board(position, moves=line).ply() == len(line)


@pytest.mark.parametrize("threads", [1, 4])
def test_threads_that_share_the_root_give_the_true_best_lines(threads):
    for seed in range(8):
        position = plain.clustered(Game.SANJEGO, (4, 3), seed, stones=7)
        found = SearchTables(position.game, 2**22).search(position)
        for depth in range(2, 50):
            assert found.deepen(depth, 3, threads, budget())
        results = {move: -plain.best_result(position.play(move)) for move in position.legal_moves()}
        lines = [results[to_move(position, line[0])] for _score, line in found.best(3)]
        assert lines == sorted(results.values(), reverse=True)[:3]
        assert len({line[0] for _score, line in found.best(99)}) == len(results)


def test_a_network_of_the_wrong_shape_or_range_is_refused():
    shape = core.Architecture(core.NetworkKind.EVALUATION, core.FeatureSet.PATTERNS, 32)
    with pytest.raises(ValueError, match="shape"):
        core.Network(shape, bytes(10))
    with pytest.raises(ValueError, match="shape"):
        core.MessageNetwork(shape.features, bytes(10))
    with pytest.raises(ValueError, match="range"):
        core.Network(shape, b"\x30\x75" * shape.weights)
    with pytest.raises(ValueError, match="hidden units"):
        core.Architecture(shape.kind, shape.features, 48)
