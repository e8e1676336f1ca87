import doctest
from pathlib import Path

import pytest


@pytest.mark.parametrize("page", ["rules.md", "formats.md"])
def test_the_examples_in_the_manual_are_true(page):
    results = doctest.testfile(str(Path(__file__).parents[2] / "docs" / page), False)
    assert results.attempted and not results.failed
