import json
import os
from pathlib import Path

import pytest

from clobber import Board
from clobber.cli.play import saves
from clobber.cli.play.computer import Computer
from clobber.cli.play.game import GameInPlay
from clobber.cli.play.players import Players

PEOPLE = ("--white", "human", "--black", "human")


def moves_of(result):
    return json.loads(result.out)["moves"]


def stored():
    return sorted(file for file in Path(os.environ["CLOBBER_HOME"]).rglob("*") if file.is_file())


@pytest.fixture
def save(cli):
    """The file of an unfinished game."""
    cli("play", *PEOPLE, stdin="a2a1\nb2b1")
    return saves.latest()


def test_end_of_input_leaves_the_game_saved_and_says_how_to_go_on(cli):
    first = cli("play", "4x4", "--game", "sanjego", "--to-move", "black", *PEOPLE, stdin="a1a2")
    assert first.status == 0
    assert first.out.endswith("clobber play --resume\n")
    second = json.loads(cli("play", "--resume", "--json", stdin="b1b2").out)
    assert second["position"] == "oxox/xoxo/x2o2ox/..xo black sanjego"
    assert len(stored()) == 1


def test_a_save_keeps_the_players_and_options_change_them(cli):
    cli("play", "--black", 3, "--seed", 5, "--time", 2.5)
    assert saves.load(saves.latest())[0].players == Players(None, 3, 5, 2.5)
    cli("play", "--resume", "--black", "human")
    assert saves.load(saves.latest())[0].players == Players(None, None, 5, 2.5)
    assert '[Black "Human"]' in saves.latest().read_text()


def test_ctrl_c_while_the_computer_thinks_keeps_the_persons_move(cli, monkeypatch):
    def interrupted(*_arguments):
        assert saves.load(saves.latest())[0].board.ply() == 1
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Computer, "move", interrupted)
        result = cli("play", stdin="a2a1")
    assert result.status == 130
    assert "--resume" in result.out
    assert len(moves_of(cli("play", "--resume", "--json"))) == 2


def test_a_new_game_leaves_an_unfinished_one_alone(cli, save):
    before = save.read_text()
    cli("play", "ox", stdin="a1b1")
    cli("play")
    assert save.read_text() == before
    assert moves_of(cli("play", "--resume", "--json")) == ["a2a1", "b2b1"]


def test_the_resume_command_goes_back_to_the_earlier_game(cli, save):
    assert moves_of(cli("play", "--json", stdin="resume\nd1c1")) == ["a2a1", "b2b1", "d1c1"]
    assert stored() == [save]


def test_a_finished_game_is_kept_but_not_resumed(cli, save):
    cli("play", "--resume", stdin="resign")
    (finished,) = stored()
    assert '[Result "0-1"]' in finished.read_text()
    assert "no unfinished game" in cli("play", "--resume").err
    assert "White resigned." in cli("play", "--resume", finished).out


def test_a_copy_is_resumed_but_never_changed(cli, tmp_path):
    copy = tmp_path / "my game.pgn"
    cli("play", *PEOPLE, stdin=f'a2a1\nsave {copy}\nb2b1\nsave "{copy}"\nd1c1')
    before = copy.read_text()
    result = cli("play", "--resume", copy, "--json", stdin="e2e1")
    assert moves_of(result) == ["a2a1", "b2b1", "e2e1"]
    assert copy.read_text() == before


def test_save_replaces_no_other_file(cli, save, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Anna")
    before = save.read_text()
    for file in (letter, save, tmp_path):
        result = cli("play", "4x4", stdin=f"save {file}")
        assert result.status == 2
        assert "choose another name" in result.err
    assert (letter.read_text(), save.read_text()) == ("Dear Anna", before)


def test_save_into_a_missing_folder_says_so_and_the_game_goes_on(cli, tmp_path):
    result = cli("play", *PEOPLE, "--json", stdin=f"save {tmp_path}/no/game.pgn\na2a1")
    assert f"{tmp_path}/no/game.pgn: No such file" in result.err
    assert moves_of(result) == ["a2a1"]


def test_another_programs_record_is_resumed(cli, tmp_path):
    file = tmp_path / "other.pgn"
    file.write_text('[White "Mitu"]\r\n[Variant "clobber"]\r\n1. a2a1 {good} b2b1 *', "utf-16")
    assert moves_of(cli("play", "--resume", file, "--json")) == ["a2a1", "b2b1"]
    assert '[White "Mitu"]' in saves.latest().read_text()
    assert "{good}" in saves.latest().read_text()


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: "", "no game"),
        (lambda text: text[: text.index("b2b1")], "moves are missing"),
        (lambda text: text[: text.index("[SaveVersion")], "moves are missing"),
        (lambda text: text.replace("b2b1", "b2c3"), "diagonal"),
        (lambda text: text.replace('SaveVersion "1"', 'SaveVersion "2"'), "newer version"),
        (lambda text: text.replace('Player "human"', 'Player "99"'), "tags are damaged"),
        (lambda text: text + text, "more than one game"),
        (lambda text: "\0" * 99, "line 1"),
    ],
)
def test_a_damaged_save_is_named_and_left_as_it_is(cli, save, damage, cause):
    damaged = damage(save.read_text())
    save.write_text(damaged)
    result = cli("play", "--resume")
    assert result.status == 2
    assert str(save) in result.err
    assert cause in result.err
    assert (stored(), save.read_text()) == ([save], damaged)


def test_resume_refuses_options_that_describe_another_game(cli, save):
    assert "is clobber, not cannibal" in cli("play", "--resume", "--game", "cannibal").err
    assert cli("play", "--resume", "--to-move", "black").status == 2


def test_a_game_that_cannot_be_saved_goes_on_and_is_printed(cli, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("CLOBBER_HOME", str(tmp_path / "file"))
    result = cli("play", *PEOPLE, stdin="a2a1\nb2b1")
    assert result.status == 2
    assert "cannot be saved" in result.err
    assert GameInPlay.from_pgn(result.out[result.out.index("[Event") :]).board.ply() == 2

    result = cli("play", *PEOPLE, stdin=f"a2a1\nsave {tmp_path}/copy.pgn")
    assert result.status == 0
    assert result.out.endswith(f"--resume {tmp_path}/copy.pgn\n")


def test_a_failed_write_leaves_the_last_save_whole(cli, save, monkeypatch):
    def disk_full(_file):
        raise OSError(28, "No space left on device")

    before = save.read_text()
    monkeypatch.setattr(os, "fsync", disk_full)
    assert "No space left" in cli("play", "--resume", stdin="d1c1").err
    assert (stored(), save.read_text()) == ([save], before)


def test_one_save_resumed_in_two_terminals_keeps_both_games(save):
    sittings = {move: saves.load(save) for move in ("d1c1", "e2e1")}
    for move, (game, autosave) in sittings.items():
        game.board.push(move)
        autosave.write(game)
    assert {str(saves.load(file)[0].board.peek()) for file in stored()} == set(sittings)


def test_without_clobber_home_saves_go_to_the_users_data_folder(monkeypatch, tmp_path):
    monkeypatch.delenv("CLOBBER_HOME")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    assert saves.Autosave().write(GameInPlay(Board(), Players())).is_relative_to(tmp_path)
