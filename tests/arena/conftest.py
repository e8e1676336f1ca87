import json
import shlex
import sys
from pathlib import Path

import pytest


@pytest.fixture
def fake():
    """The command of a fake engine with some habit."""
    script = Path(__file__).with_name("fake_engine.py")
    return lambda *arguments: shlex.join(map(str, (sys.executable, "-S", script, *arguments)))


@pytest.fixture
def match(cli):
    """The JSON of a small match that must succeed."""

    def play(*arguments, games=2, position="4x4"):
        result = cli("match", *arguments, "--games", games, "--position", position, "--json")
        assert result.status == 0, result.err
        return json.loads(result.out)

    return play
