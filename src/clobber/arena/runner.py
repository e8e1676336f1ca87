"""Run a match: games side by side, each stored as it ends."""

import queue
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from pathlib import Path

from clobber._errors import ClobberError
from clobber._limits import MAX_THREADS, check_whole
from clobber.arena.checkpoint import Checkpoint
from clobber.arena.faults import ForfeitError
from clobber.arena.movers import Mover, RandomMover
from clobber.arena.pgn_file import PgnFile
from clobber.arena.players import RANDOM
from clobber.arena.referee import Played, play_game
from clobber.arena.schedule import Fixture, Match
from clobber.arena.standings import Standings
from clobber.arena.uci_mover import UciMover
from clobber.locale import _


def run_match(
    match: Match,
    *,
    concurrency: int = 1,
    checkpoint: Path | None = None,
    pgn: Path | None = None,
    report: Callable[[Standings, Played], None] | None = None,
) -> Standings:
    """Play the games that the checkpoint lacks. However this ends, no engine is left running."""
    check_whole("concurrency", concurrency, 1, MAX_THREADS)
    standings = Standings(match)
    with ExitStack() as stack:
        # Entered first, so left last: closing the engines is what ends the games in progress.
        pool = stack.enter_context(ThreadPoolExecutor(concurrency))
        tables = _Tables(match, concurrency, stack)
        stores: list[Checkpoint | PgnFile] = []
        if checkpoint:
            saved = stack.enter_context(closing(Checkpoint(checkpoint, match, tables.identities)))
            stores.append(saved)
            for game in saved.games:
                standings.add(game)
        if pgn:
            earlier = standings.games.values()
            stores.append(stack.enter_context(closing(PgnFile(pgn, match, earlier))))

        waiting = (fixture for fixture in match.fixtures() if fixture.number not in standings.games)
        running: set[Future[Played]] = set()
        while True:
            while len(running) < concurrency and not standings.verdict:
                if (fixture := next(waiting, None)) is None:
                    break
                running.add(pool.submit(tables.play, fixture))
            if not running:
                return standings
            ended, running = wait(running, return_when=FIRST_COMPLETED)
            for game in (future.result() for future in ended):
                for store in stores:
                    store.add(game)
                standings.add(game)
                if report:
                    report(standings, game)


class _Tables:
    """A table for each game that runs at once, with its own copy of every player."""

    def __init__(self, match: Match, count: int, stack: ExitStack) -> None:
        self._match = match
        self._free: queue.LifoQueue[list[Mover]] = queue.LifoQueue()
        for _table in range(count):
            movers: list[Mover] = [
                RandomMover() if player.engine == RANDOM else UciMover(player)
                for player in match.players
            ]
            for mover in movers:
                stack.callback(mover.close)
            self._free.put(movers)
        self.identities = [self._try_out(place, mover) for place, mover in enumerate(movers)]

    def play(self, fixture: Fixture) -> Played:
        movers = self._free.get()
        try:
            return play_game(self._match, fixture, movers[fixture.white], movers[fixture.black])
        finally:
            self._free.put(movers)

    def _try_out(self, place: int, mover: Mover) -> str:
        """An engine that cannot even start is a mistake in the command, not a loser of games."""
        if not isinstance(mover, UciMover):
            return RANDOM
        try:
            mover.start(self._match.start)
        except (ClobberError, ForfeitError) as error:
            raise ClobberError(
                _("player {player}: {reason}").format(
                    player=repr(self._match.players[place].name), reason=error
                )
            ) from None
        return mover.identity
