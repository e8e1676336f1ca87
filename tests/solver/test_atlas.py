"""`clobber atlas`, and the page that shows it."""

import json
import runpy
from pathlib import Path

import clobber
from clobber import Board, Game
from clobber.solver import atlas


def test_the_small_boards_are_as_the_solver_finds_them(cli):
    boards = json.loads(cli("atlas", "--json").out)["boards"]
    small = [row for row in boards if row["nodes"] < 2000]
    assert {row["game"] for row in small} == set(Game)
    for row in small:
        board = Board(row["board"], game=row["game"], to_move=row["first"])
        expected = row["winner"], row["score"]
        solution = clobber.solve(board, threads=1, memory="16M")
        assert (solution.winner, solution.score) == expected, row
        if row["move"]:
            board.push(row["move"])
            solution = clobber.solve(board, threads=1, memory="16M")
            assert (solution.winner, solution.score) == expected, row
    assert json.loads(cli(*small[-1]["command"].split()[1:], "--json").out)["winner"] == expected[0]


def test_one_game_is_listed_in_words(cli):
    lines = cli("atlas", "--game", "cannibal").out.splitlines()
    assert "cannibal 3x2   White to move: Black wins (proved). Confirms MCGS." in lines
    assert all(line.startswith("cannibal ") for line in lines)


def test_the_page_shows_the_atlas():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts" / "make_atlas.py"))
    assert script["PAGE"].read_text() == script["page"](atlas.entries())
