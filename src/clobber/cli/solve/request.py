"""The options of `clobber solve`. A field added here is all that a new option needs."""

from typing import Annotated, Any, NamedTuple

from clobber import solver
from clobber._errors import ClobberError
from clobber._native import Progress
from clobber.cli.shared import streams
from clobber.cli.shared.options import (
    ClusterOption,
    CsvOption,
    FileOption,
    FormatOption,
    ForOption,
    GameOption,
    JsonOption,
    KeepColumnsOption,
    LatexOption,
    MemoryOption,
    Option,
    PositionArgument,
    SizeOption,
    ThreadsOption,
    TimeOption,
    ToMoveOption,
)
from clobber.locale import _
from clobber.notation.sums import position_or_sum
from clobber.rules import WHITE, Color, Position
from clobber.solver import RootSolution
from clobber.solver.null_window import NullWindowSolver


class Request(NamedTuple):
    """A command line."""

    position: PositionArgument = None
    both: Annotated[bool, Option("--both", help="Solve it with each player moving first.")] = False
    all_moves: Annotated[
        bool, Option("--all-moves", help="Give a verdict for each legal move.")
    ] = False
    margin: Annotated[
        bool, Option("--margin", help="In Cannibal Clobber, find the winner's margin too.")
    ] = False
    # Nothing is stored between solves, so every solve is fresh.
    fresh: Annotated[bool, Option("--fresh", help="Use no stored result and no opening book.")] = (
        False
    )
    proof: Annotated[
        str | None,
        Option(metavar="FILE", help="Write a proof that clobber verify can check."),
    ] = None
    checkpoint: Annotated[
        str | None,
        Option(metavar="DIR", help="Keep what is proved here; run again, it goes on."),
    ] = None
    cluster: ClusterOption = None
    job_nodes: Annotated[
        int | None,
        Option(metavar="N", help="The most nodes in one job of a long solve."),
    ] = None
    recheck: Annotated[
        bool,
        Option("--recheck", help="Confirm a result with another move order and smaller islands."),
    ] = False
    game: GameOption = None
    to_move: ToMoveOption = None
    format: FormatOption = None
    size: SizeOption = None
    threads: ThreadsOption = None
    time: TimeOption = None
    memory: MemoryOption = None
    file: FileOption = None
    ranges: ForOption = None
    as_json: JsonOption = False
    csv: CsvOption = False
    latex: LatexOption = False
    keep_columns: KeepColumnsOption = False

    @property
    def notation(self) -> dict[str, Any]:
        """How positions are read."""
        return {name: getattr(self, name) for name in ("game", "to_move", "format", "size")}

    @property
    def limits(self) -> dict[str, Any]:
        """What each position may take."""
        return {"time": self.time, "memory": self.memory, "threads": self.threads}

    @property
    def is_long(self) -> bool:
        """Whether the work is split into jobs."""
        return self.recheck or self.checkpoint is not None or self.cluster is not None

    @property
    def long_options(self) -> dict[str, bool]:
        """Whether each of the options is given that make a proof or a long solve."""
        named = {"--proof": self.proof, "--checkpoint": self.checkpoint, "--cluster": self.cluster}
        given = {option: name is not None for option, name in named.items()}
        return given | {"--recheck": self.recheck}

    def start(self) -> Position:
        """The one position, for a way of solving that takes no sum."""
        start = position_or_sum(streams.text_of(self.position or ""), self.notation)
        if isinstance(start, Position):
            return start
        from clobber.solver.sums import SumSolver

        # Text that is mistyped gets its own error.
        SumSolver(**self.limits).read(start, **self.notation)
        option = next(filter(self.long_options.get, self.long_options))
        raise ClobberError(_("{option} is for one board, not a sum").format(option=option))

    def movers(self, start: Position) -> tuple[Color, ...]:
        """Who is to move first, in turn. They share the time, so the order matters."""
        first = self.to_move or WHITE
        return (first, first.opponent) if self.both else (start.turn,)

    def solutions(
        self, start: Position, progress: Progress | None, scheduler: NullWindowSolver | None = None
    ) -> dict[Color, RootSolution]:
        """Solve the position for each mover."""
        # A file may mix games, and only some have a margin.
        margin = self.margin and (self.file is None or start.rules.has_margin)
        options: dict[str, Any] = {"margin": margin, "progress": progress, "solver": scheduler}
        options |= self.limits
        if self.all_moves:
            return solver.solve_moves_for(start, self.movers(start), **options)
        solutions = solver.solve_for(start, self.movers(start), **options)
        return {mover: RootSolution(solution, None) for mover, solution in solutions.items()}
