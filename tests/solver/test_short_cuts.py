"""Each of the solver's short cuts gives what plain search of the rules gives."""

import os
from dataclasses import replace

import plain
import pytest

from clobber import Board, Game, prove, solve, verify, weights
from clobber._native import budget, core, to_grid
from clobber.rules import ENGINE_GAMES
from clobber.solver import Solver
from clobber.solver.distributed.sharing import News

MEMORY = 2**22


def check(solver, position):
    *_earlier, bounds = solver.narrow(position, 1, budget())
    assert bounds.least == bounds.most == plain.best_result(position), position
    if bounds.move is not None:
        assert -plain.best_result(position.play(bounds.move)) == bounds.least, position


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_dominated_moves_spare_moves_and_secured_towers(game):
    """One solver takes them all, so that entries for other bounds are met too."""
    solver = Solver(game, MEMORY, small=2)
    for seed in range(40):
        position = plain.scattered(game, ((4, 2), (3, 3), (9, 1))[seed % 3], seed, density=0.75)
        for each in (position, *map(position.play, position.legal_moves())):
            check(solver, each)


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_islands_are_split_and_keyed_on_boards_of_every_width(game):
    solver = Solver(game, MEMORY, small=1)
    for size in plain.BOUNDARY_SIZES:
        check(solver, plain.clustered(game, size, 0, stones=7))


@pytest.mark.parametrize("game", [Game.CLOBBER, Game.CANNIBAL])
def test_islands_that_a_half_turn_negates_with_a_central_edge_and_without(game):
    winners = set()
    for seed in range(24):
        size = ((4, 3), (3, 4), (4, 2), (3, 3), (5, 2), (8, 1))[seed % 6]
        position = plain.scattered(game, size, seed, density=0.85 if game is Game.CLOBBER else 0.5)
        half, centre = position.cells[: len(position.cells) // 2], [0] * (len(position.cells) % 2)
        position = replace(position, cells=(*half, *centre, *(-cell for cell in half[::-1])))
        solver = Solver(game, MEMORY, small=1)
        for each in (*map(position.play, position.legal_moves()), position):
            check(solver, each)
        winners.add(plain.best_result(position) > 0)
    assert winners == {False, True}


@pytest.mark.parametrize("game", [Game.CLOBBER, Game.CANNIBAL])
@pytest.mark.parametrize(
    ("size", "move", "image"),
    [("5x8", "c4c3", "c5c6"), ("10x9", "e5e4", "f5f6"), ("19x18", "j9j8", "j10j11")],
)
def test_a_move_out_of_the_centre_is_refuted_by_its_image_at_once(game, size, move, image):
    board = Board(size, game=game, to_move="black" if size == "10x9" else "white")
    board.push(move)
    solution = solve(board, threads=1, time=10)
    assert (str(solution.move), solution.nodes) == (image, 1)


@pytest.mark.parametrize("game", [Game.CLOBBER, Game.CANNIBAL])
def test_a_win_by_the_half_turn_has_a_proof_that_the_checker_accepts(game, tmp_path):
    board = Board("4x5", game=game)
    board.push("b3b2")
    assert solve(board, threads=1).nodes == 1
    prove(board, tmp_path / "proof", threads=1)
    check = verify(tmp_path / "proof", board)
    assert check.outcome.winner == "black" and check.claims > 10


def core_solver(small, outcomes=None):
    values = core.ValueStore(core.Game.CLOBBER, MEMORY, small)
    solver = core.Solver(core.Game.CLOBBER, MEMORY, MEMORY, values, os.urandom(core.SECRET_BYTES))
    if outcomes:
        solver.use(outcomes)
    return solver


def test_the_table_of_outcomes_agrees_with_the_rules_and_saves_nodes():
    network, nodes = weights.proof_cost_network(Game.CLOBBER), []
    positions = [plain.scattered(Game.CLOBBER, (5, 3), seed, density=0.7) for seed in range(60)]
    for outcomes in (None, core.build_outcome_table(8, budget())):
        solver, spent = core_solver(4, outcomes), budget()
        for position in positions:
            wins = solver.win(to_grid(position), network, 1, spent) is not None
            assert wins == (plain.best_result(position) > 0), position
        nodes.append(spent.nodes)
    assert nodes[1] < 0.8 * nodes[0]


def test_the_table_of_outcomes_agrees_with_values_on_larger_boards():
    network = weights.proof_cost_network(Game.CLOBBER)
    solvers = core_solver(6), core_solver(6, core.build_outcome_table(9, budget()))
    for seed in range(600):
        grid = to_grid(plain.scattered(Game.CLOBBER, ((6, 3), (9, 2), (4, 4))[seed % 3], seed))
        assert len({each.win(grid, network, 1, budget()) is None for each in solvers}) == 1, seed


@pytest.mark.parametrize(
    "rows", ["xoxo./oxxox/.xoxo", "xoxo/ox.x/xoxo/.xox", "xoxoxoxxox/.x.xo.ox.."]
)
def test_a_turned_or_mirrored_board_is_found_in_the_table(rows):
    solver, lines = Solver(Game.CLOBBER, MEMORY, small=2), rows.split("/")
    turned = ["".join(column) for column in zip(*lines, strict=True)]
    nodes = []
    for image in (lines, lines[::-1], [line[::-1] for line in lines], turned):
        next(solver.narrow(Board("/".join(image)).position, 1, spent := budget()))
        nodes.append(spent.nodes)
    assert nodes[0] > 10 and nodes[1:] == [1, 1, 1]


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_shared_results_are_true_for_a_solver_that_numbers_its_forms_otherwise(game):
    secret, target = os.urandom(core.SECRET_BYTES), 1 if game.has_towers else None
    teacher, pupil, other = (Solver(game, MEMORY, small=4, secret=secret) for _each in range(3))
    for solver in (pupil, other):
        check(solver, plain.scattered(game, (9, 1), 1))
    start = Board("4x4", game=game).position
    teacher.attempt(start, target, 1, budget(), News([], 1))
    news = News([teacher.take_results()], None)
    taught, alone = budget(), budget()
    found = pupil.attempt(start, target, 1, taught, news)[0]
    assert (found is None) == (other.attempt(start, target, 1, alone)[0] is None)
    assert taught.nodes == 1 < alone.nodes
    for move in start.legal_moves()[::4]:
        for reply in (child := start.play(move)).legal_moves()[::4]:
            each = child.play(reply)
            answers = {one.attempt(each, target, 1, budget())[0] is None for one in (pupil, other)}
            assert len(answers) == 1
