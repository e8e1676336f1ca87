"""The help's examples, and completion."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from clobber.cli import main
from clobber.cli.parser.examples import EXAMPLES

LINES = list(dict.fromkeys(line for examples in EXAMPLES.values() for line in examples))
TOO_LONG_TO_RUN = re.compile("serve|train|bench|match|uci|codingame|--checkpoint|--time 0.5")


def arguments_of(line):
    program, *arguments = shlex.split(line.partition(" >>")[0])
    assert program == "clobber"
    return arguments


@pytest.mark.parametrize("command", ["", *main.COMMANDS])
def test_each_help_ends_with_examples_of_its_command(cli, command):
    page = cli(*command.split(), "--help").out
    lines = page.partition("\nExamples:\n")[2].splitlines()
    assert lines[1::2] == [f"  {line}" for line in EXAMPLES[command or "clobber"]]
    assert all(line.startswith(f"  clobber {command}") for line in lines[1::2])
    assert max(map(len, lines)) <= 80


def test_the_help_is_in_bengali_too(cli):
    page = cli("solve", "--help", "--lang", "bn").out
    assert "  # কে জেতে?\n  clobber solve 4x5\n" in page
    assert not re.search("Usage|Arguments|Options|Examples|Show this", page)


@pytest.mark.parametrize("line", [*filter(TOO_LONG_TO_RUN.search, LINES)])
def test_the_long_examples_parse(line):
    name, *arguments = main.take_language(arguments_of(line))
    context = main.build_command([name]).commands[name].make_context(name, arguments)
    assert context.args == []


def test_the_other_examples_run(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "positions.txt").write_text("3x3\nxox/ox.\n")
    (tmp_path / "games.pgn").write_text('[FEN "xoxx"] 1. b1c1 d1c1')
    for line in LINES:
        if not TOO_LONG_TO_RUN.search(line):
            result = cli(*arguments_of(line))
            assert result.status == 0, (line, result.err)
            assert result.out or (tmp_path / line.split()[-1]).stat().st_size


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("", " ".join(main.COMMANDS)),
        ("s", "serve solve"),
        ("--version --l", "--lang"),
        ("--lang b", "bn"),
        ("--completion z", "zsh"),
        ("solve 4x4 --bo", "--both"),
        ("solve --game san", "sanjego sanjego-enemy"),
        ("value --format f", "fen"),
        ("play --lang bn --white h", "human"),
        ("train nets --network clo", "clobber clobber-guide clobber-engine"),
        # With nothing offered, the shell offers files.
        ("verify pro", ""),
        ("train fol", ""),
        ("match 1 2 --pgn gam", ""),
    ],
)
def test_completion(cli, monkeypatch, typed, offered):
    monkeypatch.setenv("DISPLAY", ":0")
    monkeypatch.setenv("_CLOBBER_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"clobber {typed}")
    monkeypatch.setenv("COMP_CWORD", str(typed.count(" ") + 1))
    result = cli()
    assert (result.status, result.out.split(), result.err) == (0, offered.split(), "")


@pytest.mark.skipif(not shutil.which("bash"), reason="bash is absent")
def test_bash_completes_with_the_printed_script(cli):
    script = f"""{cli("--completion", "bash").out}
        COMP_WORDS=(clobber sol) COMP_CWORD=1
        complete -p clobber
        _clobber_completion "$0"$'\\n-m\\nclobber'
        echo "$COMPREPLY"
    """
    lines = subprocess.check_output(["bash", "-c", script, sys.executable], text=True).splitlines()
    assert lines == ["complete -o default -F _clobber_completion clobber", "solve"]


def test_an_unknown_shell_is_refused_with_the_choices(cli):
    result = cli("--completion", "csh")
    assert (result.status, result.out) == (2, "")
    assert "fish" in result.err
