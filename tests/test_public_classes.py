"""What the public names show of themselves: their examples, and their place."""

import doctest
import importlib
import pickle

import pytest

import clobber


def test_the_examples_in_docstrings_are_true():
    names = {name: getattr(clobber, name) for name in clobber.__all__}
    finder, runner = doctest.DocTestFinder(), doctest.DocTestRunner()
    for name, public in names.items():
        for examples in finder.find(public, name, module=False, globs=names):
            runner.run(examples)
    assert runner.tries and not runner.failures


@pytest.mark.parametrize("place", ["clobber", "clobber.pgn", "clobber.rl"])
def test_no_pickle_names_a_private_module(place):
    module = pytest.importorskip(place) if place == "clobber.rl" else importlib.import_module(place)
    publics = [getattr(module, name) for name in module.__all__]
    classes = [public for public in publics if isinstance(public, type)]
    assert {each.__module__ for each in classes} == {place}
    assert pickle.loads(pickle.dumps(classes)) == classes
