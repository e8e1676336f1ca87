"""The games of a match, on workers."""

from contextlib import ExitStack
from functools import partial

from clobber._errors import ClobberError
from clobber.arena.referee import Played
from clobber.arena.runner import Tables
from clobber.arena.schedule import Fixture, Match
from clobber.cluster.connection import Cluster
from clobber.locale import _

_TRYING_OUT = -1


class ClusterVenue:
    """A game for each thread of each worker. It starts its own engines, so none outlives it."""

    def __init__(self, cluster: Cluster[int], match: Match) -> None:
        self._cluster, self._match = cluster, match
        cluster.start(_TRYING_OUT, partial(_identities, match))
        while not (found := cluster.collect()):
            pass
        self.identities: list[str] = found[0][1]

    def room(self) -> int:
        return sum(self._cluster.workers().values())

    def start(self, fixture: Fixture) -> None:
        self._cluster.start(fixture.number, partial(_play, self._match, fixture, self.identities))

    def collect(self) -> list[Played]:
        return [game for _number, game in self._cluster.collect()]


def _identities(match: Match) -> list[str]:
    with ExitStack() as stack:
        return Tables(match, 1, stack).identities


def _play(match: Match, fixture: Fixture, identities: list[str]) -> Played:
    with ExitStack() as stack:
        tables = Tables(match, 1, stack)
        if tables.identities != identities:
            raise ClobberError(
                _("the workers have different engines: {some} and {others}").format(
                    some=identities, others=tables.identities
                )
            )
        return tables.play(fixture)
