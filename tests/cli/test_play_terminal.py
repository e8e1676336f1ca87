"""The game on a real pseudo-terminal."""

import os
import re
import select
import signal
import subprocess
import sys
from contextlib import suppress

import pytest

from clobber.cli.play import saves

pty = pytest.importorskip("pty")

PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, arguments, environment):
        self._master, slave = pty.openpty()
        self.raw = b""
        self._seen = 0
        usual = {name: text for name, text in os.environ.items() if "COLOR" not in name}
        usual |= {"TERM": "xterm-256color", "PROMPT_TOOLKIT_NO_CPR": "1", "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(
            [sys.executable, "-m", "clobber", *arguments],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=usual | environment,
        )
        os.close(slave)

    @property
    def text(self):
        return re.sub(r"\x1b\[[0-9;?]*[A-Za-z]", "", self.raw.decode(errors="ignore"))

    def expect(self, words):
        while (found := self.text.find(words, self._seen)) < 0:
            data = b""
            if select.select([self._master], [], [], PATIENCE_SECONDS)[0]:
                with suppress(OSError):
                    data = os.read(self._master, 65536)
            assert data, f"{words!r} never came:\n{self.text}"
            self.raw += data
        self._seen = found + len(words)

    def type(self, keys):
        os.write(self._master, keys.encode())

    def status(self):
        return self.process.wait(PATIENCE_SECONDS)

    def close(self):
        self.process.kill()
        self.process.wait()
        os.close(self._master)


@pytest.fixture
def start():
    terminals = []

    def open_terminal(*arguments, **environment):
        terminals.append(Terminal(arguments, environment))
        return terminals[-1]

    yield open_terminal
    for terminal in terminals:
        terminal.close()


def saved_moves():
    return list(map(str, saves.load(saves.latest())[0].board.move_stack))


def test_a_bare_command_starts_a_game_with_colour_and_completion(start):
    terminal = start()
    terminal.expect("White ⚪ >")
    assert b"48;5;" in terminal.raw
    terminal.type("a2b3\r")
    terminal.expect("diagonal")
    terminal.expect("White ⚪ >")
    terminal.type("A2b")
    terminal.expect("a2b2")
    terminal.type("\t\r")
    terminal.expect("Black played")
    terminal.expect("White ⚪ >")
    terminal.type("\x03")
    terminal.expect("play --resume")
    assert terminal.status() == 130
    assert saved_moves()[0] == "a2b2"


def test_no_color_and_ctrl_d(start):
    terminal = start("play", "3x2", NO_COLOR="1")
    terminal.expect(" 2  o  x  o")
    terminal.expect("White (o) >")
    terminal.type("\x04")
    terminal.expect("play --resume")
    assert terminal.status() == 0
    assert b"48;5;" not in terminal.raw


def test_ctrl_c_stops_a_long_think(start):
    terminal = start("play", "10x10", "--black", "8", "--time", "600", "--threads", "1")
    terminal.expect("White ⚪ >")
    terminal.type("a2a1\r")
    terminal.expect("Thinking")
    terminal.process.send_signal(signal.SIGINT)
    terminal.expect("play --resume")
    assert terminal.status() == 130
    assert saved_moves() == ["a2a1"]


def test_a_dumb_terminal_plays_to_the_end_and_a_slip_is_no_failure(start):
    terminal = start("play", "ox", TERM="dumb")
    terminal.type("oops\na1b1\n")
    terminal.expect("Well played!")
    assert terminal.status() == 0
    assert b"\x1b" not in terminal.raw
