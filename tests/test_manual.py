"""The Python examples in the README and the manual are true."""

import doctest
from pathlib import Path

import pytest

TOP = Path(__file__).parents[1]
PAGES = ["README.md", *(f"docs/{name}.md" for name in ("rules", "formats", "solving", "engine"))]


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_are_true(page):
    results = doctest.testfile(str(TOP / page), False)
    assert results.attempted and not results.failed
