"""Narrow a position's result by asking the native solver yes-or-no questions."""

from collections.abc import Iterator
from dataclasses import dataclass

from clobber import weights
from clobber._native import core, to_grid, to_move
from clobber.rules import WHITE, Game, Move, Outcome, Position

SMALL_ISLAND = {Game.CLOBBER: 9, Game.CANNIBAL: 6}
"""The most stones of an island that the solver replaces by its value."""


@dataclass(frozen=True)
class Bounds:
    """What is proved of the mover's result with best play.

    A result is San Jego's score; in the other games it is 1 for a win and -1 for a loss, moved
    away from 0 by Cannibal's margin.
    """

    least: int
    most: int
    move: Move | None = None
    """A move that secures `least`."""

    @property
    def exact(self) -> bool:
        """Whether the result itself is known."""
        return self.least == self.most

    @property
    def sign(self) -> int | None:
        """1 for a win, -1 for a loss, 0 for a draw; None while that is open."""
        if self.least > 0 or self.most < 0:
            return 1 if self.least > 0 else -1
        return 0 if self.exact else None


class Prover:
    """A solver for one game that remembers what it has proved. For one thread at a time."""

    def __init__(self, game: Game, memory: int, small: int | None = None) -> None:
        self.game = game
        small = SMALL_ISLAND.get(game, 0) if small is None else small
        self._solver = core.Solver(core.Game[game.name], memory, small)

    def narrow(self, position: Position, threads: int, budget: core.Budget) -> Iterator[Bounds]:
        """Ever tighter bounds, the winner first, until they meet or the budget is spent."""
        if outcome := position.outcome():
            result = _result(outcome, position)
            yield Bounds(result, result)
            return
        try:
            yield from self._narrow(position, threads, budget)
        except core.Stopped:
            return

    def _narrow(self, position: Position, threads: int, budget: core.Budget) -> Iterator[Bounds]:
        grid = to_grid(position)
        # Out of any game's reach, so a move is found for the least result that is.
        far = 1 if self.game is Game.CLOBBER else sum(map(abs, position.cells)) + 1
        bounds = Bounds(-far, far)
        if not self.game.has_towers:
            cells = self._solver.win(grid, weights.guide(self.game), threads, budget)
            bounds = Bounds(1, far, to_move(position, cells)) if cells else Bounds(-far, -1)
            yield bounds
        while not bounds.exact:
            target = _next_target(bounds)
            if cells := self._solver.reach(grid, target, weights.judge(self.game), threads, budget):
                bounds = Bounds(target, bounds.most, to_move(position, cells))
            else:
                bounds = Bounds(bounds.least, target - 1, bounds.move)
            yield bounds


def _next_target(bounds: Bounds) -> int:
    """Most results are small, so go outwards from 0 in doubling steps, and then bisect."""
    middle = (bounds.least + bounds.most + 1) // 2
    if bounds.least > 0:
        return min(middle, 2 * bounds.least)
    if bounds.most < 0:
        return max(middle, 2 * bounds.most + 1)
    return min(1, bounds.most)


def _result(outcome: Outcome, position: Position) -> int:
    if outcome.score is None:
        return -1 - (outcome.margin or 0)
    return outcome.score if position.turn is WHITE else -outcome.score
