"""Positions that share the fixed hash are still told apart."""

import os

import pytest

from clobber import Board, Game
from clobber._native import budget
from clobber.rules import ENGINE_GAMES
from clobber.solver import Solver

# After r8s8 White has a tower of 61, and the two positions share the fixed hash's 44 bits:
# the stones in the middle were chosen to undo the difference on the first rank, and are too few to
# matter. In WON, Black cannot match that tower. In DRAWN he can, from a1, b1 and c1.
WON = (
    ".................ox60/xo.ox............../.................../xo....xo.......xo../"
    ".................../...ox.xo....ox...../.................../o30o30x................"
)
DRAWN = (
    ".................ox60/xo................./.................../.........xo.xo.ox../"
    ".................../xo.ox..........ox../.................../x30x30xo..............."
)
# The two large islands differ, but have opposite hashes, as an island and its negative have.
FALSE_NEGATIVES = (
    "ox................./.................../xoxo..oooxxoxooxxox/xooo.xxooxoxo.ooxxo/"
    "ooxoxoox.oox.oooo.o/oooooxo.oxxox..o.oo/ooxxxxooxxxxoxoxxoo/xooxxxoxoooxxoooxxo/"
    "xxoxooxooooxxxoxoxx/.................../xxxxooxoxooxoxxooxo/x.ooxxo...ooxx.ox.x/"
    ".oo.x.oxoox.oxx.ox./xxxxxoxx.ooo.xxxxx./xxooooxxooooxoxooxx/oxxoooxoxxxooxxxoox/"
    "oxxoxxoxxxxoooxoxoo"
)


def cancels_them(solver):
    return any(solver.narrow(Board(FALSE_NEGATIVES).position, 1, budget(nodes=50)))


def claims_a_false_win(solver):
    won, drawn = (Board(text, game=Game.SANJEGO).position for text in (WON, DRAWN))
    assert str(next(solver.narrow(won, 1, budget())).move) == "r8s8"
    return any(bounds.sign == 1 for bounds in solver.narrow(drawn, 1, budget(nodes=500)))


@pytest.mark.parametrize("recheck", [False, True])
def test_pairs_that_were_built_to_collide_share_no_result(recheck):
    assert not claims_a_false_win(Solver(Game.SANJEGO, 2**20, recheck=recheck))
    assert not cancels_them(Solver(Game.CLOBBER, 2**22, recheck=recheck))


def test_without_a_secret_the_pairs_do_collide(monkeypatch):
    monkeypatch.setattr(os, "urandom", bytes)
    assert claims_a_false_win(Solver(Game.SANJEGO, 2**20))
    assert cancels_them(Solver(Game.CLOBBER, 2**22))


@pytest.mark.parametrize("game", ENGINE_GAMES)
def test_each_solver_has_its_own_secret_and_the_same_nodes(game, monkeypatch):
    secrets, draw, nodes = [], os.urandom, set()
    monkeypatch.setattr(os, "urandom", lambda size: secrets.append(draw(size)) or secrets[-1])
    for _run in range(3):
        # The table is too small, so the count depends on which entries share a bucket.
        solver, spent = Solver(game, 2**17, small=3), budget()
        next(solver.narrow(Board("4x4", game=game).position, 1, spent))
        nodes.add(spent.nodes)
    assert len(set(secrets)) == 3 and len(nodes) == 1
