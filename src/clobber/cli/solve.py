"""`clobber solve`: prove who wins."""

import json
from collections.abc import Iterator
from typing import Annotated

import typer

from clobber import solver
from clobber._limits import check_limits
from clobber.cli.batch import run_batch
from clobber.cli.options import (
    FileOption,
    FormatOption,
    GameOption,
    JsonOption,
    MemoryOption,
    PositionArgument,
    SizeOption,
    ThreadsOption,
    TimeOption,
    ToMoveOption,
)
from clobber.cli.positions import check_one_source
from clobber.cli.progress import progress_line
from clobber.locale import _, ngettext
from clobber.notation import read_position
from clobber.rules import BLACK, WHITE, Color, Game, Position
from clobber.solver import Solution, Winner

# For each player who moves first.
Solutions = dict[Color, Solution]


def solve(
    position: PositionArgument = None,
    both: Annotated[
        bool, typer.Option("--both", help="Solve it with each player moving first.")
    ] = False,
    margin: Annotated[
        bool, typer.Option("--margin", help="In Cannibal Clobber, find the winner's margin too.")
    ] = False,
    fresh: Annotated[
        bool, typer.Option("--fresh", help="Use no stored result and no opening book.")
    ] = False,
    game: GameOption = None,
    to_move: ToMoveOption = None,
    format: FormatOption = None,
    size: SizeOption = None,
    threads: ThreadsOption = None,
    time: TimeOption = None,
    memory: MemoryOption = None,
    file: FileOption = None,
    as_json: JsonOption = False,
) -> int:
    """Prove who wins with best play. At a limit, the answer is "unknown"."""
    del fresh  # Nothing is stored between solves, so every solve is fresh.
    check_one_source(position, file)
    check_limits(time, memory, threads)

    def run(start: Position) -> Solutions:
        # A file may mix games, and only some have a margin.
        wants_margin = margin and (file is None or start.game is Game.CANNIBAL)
        with progress_line(_("solving")) as progress:
            return solver.solve_for(
                start,
                (WHITE, BLACK) if both else (start.turn,),
                margin=wants_margin,
                time=time,
                memory=memory,
                threads=threads,
                progress=progress,
            )

    if file is not None:
        return run_batch(
            file,
            lambda start: _as_json(start.game, run(start), margin),
            game=game,
            to_move=to_move,
            format=format,
            size=size,
        )
    start = read_position(position or "", game=game, to_move=to_move, format=format, size=size)
    solutions = run(start)
    if as_json:
        print(json.dumps(_as_json(start.game, solutions, margin)))
    else:
        print(*_in_words(start.game, solutions, margin), sep="\n")
    return 0


def _as_json(game: Game, solutions: Solutions, margin: bool) -> dict[str, object]:
    def verdict(solution: Solution) -> dict[str, object]:
        keys: dict[str, object] = {
            "winner": solution.winner,
            "move": None if solution.move is None else str(solution.move),
        }
        if game.has_towers:
            keys["score"] = solution.score
        if margin and game is Game.CANNIBAL:
            keys["margin"] = solution.margin
        return keys

    answer: dict[str, object]
    if len(solutions) == 1:
        answer = verdict(*solutions.values())
    else:
        if game.has_towers:
            answer = {f"{first}_first_score": each.score for first, each in solutions.items()}
        else:
            answer = {"outcome": solver.outcome_class(solutions[WHITE], solutions[BLACK])}
        answer |= {f"{first}_first": verdict(each) for first, each in solutions.items()}
    nodes, seconds = _cost(solutions)
    return answer | {"nodes": nodes, "seconds": round(seconds, 6)}


def _in_words(game: Game, solutions: Solutions, margin: bool) -> Iterator[str]:
    for first, solution in solutions.items():
        mover = _("White to move:") if first is WHITE else _("Black to move:")
        yield " ".join((mover, *_verdict_in_words(game, solution, margin)))
    if len(solutions) > 1 and not game.has_towers:
        outcome = solver.outcome_class(solutions[WHITE], solutions[BLACK])
        meanings = {
            "L": _("Outcome L: Black wins whoever starts."),
            "R": _("Outcome R: White wins whoever starts."),
            "N": _("Outcome N: the player to move wins."),
            "P": _("Outcome P: the player to move loses."),
        }
        yield meanings.get(outcome, _("Outcome unknown."))
    nodes, seconds = _cost(solutions)
    yield _("{nodes} nodes in {seconds} s").format(nodes=f"{nodes:,}", seconds=f"{seconds:.2f}")


def _verdict_in_words(game: Game, solution: Solution, margin: bool) -> Iterator[str]:
    if solution.winner is Winner.UNKNOWN:
        yield _("unknown; the time ran out before a proof was found.")
        return
    yield {
        Winner.WHITE: _("White wins (proved)."),
        Winner.BLACK: _("Black wins (proved)."),
        Winner.DRAW: _("a draw (proved)."),
    }[solution.winner]
    if solution.score is not None:
        yield _("The score for White is {score}.").format(
            score=f"{solution.score:+}".replace("+0", "0")
        )
    elif solution.margin is not None:
        yield ngettext(
            "The margin is {count} move.", "The margin is {count} moves.", solution.margin
        ).format(count=solution.margin)
    elif margin or game.has_towers:
        yield _("By how much is unknown: the time ran out.")
    if solution.move is not None:
        yield _("Play {move}.").format(move=solution.move)


def _cost(solutions: Solutions) -> tuple[int, float]:
    return sum(s.nodes for s in solutions.values()), sum(s.seconds for s in solutions.values())
