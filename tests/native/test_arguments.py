"""No argument can crash the core. For a longer run: `python FILE SECONDS [SEED]`."""

import functools
import gc
import math
import random
import re
import struct
import subprocess
import sys
import threading
import time
from collections import defaultdict, deque
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from clobber import Board, Game, weights
from clobber._native import _checker, budget, core, to_grid
from clobber.notation import read_position
from clobber.rules import ENGINE_GAMES

REFUSALS = (
    *(TypeError, ValueError, IndexError, OverflowError, MemoryError, RuntimeError),
    *(core.Stopped, core.FormTooLarge, _checker.Malformed, ZeroDivisionError),
)
WHOLE = [-(2**63), -(2**31), -1001, -1, 0, 1, 2, 3, 5, 12, 13, 33, 257, 1001]
WHOLE += [2**31 - 1, 2**32 - 1, 2**40, 2**63, 2**64 - 1, 2**64]
ODD = [None, math.nan, math.inf, -1e300, 0.5, "x", b"", b"\xff" * 99, [], [None], [[]], object()]
BOARDS = ["xo", "3x2", "4x3", "xxo/oxo/.xo", ".", "xx", "x.o.xo", "9x9", "19x19", "250x1", "1x250"]
SQUARE = [1, -1, -1, 1]
SHAPE = core.Architecture(core.NetworkKind.EVALUATION, core.FeatureSet.PATTERNS_AND_VALUES, 32)
OUTCOMES = core.build_outcome_table(4, budget()).part(0, 2**20)
JUNK = random.Random(0).randbytes(core.MessageNetwork.BYTES)
# Any name, one bound and no replies; and a block that holds for a position with no moves.
BLOCKS = [b"\7\0\5\0\2\2\1\x60\1\0\1\0", b"\4\0\2\0\0\1\0\1\0"]


def grid(text, game=Game.CLOBBER):
    return to_grid(Board(text, game=game).position)


def polled(poll, nodes=None, seconds=None):
    """A budget that calls `poll` at its first look."""
    allowed = core.Budget(seconds, nodes, poll)
    allowed.rewind(0)
    return allowed


def bindings():
    """Each overload: its name, its class, what to call, and its parameters after `self`."""
    for module in (core, _checker):
        members = [(name, None, each) for name, each in vars(module).items()]
        members += [
            (f"{name}.{key}", owner, member.fget if isinstance(member, property) else member)
            for name, owner in vars(module).items()
            if isinstance(owner, type)
            for key, member in vars(owner).items()
            if not key.isupper()  # a constant
        ]
        for name, owner, function in members:
            for signature, *_rest in getattr(function, "__nb_signature__", ()):
                parameters = re.findall(r"(\w+): ", signature)
                if name.endswith(".__init__"):
                    yield name, None, owner, parameters
                else:
                    yield name, owner if "(self" in signature else None, function, parameters


