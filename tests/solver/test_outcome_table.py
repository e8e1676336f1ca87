"""The stored tables of outcomes."""

import pytest

import clobber
from clobber._native import budget, core
from clobber.solver import Solver, island_table, outcome_table, solver
from clobber.solver.outcome_table import Tier


@pytest.fixture(autouse=True)
def small_tables_for_small_boards(monkeypatch):
    monkeypatch.setattr(island_table, "STONES", 6)
    monkeypatch.setitem(solver.SMALL_ISLAND, clobber.Game.CLOBBER, 6)
    monkeypatch.setattr(solver, "_STONES_FOR_THE_TABLE", 12)
    monkeypatch.setattr(solver, "_NODES_WITHOUT_THE_TABLE", 100)
    tiers = Tier(7, 2**20, 10, 1000, 2**20, 30), Tier(8, 2**20, 20, 2000, 2**28, 60)
    monkeypatch.setattr(outcome_table, "TIERS", tiers)


def solve(size="6x3", **limits):
    outcome_table._loaded.clear()
    return clobber.solve(size, threads=1, **{"memory": "2G"} | limits)


def built():
    return [stones for stones in (7, 8) if outcome_table._file(stones).exists()]


def test_a_hard_solve_builds_them_and_the_next_needs_fewer_nodes():
    first, second = solve(), solve()
    assert first.winner == second.winner == "black" and built() == [7, 8]
    assert second.nodes < first.nodes - 500


@pytest.mark.parametrize(
    ("size", "limits", "expected"),
    [
        ("7x2", {}, []),
        ("6x3", {"time": 25}, []),
        ("6x3", {"time": 45}, [7]),
        ("6x3", {"memory": "256M"}, [7]),
    ],
)
def test_none_is_built_without_the_need_the_time_or_the_memory(size, limits, expected):
    assert solve(size, **limits).winner != "unknown"
    assert built() == expected


@pytest.mark.parametrize("place", [0, 8, 12, 16, 20, 5000, -1])
def test_a_damaged_table_is_built_again(place):
    solve()
    file = outcome_table._file(7)
    damaged = bytearray(whole := file.read_bytes())
    damaged[place] ^= 1
    for data in (damaged, whole[: abs(place)]):
        file.write_bytes(data)
        assert solve().winner == "black"
        assert file.read_bytes() == whole


def test_a_limit_of_nodes_holds_across_the_tables():
    spent = budget(nodes=1500)
    assert not list(
        Solver(clobber.Game.CLOBBER, 2**30).narrow(clobber.Board("6x3").position, 1, spent)
    )
    assert 1500 <= spent.nodes < 1510


def test_the_build_can_be_stopped():
    with pytest.raises(core.Stopped):
        core.build_outcome_table(14, budget(seconds=0.02))
