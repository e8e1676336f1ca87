"""`clobber verify`: check a proof."""

import json
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import TYPE_CHECKING, Annotated

from clobber._errors import ClobberError
from clobber._limits import check_limits
from clobber.cli.shared.options import (
    Argument,
    FormatOption,
    GameOption,
    JsonOption,
    MemoryOption,
    Option,
    SizeOption,
    ThreadsOption,
    TimeOption,
    ToMoveOption,
)
from clobber.cli.shared.progress import progress_line
from clobber.cli.shared.streams import STANDARD_INPUT, copy_input, printable, text_of
from clobber.cli.solve import solve_report
from clobber.locale import _
from clobber.notation import read_position, write_position
from clobber.rules import require_engine
from clobber.solver import Solution, Winner
from clobber.storage.files import expand

if TYPE_CHECKING:
    from clobber.proofs import Proof


def verify(
    file: Annotated[
        str,
        Argument(metavar="FILE", help="A proof, as solve --proof writes it; - is standard input."),
    ],
    position: Annotated[
        str | None,
        Argument(
            metavar="POSITION", help="The position that it must be about.", show_default=False
        ),
    ] = None,
    game: GameOption = None,
    to_move: ToMoveOption = None,
    format: FormatOption = None,
    size: SizeOption = None,
    checkpoint: Annotated[
        str | None,
        Option(metavar="DIR", help="Keep what is checked here; run again, it goes on."),
    ] = None,
    threads: ThreadsOption = None,
    time: TimeOption = None,
    memory: MemoryOption = None,
    as_json: JsonOption = False,
) -> int:
    """Check a proof, without the solver. The exit status is 1 if it does not hold."""
    from clobber import proofs

    check_limits(time, memory, threads)
    if checkpoint == "":
        raise ClobberError(_("--checkpoint needs the name of a folder"))
    wanted, folder = None, None if checkpoint is None else expand(checkpoint)
    if file == position == STANDARD_INPUT:
        raise ClobberError(_("only one of the proof and the position can be standard input"))
    if position is not None:
        text = text_of(position)
        wanted = read_position(text, game=game, to_move=to_move, format=format, size=size)
        require_engine(wanted.game, "verify")
    elif {game, to_move, format, size} != {None}:
        raise ClobberError(_("a proof has its own position; leave out the options for one"))

    start = monotonic()
    try:
        with progress_line(_("checking"), counts_claims=True) as progress, ExitStack() as stack:
            if file == STANDARD_INPUT:
                file = copy_input(Path(stack.enter_context(TemporaryDirectory()), "proof"))
            proof = proofs.verify(
                file,
                wanted,
                time=time,
                memory=memory,
                progress=progress,
                threads=threads,
                checkpoint=folder,
            )
    except proofs.ProofError as error:
        if as_json:
            keys = {"valid": False, "reason": str(error), "kind": error.kind, "claim": error.claim}
            print(json.dumps(keys))
        else:
            print(printable(_("The proof does not hold: {reason}").format(reason=error)))
        return 1
    _report(proof, wanted not in (None, proof.board.position), monotonic() - start, as_json)
    return 0


def _report(proof: "Proof", is_image: bool, seconds: float, as_json: bool) -> None:
    position, outcome = proof.board.position, proof.outcome
    winner = Winner(outcome.winner or Winner.DRAW)
    if as_json:
        numbers = {"score": outcome.score, "margin": outcome.margin}
        keys = {
            "valid": True,
            "board": write_position(position).split()[0],
            "game": position.game,
            "to_move": position.turn,
            "winner": winner,
            **{key: number for key, number in numbers.items() if number is not None},
            **({"turned": True} if is_image else {}),
        }
        print(json.dumps(keys | {"claims": proof.claims, "seconds": round(seconds, 6)}))
        return
    solution = Solution(winner, None, 0, 0, outcome.score, outcome.margin)
    print(write_position(position))
    if is_image:
        print(_("Your position is this one turned or mirrored, so it has the same result."))
    print(
        solve_report.mover_in_words(position.turn),
        *solve_report.verdict_in_words(position.game, solution, margin=False),
    )
    print(solve_report.check_in_words(proof.claims, seconds))
