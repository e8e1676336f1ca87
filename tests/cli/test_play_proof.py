"""`clobber play --proof`."""

import json
import shutil

import pytest
from proof_file import ProofFile

import clobber
from clobber import Board


@pytest.fixture
def file(tmp_path):
    """Black wins."""
    path = tmp_path / 'a "4x3" [proof]'
    clobber.prove("4x3", path)
    return path


@pytest.mark.parametrize("level", [1, 8])
def test_the_proof_beats_the_computer(cli, file, level):
    result = cli("play", "--proof", file, "--white", level, "--json")
    game = json.loads(result.out)
    assert (result.status, game["winner"]) == (0, "black")
    assert Board("4x3", moves=game["moves"]).is_game_over()
    assert "a proof" in result.err


def test_a_person_takes_the_losing_side_and_may_go_on_later(cli, file):
    first = json.loads(cli("play", "--proof", file, "--json", stdin="b1a1").out)
    assert len(first["moves"]) == 2
    shutil.move(file, file.with_name("moved"))
    move = Board("4x3", moves=first["moves"]).legal_moves[0]
    lost = cli("play", "--resume", stdin=str(move))
    assert (lost.status, "No such file" in lost.err, "--black 8" in lost.err) == (2, True, True)
    shutil.move(file.with_name("moved"), file)
    assert json.loads(cli("play", "--resume", "--white", 1, "--json").out)["winner"] == "black"


def test_a_level_may_take_over_from_the_proof(cli, file):
    cli("play", "--proof", file)
    file.unlink()
    assert cli("play", "--resume", "--black", 1, stdin="b1a1").status == 0


@pytest.mark.parametrize(("person", "least", "most"), [("--white", -12, 2), ("--black", 2, 12)])
def test_a_proof_of_a_score_plays_either_side(cli, tmp_path, person, least, most):
    clobber.prove(Board("3x4", game="sanjego"), tmp_path / "proof")
    result = cli("play", "--proof", tmp_path / "proof", person, 2, "--seed", 1, "--json")
    assert least <= json.loads(result.out)["score"] <= most


def test_a_broken_proof_says_so_and_guesses_no_move(cli, file):
    proof = ProofFile(file)
    proof.header["position"] = "4x5 black"
    proof.header["winner"] = "white"
    proof.save(file)
    result = cli("play", "--proof", file, stdin="a1a2")
    assert (result.status, "has no move" in result.err) == (2, True)


@pytest.mark.parametrize("more", [["--black", "human"], ["4x3"], ["--resume"]])
def test_options_that_leave_the_proof_no_part_are_refused(cli, file, more):
    result = cli("play", "--proof", file, *more)
    assert (result.status, "leave out" in result.err) == (2, True)
