import io
import signal
import sys
from types import SimpleNamespace

import pytest

from clobber import locale

# A shell has its background jobs, such as CI's lanes, ignore Ctrl-C. Tests send it.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(autouse=True)
def own_home_and_language(monkeypatch, tmp_path_factory):
    """No test touches the user's stored files, or depends on the user's language or display."""
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    monkeypatch.setenv("SSH_CONNECTION", "none")
    monkeypatch.setenv("CLOBBER_HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.setenv("LANGUAGE", "en")
    yield
    locale.set_language(locale.ENGLISH)


@pytest.fixture
def cli(capsys, monkeypatch):
    """`cli("solve", "2x2", stdin="")` runs a command in this process: `.status .out .err`."""
    from clobber.cli.main import run

    def call(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(argument) for argument in arguments])
        out, err = capsys.readouterr()
        return SimpleNamespace(status=status, out=out, err=err)

    return call
