"""The engine as its users hold it."""

import os
import random
import threading
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Any

from clobber import weights
from clobber._board import Board, as_position
from clobber._errors import ClobberError, IllegalMoveError
from clobber._limits import (
    check_nodes,
    check_seconds,
    check_whole,
    memory_bytes,
    plain_number,
    thread_count,
)
from clobber._native import budget
from clobber._pickling import exported_by
from clobber.engine import levels, stored_results
from clobber.engine.analysis import Analysis, proved
from clobber.engine.search import Limits, Search, is_provable
from clobber.engine.tables import SearchTables
from clobber.locale import _
from clobber.notation import read_move
from clobber.rules import MAX_MOVES, Color, Game, Move, Position, require_engine

_DEFAULT_SECONDS = 1.0
_SECONDS_FOR_A_PROOF = 2.0
_DEFAULT_MEMORY = 256 * 2**20


@exported_by("clobber")
class Engine:
    """A player of Clobber, Cannibal Clobber and San Jego, on any board.

    >>> Engine(level=3, seed=1).play("xo")
    Move.from_uci('b1a1')

    With a seed, levels 1 to 7 always answer a position the same way. Level 8 is full strength. It
    keeps its tables from move to move, and repeats only with one thread and a limit on nodes.
    `network` is the file of an evaluation network, to play with in place of the shipped one.
    """

    def __init__(
        self,
        level: int = levels.MAX_LEVEL,
        *,
        seed: int | None = None,
        threads: int | None = 1,
        memory: int | str | None = None,
        network: str | os.PathLike[str] | None = None,
    ) -> None:
        self._level = check_whole("level", level, 1, levels.MAX_LEVEL)
        self._seed: int | None = plain_number(seed)
        self._threads = thread_count(threads)
        self._memory = memory_bytes(memory, _DEFAULT_MEMORY)
        self._network_file = None if network is None else Path(network).absolute()
        self._networks: dict[Game, weights.Network] = {}
        if self._network_file:
            # The game is not known yet, but any other fault of the file is best told now.
            weights.load(self._network_file)
        self._lock = threading.RLock()
        self._tables: SearchTables | None = None
        self._cleared = False

    def __repr__(self) -> str:
        return f"Engine(level={self._level}, seed={self._seed!r})"

    def __getstate__(self) -> dict[str, Any]:
        """A copy has the settings, and tables of its own."""
        limits = {"threads": self._threads, "memory": self._memory}
        return {"level": self._level, "seed": self._seed, "network": self._network_file, **limits}

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Engine.__init__(self, **settings)

    def clear(self) -> None:
        """Forget earlier searches, as before a new game."""
        with self._lock:
            self._cleared = True
            if self._tables:
                self._tables.forget_searches()

    def play(
        self,
        board: Board | Position | str,
        *,
        game: Game | str | None = None,
        to_move: Color | str | None = None,
        format: str | None = None,
        size: str | None = None,
        time: float | None = None,
        nodes: int | None = None,
        stop: threading.Event | None = None,
    ) -> Move:
        """The move that this level makes. With no limit, level 8 thinks for a second or two."""
        position = as_position(board, game, to_move, format, size)
        require_engine(position.game, "Engine.play")
        if position.is_over():
            raise IllegalMoveError(_("the game is over"))
        if self._level < levels.MAX_LEVEL:
            seed = None if self._seed is None else f"{self._seed} {position.turn} {position.cells}"
            style, rng = levels.style_for(self._level, position), random.Random(seed)
            return levels.choose(
                position,
                style,
                rng,
                network=self._network(position.game, for_levels=True),
                time=time,
                nodes=check_nodes(nodes),
                stop=stop,
            )
        if time is None and nodes is None:
            # A proof ends the search at once, so one that is near is worth the wait.
            time = (
                _SECONDS_FOR_A_PROOF
                if is_provable(position, _SECONDS_FOR_A_PROOF)
                else _DEFAULT_SECONDS
            )
        return self._search(position, time=time, nodes=nodes, stop=stop).line[0]

    def analyse(
        self,
        board: Board | Position | str,
        *,
        game: Game | str | None = None,
        to_move: Color | str | None = None,
        format: str | None = None,
        size: str | None = None,
        time: float | None = None,
        nodes: int | None = None,
        depth: int | None = None,
        lines: int = 1,
        moves: Iterable[Move | str] | None = None,
        stop: threading.Event | None = None,
        report: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        """Search at full strength until a limit, `stop` or a proof; with none given, for a second.

        `lines` asks for the best few moves, and `moves` allows only those. `report` is called
        after each depth. What the atlas or the opening book has is proved at once.
        """
        position = as_position(board, game, to_move, format, size)
        require_engine(position.game, "analyse")
        correct = partial(stored_results.corrected, position, of_all_moves=moves is None)
        found = self._search(
            position,
            time=time,
            nodes=nodes,
            depth=depth,
            lines=lines,
            moves=moves,
            stop=stop,
            report=(lambda each: report(correct(each))) if report else None,
        )
        return correct(found)

    def _search(
        self,
        position: Position,
        *,
        time: float | None,
        nodes: int | None,
        depth: int | None = None,
        lines: int = 1,
        moves: Iterable[Move | str] | None = None,
        stop: threading.Event | None,
        report: Callable[[Analysis], None] | None = None,
    ) -> Analysis:
        """What level 8 plays by. Of the stored results it knows only the book's winning moves."""
        if time is None and nodes is None and depth is None and stop is None:
            time = _DEFAULT_SECONDS
        if depth is not None:
            depth = check_whole("depth", depth, 1, 1000)
        limits = Limits(check_seconds(time), check_nodes(nodes), depth, stop)
        lines = check_whole("lines", lines, 1, MAX_MOVES)
        allowed = None if moves is None else _legal(position, moves)
        with self._lock:
            tables = self._tables_for(position.game, limits)
            if position.is_over():
                final = next(tables.solver.narrow(position, 1, budget()))
                return proved(final.sign or 0, ())
            search = Search(
                position,
                limits,
                lines=lines,
                moves=allowed,
                threads=self._threads,
                tables=tables,
            )
            for _pause in search.deepen():
                if report:
                    report(search.analysis())
            return search.analysis()

    def _tables_for(self, game: Game, limits: Limits) -> SearchTables:
        # Values from earlier games save time, but they change the count of nodes.
        must_repeat = self._cleared and limits.time is None
        tables, self._cleared = self._tables, False
        if tables is None or tables.game is not game or tables.is_full or must_repeat:
            tables = self._tables = None  # so that both never take memory at once
            tables = self._tables = SearchTables(game, self._memory, network=self._network(game))
        return tables

    def _network(self, game: Game, *, for_levels: bool = False) -> weights.Network:
        if self._network_file is None:
            return weights.evaluation_network(game, for_levels=for_levels)
        if game not in self._networks:
            self._networks[game] = weights.evaluation_network(game, self._network_file)
        return self._networks[game]


def analyse(
    board: Board | Position | str,
    *,
    game: Game | str | None = None,
    to_move: Color | str | None = None,
    format: str | None = None,
    size: str | None = None,
    time: float | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    lines: int = 1,
    threads: int | None = None,
    memory: int | str | None = None,
    network: str | os.PathLike[str] | None = None,
    moves: Iterable[Move | str] | None = None,
    stop: threading.Event | None = None,
    report: Callable[[Analysis], None] | None = None,
) -> Analysis:
    """The best move and the mover's chance, after a second unless a limit is given.

    >>> analyse("xoxo").proved
    True

    It uses every core; but with a limit on nodes or depth only one, so that the answer repeats.
    """
    if threads is None and (nodes is not None or depth is not None):
        threads = 1
    engine = Engine(threads=threads, memory=memory, network=network)
    position = as_position(board, game, to_move, format, size)
    return engine.analyse(
        position,
        time=time,
        nodes=nodes,
        depth=depth,
        lines=lines,
        moves=moves,
        stop=stop,
        report=report,
    )


def _legal(position: Position, moves: Iterable[Move | str]) -> list[Move]:
    legal = [move if isinstance(move, Move) else read_move(move, position) for move in moves]
    if not legal:
        raise ClobberError(_("moves must name at least one move"))
    for move in legal:
        position.check(move)
    return legal
