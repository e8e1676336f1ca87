"""`clobber atlas`, and the page that shows it."""

import hashlib
import json
import re
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import clobber
from clobber import Board, Game
from clobber.solver import atlas

SCRIPT = Path(__file__).parents[2] / "scripts" / "make_atlas.py"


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


def test_a_certificate_is_the_record_of_the_proof_that_was_checked(tmp_path, monkeypatch):
    certified = runpy.run_path(str(SCRIPT))["certified"]
    monkeypatch.setitem(certified.__globals__, "commit", lambda: "abc")
    entry = next(each for each in atlas.entries() if each[:3] == ("sanjego", "3x3", "white"))
    record = certified(entry._replace(certificate=None), []).certificate
    subprocess.run([sys.executable, "-m", *record.command.split()], cwd=tmp_path, check=True)
    (file,) = tmp_path.iterdir()
    data, claims = file.read_bytes(), clobber.verify(file).claims
    assert record[:4] == (hashlib.sha256(data).hexdigest(), len(data), claims, "abc")
    with pytest.raises(SystemExit, match="no proof"):
        certified(entry._replace(score=entry.score + 1), [])


def test_only_impartial_rows_have_a_nimber_and_it_is_the_value(cli):
    boards = json.loads(cli("atlas", "--json").out)["boards"]
    assert all(("nimber" in row) == row["game"].startswith("impartial") for row in boards)
    for row in boards:
        if "nimber" in row and row["recheck_nodes"] < 20_000:
            assert clobber.value(row["board"], game=row["game"]).birthday == row["nimber"], row


def test_one_game_is_listed_in_words(cli):
    lines = cli("atlas", "--game", "cannibal").out.splitlines()
    assert "cannibal 3x2   White to move: Black wins. Confirms MCGS. Solved by search." in lines
    assert all(line.startswith("cannibal ") for line in lines)


def test_only_what_is_ours_is_claimed(cli):
    rows = json.loads(cli("atlas", "--json").out)["boards"]
    for row, line in zip(rows, cli("atlas").out.splitlines(), strict=True):
        has_source = row["confirms"] or (row["game"], row["board"]) == ("clobber", "5x5")
        assert ("New to" in line) == (not has_source and "sanjego" not in row["game"]), line
        assert ("Certified" in line) == (row["certificate"] is not None), line
    assert {"sha256", "bytes", "claims"} <= next(
        filter(None, (r["certificate"] for r in rows))
    ).keys()


def test_the_page_shows_the_atlas():
    script = runpy.run_path(str(SCRIPT))
    page, entries = script["PAGE"].read_text("utf-8"), atlas.all_entries()
    assert page == script["page"](entries)
    assert len(re.findall(r"^\| \S+ \| (white|black) \|", page, re.M)) == len(entries)


def test_the_grid_marks_what_is_new_and_what_is_certified():
    proof = atlas.Certificate("", 0, 0, "", "")
    rows = [
        atlas.Entry("clobber", board, first, winner, None, None, 0, source, None, certificate)
        for board, first, winner, source, certificate in [
            ("3x2", "white", "black", "MCGS", None), ("3x2", "black", "white", "MCGS", None),
            ("3x3", "white", "white", None, proof), ("3x3", "black", "black", None, proof),
            ("5x3", "white", "black", None, proof), ("5x3", "black", "black", None, None),
        ]
    ]  # fmt: skip
    head, _rule, *lines = runpy.run_path(str(SCRIPT))["grid"](rows)
    assert (head, lines) == ("| | 3 | 5 |", ["| 2 | P |  |", "| 3 | **N**✓ | **L** |"])


def test_a_proof_counts_for_the_other_mover_only_if_a_mirror_swaps_the_colours(
    tmp_path, monkeypatch
):
    add = runpy.run_path(str(SCRIPT))["add"]
    monkeypatch.setitem(
        add.__globals__, "PAGE", Path(shutil.copy(add.__globals__["PAGE"], tmp_path))
    )
    monkeypatch.setattr(atlas, "FILE", Path(shutil.copy(atlas.FILE, tmp_path)))
    stored, proof = add.__globals__["stored"], atlas.Certificate("", 0, 0, "", "")
    for game, board, expected in [("sanjego", "3x2", proof), ("clobber", "3x3", None)]:
        add(stored()[game, board, "white"]._replace(certificate=proof))
        assert stored()[game, board, "black"].certificate == expected
    with pytest.raises(SystemExit, match="mirror image"):
        add(stored()["clobber", "2x2", "white"]._replace(winner="black"))