@functools.cache
def samples(game):
    """By a parameter's name, values that are right for some call."""
    grids = [grid(text, game) for text in BOARDS]
    played = game if game in ENGINE_GAMES else Game.CLOBBER
    evaluation, cost = weights.evaluation_network(played), weights.proof_cost_network(played)
    small = weights.evaluation_network(played, for_levels=True)
    if game not in ENGINE_GAMES:
        grids.append(to_grid(read_position("(xo)^300", game=game)))
    by_names = {
        "game": [core.Game[game.name]],
        "grid": grids,
        "polyomino": [core.Grid(core.Game[game.name], 2, 2, [1] * 4)] * len(grids) + grids,
        "starts": [[grid("2x2", game)], grids[1:2], grids[1:3]],
        "files ranks": [2],
        "cells": [SQUARE, [1, 1, 1, 1], [500, -499, 0, 1]],
        "line moves": [[], [(0, 1)], [(0, 0), (1, 0)]],
        "network": [evaluation, small, cost],
        "cost_network": [cost] * 5 + [small],
        "kind": list(core.NetworkKind),
        "features": list(core.FeatureSet),
        "channels": [0],
        "size": [len(OUTCOMES)],
        "read": [lambda: OUTCOMES],
        "results": [bytes(16), struct.pack("<Q5IQ2Q2I", 5, 0, 0, 1, 0, 0, 1, 7, 7, 1, 3 << 30)],
        "hidden": core.hidden_widths(),
        "architecture": [SHAPE],
        "weights": [bytes(2 * SHAPE.weights), [0.01] * SHAPE.weights, JUNK],
        "parameters": [{}, {"move_cost": 8}, {"leaf_share": 256}],
        "positions": [b"", bytes([1, 255] * 69 + [11, 200, 0, 0, 0, 0])],
        "rankings": [b"", bytes([127, 128] * 69 + [127, 0, 0, 0, 0, 0] + [0] * 1024)],
        "width": [0, 20_000],
        "image": [None, None, core.catalogue_image(4, budget())],
        "memory table_memory tree_memory byte_limit": [2**20, 2**22],
        "small small_stones stones": [0, 4, 5],
        "depth lines threads games_each count nodes seed": [1, 2],
        "boards": [2],
        "board place node root worker first elapsed": [0],
        "last": [4, 8],
        "score target cost": [-2, 0, 1],
        "first_movers": [[0]],
        "symmetries": [[], [[1, 0, 3, 2]]],
        "seconds exploration trace_decay rate ranked_share": [0.5],
        "has_score may_wait may_speculate new_only distinct perturbed has_towers with_neighbours": [
            False,
            False,
            True,
        ],
        "listed_values": [b"\0\0", b"\0\0\1\1\0\0"],
        "block": BLOCKS,
        "blocks": [[], BLOCKS[:1], BLOCKS],
        "list_number skipped": [0, 0, 1],
        "chosen": [None, b"\1", b""],
        "order most_claims claims_per_block": [1, 2],
        "begun_lines": [[], [[0, 0], [1, -1]]],
        "game_name": [game.value],
        "secret": [bytes(range(8)) * (core.SECRET_BYTES // 8)],
        "children": [[], [(1, 0, 0, 0)], [(1, -(2**31), 2**31 - 1, 9), (0, 0, 0, 0)]],
    }
    return {name: each for names, each in by_names.items() for name in names.split()}


ARRAYS = {"actions": (2, "i8"), "rewards": (2, "f4"), "ended": (2, "?"), "turns": (2, "i1")}
ARRAYS |= {"planes": (16, "i2"), "masks": (32, "u1"), "indices": (2, "i8"), "heights": (8, "i2")}
MADE = {"table": core.TranspositionTable, "oracle": core.Oracle}
MADE |= {"values": core.ValueStore, "outcomes": core.OutcomeTable}
MADE |= {"store": core.FormStore, "whole": core.Budget}
MADE |= {"graph": core.GameGraph, "other": core.GameGraph}


class Caller:
    """Calls bindings at random on each other's results, which it drops in no particular order."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.bindings = list(bindings())
        self.game = Game.CLOBBER
        self.made = defaultdict(functools.partial(deque, maxlen=3))
        self.forms = deque([0], maxlen=8)
        self.answered = set()

    def call(self, binding=None):
        name, owner, function, parameters = binding or self.chance.choice(self.bindings)
        arguments = [self.recent(owner)] if owner else []
        arguments += map(self.fitting, parameters)
        for _fault in range(self.chance.choice([0, 0, 1, 1, 2]) if arguments else 0):
            place = self.chance.randrange(len(arguments))
            arguments[place] = self.spoiled(arguments[place])
        try:
            result = function(*arguments)
        except REFUSALS:
            return
        self.answered.add(name)
        if name.startswith("Store.") and type(result) is int:
            self.forms.append(result)
        elif type(result).__module__ in (core.__name__, _checker.__name__):
            self.made[type(result), self.game].append(result)

    def some_game(self):
        return self.game if self.chance.random() < 0.9 else self.chance.choice(list(Game))

    def recent(self, kind):
        return self.chance.choice(list(self.made[kind, self.some_game()]) or [None])

    def fitting(self, name):
        choice = self.chance.choice
        match name:
            case "budget":
                return polled(self.poll, choice([1, 200, 200]), 0.05)
            case "poll":
                return functools.partial(self.poll, stops=True)
            case "g" | "h":
                return choice([0, *self.forms])
            case "lefts" | "rights" | "wanted" | "atomic_weights":
                return [self.fitting("g") for _option in range(choice([0, 1, 1, 2]))]
            case "shards":
                return [self.recent(core.Samples)]
            case "values" | "outcomes" if choice([True, False, False]):
                return None
            case _ if name in MADE:
                return self.recent(MADE[name])
            case _ if name in ARRAYS:
                return np.ones(*ARRAYS[name])
        return choice(samples(self.some_game())[name])

    def poll(self, *_used, stops=False):
        habit = self.chance.random()
        if stops or habit < 0.05:
            raise ZeroDivisionError
        if habit < 0.2:
            self.call()
        return np.ones(2) if habit > 0.95 else None

    def spoiled(self, given):
        choice = self.chance.choice
        if self.chance.random() < 0.2:
            kind = choice([owner for _name, owner, *_rest in self.bindings if owner])
            return choice([choice(ODD), choice(WHOLE), self.recent(kind), kind.__new__(kind)])
        if isinstance(given, np.ndarray):
            askew = np.zeros(given.nbytes + 1, "u1")[1:].view(given.dtype)
            fixed = np.broadcast_to(given[0], given.shape)
            wild = np.full(given.shape, -7).astype(given.dtype)
            return choice([given[1:], given[::-1], given.astype("f8"), askew, fixed, wild])
        if isinstance(given, list | tuple | bytes) and given:
            place = self.chance.randrange(len(given))
            item = [choice(WHOLE) % 256 if isinstance(given, bytes) else self.spoiled(given[place])]
            changed = given[:place] + type(given)(item) + given[place + 1 :]
            return choice([changed, changed, given[:place], given * 2])
        return choice(WHOLE if isinstance(given, int) else WHOLE + ODD)

    def run(self, rounds):
        for _round in range(rounds):
            self.game = self.chance.choice([Game.CLOBBER, Game.CANNIBAL, *Game])
            for binding in self.bindings:
                self.call(binding)


@pytest.mark.filterwarnings("ignore:nanobind")
def test_every_binding_answers_or_refuses_whatever_it_is_given():
    caller = Caller(1)
    names = {name for name, *_rest in caller.bindings}
    caller.run(40)
    # Polls come by the clock, so runs differ. Some calls need luck to get objects that fit.
    for _round in range(1000):
        if caller.answered != names:
            caller.run(1)
    assert caller.answered == names
    assert {"Solver.attempt", "Checker.check", "FormStore.negative", "divide"} <= caller.answered


@pytest.mark.filterwarnings("ignore:nanobind")
def test_two_callers_at_once_may_share_every_object():
    caller = Caller(2)
    with ThreadPoolExecutor() as pool:
        list(pool.map(caller.run, [10, 10]))
    assert len(caller.answered) > len(caller.bindings) // 2


def test_a_store_refuses_a_form_that_it_has_not_given_out():
    store = core.FormStore(2**20)
    form = store.position(grid("xxo"), 1, budget())
    assert store.birthday(store.negative(form)) == 2
    for call in (
        lambda: core.FormStore(2**20).birthday(form),
        lambda: store.sum(form + 4, form, budget()),
        lambda: store.make([0], [2**32 - 1], budget()),
    ):
        with pytest.raises(ValueError, match="form"):
            call()


def test_a_search_refuses_the_network_or_the_values_of_another_job():
    evaluation, cost = (
        weights.evaluation_network(Game.CLOBBER),
        weights.proof_cost_network(Game.CLOBBER),
    )
    for network, game, cause in [
        (cost, "CLOBBER", "kind"),
        (weights.evaluation_network(Game.SANJEGO), "CLOBBER", "features"),
        (evaluation, "CANNIBAL", "game"),
    ]:
        values = core.ValueStore(core.Game[game], 2**20, 4)
        with pytest.raises(ValueError, match=cause):
            core.search(grid("3x3"), network, values, core.TranspositionTable(0), None, budget())


def test_a_search_outlives_its_parts_and_refuses_to_be_entered_twice():
    network = core.Network(SHAPE, bytes(2 * SHAPE.weights))
    values = core.ValueStore(core.Game.CLOBBER, 0, 4)
    search = core.search(grid("4x4"), network, values, core.TranspositionTable(0), None, budget())
    del network, values
    gc.collect()
    with pytest.raises(RuntimeError, match="in use"):
        search.deepen(3, 1, 1, polled(lambda *_used: search.best(1)))
    assert search.deepen(3, 1, 1, budget())


def test_a_checker_that_has_failed_serves_no_more():
    checker = _checker.Checker("clobber", False, 0, 2**20, lambda: None)
    values = checker.list_values(b"\0\0")
    with pytest.raises(ValueError, match="stones"):
        checker.shows(1, [2**31 - 1], 1)
    assert checker.check(BLOCKS[1], values) is None
    with pytest.raises(_checker.Malformed):
        checker.trust(b"\1", values, None, 0)
    with pytest.raises(RuntimeError, match="failed"):
        checker.shows(2, SQUARE, 1)


def test_a_callback_that_starts_jobs_without_end_does_not_overflow_the_stack():
    solver, wide = (
        core.Solver(core.Game.CANNIBAL, 0, 0, None, bytes(core.SECRET_BYTES)),
        grid("19x19", Game.CANNIBAL),
    )

    def again(*_used):
        solver.reach(
            wide, 1, weights.proof_cost_network(Game.CANNIBAL, margin=True), 1, polled(again)
        )

    with pytest.raises(RecursionError, match="jobs within jobs"):
        again()


def test_a_job_on_a_daemon_lets_the_process_end_quietly():
    program = """if True:
        import clobber, threading
        working = threading.Event()
        limits = {"threads": 2, "memory": "8M", "progress": lambda *used: working.set()}
        threading.Thread(target=clobber.solve, args=["8x8"], kwargs=limits, daemon=True).start()
        working.wait()
    """
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, check=False)
    assert (result.returncode, result.stderr) == (0, b"")


if __name__ == "__main__":
    import warnings

    warnings.filterwarnings("ignore", "nanobind")
    fuzzer, end, done = Caller(" ".join(sys.argv[2:])), time.monotonic() + float(sys.argv[1]), 0
    while time.monotonic() < end:
        (other := threading.Thread(target=fuzzer.run, args=[1])).start()
        fuzzer.run(1)
        other.join()
        done += 2 * len(fuzzer.bindings)
    print(f"{done} calls of {len(fuzzer.bindings)} bindings; {len(fuzzer.answered)} answered")
