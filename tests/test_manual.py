"""The Python examples in the README and the manual are true."""

import doctest
from pathlib import Path

import pytest

TOP = Path(__file__).parents[1]
PAGES = ["README.md", *(f"docs/{name}.md" for name in ("rules", "formats", "solving", "engine"))]
PAGES += ["docs/drawing.md", "docs/rl.md"]


@pytest.mark.parametrize("page", PAGES)
def test_the_examples_are_true(page):
    if page == "docs/rl.md":
        pytest.importorskip("pettingzoo")
    results = doctest.testfile(str(TOP / page), False)
    assert results.attempted and not results.failed
