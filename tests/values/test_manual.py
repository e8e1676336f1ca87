"""The examples in docs/values.md are true."""

import doctest
import re
import shlex
from pathlib import Path

MANUAL = Path(__file__).resolve().parents[2] / "docs" / "values.md"


def test_the_python_examples():
    failed, attempted = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, attempted > 0) == (0, True)


def test_the_commands(cli):
    examples = re.findall(
        r"```console\n\$ clobber (.*?)\n(.*?)```", MANUAL.read_text("utf-8"), re.S
    )
    assert examples
    for command, output in examples:
        assert cli(*shlex.split(command)).out == output
