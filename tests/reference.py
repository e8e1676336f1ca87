"""Answers from other programs, read where they lie beside the checkout."""

import json
from pathlib import Path

import pytest

_FOLDER = Path(__file__).resolve().parents[2] / "shared" / "reference"


def path(name):
    if not _FOLDER.is_dir():
        pytest.skip("../shared/reference is absent")
    return _FOLDER / name


def rows(name):
    return [json.loads(line) for line in path(name).read_text().splitlines()]
