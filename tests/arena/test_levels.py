import shlex
import sys
from pathlib import Path

import pytest

from clobber import pgn


def test_levels_repeat_their_games_however_they_are_scheduled(match, tmp_path):
    def moves(name, *flags):
        summary = match("2", "random", "--time", 60, "--pgn", tmp_path / name, *flags, games=4)
        assert summary["faults"] == []
        with (tmp_path / name).open() as file:
            return {game.headers["Round"]: game.board.move_stack for game in pgn.read_games(file)}

    assert moves("a") == moves("b", "--concurrency", 2)


def test_towers_and_passes_go_through_uci(match):
    summary = match("8", "random", "--game", "sanjego", "--nodes", 2000, games=6, position="5x5")
    assert summary["faults"] == []
    assert summary["players"][0]["wins"] >= 4


def test_openspiel_plays_on_our_squares(match):
    pytest.importorskip("pyspiel")
    script = Path(__file__).parents[2] / "bench" / "openspiel_uci.py"
    engine = shlex.join([sys.executable, str(script)])
    summary = match(engine, "random", "--time", 0.003, games=4, position="3x10")
    assert (summary["games"], summary["faults"]) == (4, [])
