"""What `make play` says on a machine that lacks something."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]

pytestmark = pytest.mark.skipif(not shutil.which("make"), reason="make is absent")

TOOLS = "cat cksum dirname find grep make mkdir rm sh sort touch"
OLD = "sys.version_info = (3, 9, 2); sys.version = '3.9.2 (main)'"
NO_VENV = "sys.modules['ensurepip'] = None"
NO_HEADERS = "sysconfig.get_path = lambda name: '/nowhere'"


class Machine:
    """A clone, and a path with the basic tools but no Python and no compiler."""

    def __init__(self, folder):
        self.clone, self._bin = folder / "my clone", folder / "bin"
        shutil.copytree(ROOT / "scripts", self.clone / "scripts")
        for name in ("Makefile", "requirements-dev.txt", "pyproject.toml", "CMakeLists.txt"):
            shutil.copy(ROOT / name, self.clone)
        for empty in (self.clone / "native", self.clone / "src", self._bin):
            empty.mkdir()
        for tool in TOOLS.split():
            (self._bin / tool).symlink_to(shutil.which(tool))

    def add(self, name, script):
        (self._bin / name).write_text(f"#!/bin/sh\n{script}\n")
        (self._bin / name).chmod(0o755)

    def add_python(self, name, defect="pass"):
        self.add(name, f'exec "{sys.executable}" -c "import sys, sysconfig; {defect}; $2"')

    def complaint(self, *arguments):
        result = subprocess.run(
            ["make", "play", *arguments],
            cwd=self.clone,
            env={"PATH": str(self._bin), "HOME": os.environ["CLOBBER_HOME"]},
            capture_output=True,
            text=True,
        )
        assert (result.returncode, result.stdout) == (2, "")
        sentence, _makes_own_line = result.stderr.splitlines()
        return sentence


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_no_python(machine):
    assert "Python 3.11 or newer, but python3 was not found" in machine.complaint()


@pytest.mark.parametrize(
    ("defect", "cause"),
    [
        (OLD, "Python 3.11 or newer, but python3 is 3.9.2"),
        (NO_VENV, "the venv module of python3"),
        (NO_HEADERS, "the C headers of python3"),
        ("pass", "a C++ compiler, and c++ was not found"),
    ],
)
def test_what_is_missing_is_named_before_anything_is_made(machine, defect, cause):
    machine.add_python("python3", defect)
    assert cause in machine.complaint()
    assert not (machine.clone / ".venv").exists()


def test_an_old_compiler(machine):
    machine.add_python("python3")
    machine.add("g++", '[ "$1" = --version ]')
    assert "a compiler for C++20" in machine.complaint()


def test_a_newer_python_is_found_unless_one_is_named(machine):
    machine.add_python("python3", OLD)
    machine.add_python("python3.12")
    assert "compiler" in machine.complaint()
    assert "python3 is 3.9.2" in machine.complaint("PYTHON=python3")


def test_somebodys_own_environment_is_never_removed(machine):
    notes = machine.clone / ".venv" / "notes.txt"
    notes.parent.mkdir()
    notes.touch()
    assert "remove it" in machine.complaint()
    assert notes.exists()
