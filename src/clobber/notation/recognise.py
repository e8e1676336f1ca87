"""Tell which form a position is written in, or name the two that it could be."""

import re

from clobber._errors import ClobberError, LimitError, NotationError
from clobber.locale import _
from clobber.notation.fen import looks_like_fen
from clobber.notation.formats import Format
from clobber.notation.mcgs import looks_like_mcgs
from clobber.notation.text import quote
from clobber.rules import MAX_SQUARES

_OPENSPIEL = re.compile(r"[01] [xo.][^\s/|]*|(?:0 ?|1)[xo.][^/|]*", re.IGNORECASE)


def recognise(text: str, size: tuple[int, int] | None) -> Format:
    """The form of a tidied text that is not the name of a start."""
    if re.match(r"(game\.grid\.)?clobber ?\(", text, re.IGNORECASE):
        return Format.CGSUITE
    if looks_like_mcgs(text):
        return Format.MCGS
    if looks_like_fen(text):
        return Format.FEN
    if re.match(r"8\n[wb]\n", text, re.IGNORECASE) or re.search(r"\n[0-9]+$", text):
        return Format.CODINGAME
    if "/" in text or re.fullmatch(r"[^|\n0-9][^|\n]*(\|\n?[^|\n]+)+", text):
        return Format.ROWS
    if "\n" in text:
        # `b` under a board of `x` and `o` is not a stone.
        names_mover = re.fullmatch(r"[. \n]*+[xo][xo. \n]*+(?<=\s)[bw]", text, re.IGNORECASE)
        return Format.ROWS if names_mover else Format.DIAGRAM
    if _OPENSPIEL.fullmatch(text):
        if size is None:
            raise _size_unknown(len(text[1:].strip()))
        return Format.OPENSPIEL
    if re.match(r"1 [^0-9]|\|", text):
        return Format.DIAGRAM
    if re.match("[0-9]", text):
        raise NotationError(
            _("{text} is not a size; write files x ranks, such as 5x6").format(text=quote(text))
        )
    _refuse_two_readings(text)
    return Format.ROWS


def _size_unknown(squares: int) -> ClobberError:
    if squares == 30:
        return NotationError(
            _(
                "this OpenSpiel string can be read in two ways: as OpenSpiel's default board "
                "(--size 6x5) or as the standard board (--size 5x6)"
            )
        )
    if squares > MAX_SQUARES:
        return LimitError(
            _("the board is past the limit of {squares} squares (19x19)").format(
                squares=MAX_SQUARES
            )
        )
    sizes = [
        f"{files}x{squares // files}" for files in range(1, squares + 1) if squares % files == 0
    ]
    return NotationError(
        _(
            "an OpenSpiel string does not say where its rows end; "
            "give its size (files x ranks) with --size: {sizes}"
        ).format(sizes=", ".join(sizes))
    )


def _refuse_two_readings(line: str) -> None:
    if re.fullmatch(r"[bw._] [bw]", line, re.IGNORECASE):
        raise NotationError(
            _(
                "{text} can be read in two ways: as a row of two squares (--format coursework) "
                "or as one square and the player to move (--format segclobber)"
            ).format(text=quote(line))
        )
    if re.fullmatch(r"[xo●○._]{2,} [xo●○]", line, re.IGNORECASE):
        raise NotationError(
            _(
                "the last sign of {text} can be read in two ways: as a stone (leave out the space) "
                "or as the player to move (write black or white)"
            ).format(text=quote(line))
        )
    words = re.sub(r" [bwBW]$", "", line).split()
    if len(words) > 1 and all(re.fullmatch(r"[xobw●○._]{2,}", word.lower()) for word in words):
        raise NotationError(
            _(
                "{text} can be read in two ways: as the rows of one board (put / between them) "
                "or as a sum of strips (--format mcgs)"
            ).format(text=quote(line))
        )
