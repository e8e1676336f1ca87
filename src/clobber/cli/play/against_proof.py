"""Set up a game in which a proof plays one side."""

from dataclasses import replace
from pathlib import Path

from clobber._errors import ClobberError
from clobber.cli.play.game import GameInPlay
from clobber.cli.play.players import Players, ProofSide
from clobber.engine import MAX_LEVEL
from clobber.locale import _
from clobber.proofs import Proof
from clobber.rules import BLACK, WHITE


def against_proof(file: str, white: str | None, black: str | None) -> GameInPlay:
    """The proof takes the winner's side, or Black's in a draw, and a person the other.

    One with a score or a margin can play either side, and gives way to `white` or `black`.
    """
    proof = Proof(file)
    free = [side for side in proof.sides if (white if side is WHITE else black) is None]
    if not free:
        raise ClobberError(
            _("the proof needs a side to play; leave out {option}").format(
                option=f"--{proof.outcome.winner or BLACK}"
            )
        )
    side = free[0] if len(free) == 1 else proof.outcome.winner or BLACK
    players = Players(MAX_LEVEL, None) if side is WHITE else Players(None, MAX_LEVEL)
    players = replace(players, proof=ProofSide(side, str(Path(file).absolute())))
    return GameInPlay(proof.board, players)
