"""The forms that are rows of stones and little else."""

import re

from clobber._errors import NotationError
from clobber.locale import _
from clobber.notation.caption import color_of
from clobber.notation.diagram import read_diagram
from clobber.notation.formats import Reading, fold
from clobber.notation.stones import read_rows
from clobber.notation.text import quote
from clobber.rules import BLACK, WHITE

OPENSPIEL_SIZE = (6, 5)

_CGSUITE = re.compile(r"""(?:game\.grid\.)?clobber ?\( ?(["'])(.*)\1 ?\) ?;?""", re.IGNORECASE)
_CODINGAME_TURN = re.compile(
    r"(?:8\n([wb])\n)?((?:[^\n]{8}\n){7}[^\n]{8})(?:\n(?:null|(?:[a-h][1-8]){2})\n[0-9]+)?",
    re.IGNORECASE,
)


def read_own_rows(text: str) -> Reading:
    """Ours: `xo./oxo`, perhaps followed by `w` or `b`."""
    text, turn = re.sub(r"\s?[/|]\s?", "/", text), None
    if re.fullmatch(r"\s[bwBW]", text[-2:]):
        stones = text[:-2]
        # Where `b` and `w` may be stones, and stones stand apart, the last letter is one of them.
        if " " not in stones or re.search("[xo●○]", stones, re.IGNORECASE):
            text, turn = stones, color_of(text[-1])
    return Reading(read_rows(re.split("[/\n]", text)), turn)


def read_cgsuite(text: str) -> Reading:
    """`Clobber("xox|ox.")`."""
    match = _CGSUITE.fullmatch(" ".join(text.split()))
    if not match:
        raise NotationError(
            _('CGSuite writes a position as Clobber("xox|ox."), not {text}').format(
                text=quote(text)
            )
        )
    return Reading(read_rows(match[2].split("|")))


def read_segclobber(text: str) -> Reading:
    """`BWBW.BBW B`: a strip, then the player to move."""
    match = re.fullmatch(r"(\S+)(?:\s+([bwBW]))?", text)
    if not match:
        raise NotationError(
            _("SEGClobber writes a strip and the player to move, as BWBW.BW B, not {text}").format(
                text=quote(text)
            )
        )
    return Reading(read_rows([match[1]]), color_of(match[2]) if match[2] else None)


def read_openspiel(text: str, size: tuple[int, int] | None) -> Reading:
    """A digit for the player to move and the rows run together, or a printed state."""
    if "\n" in text:
        return read_diagram(text)
    if text[:1] not in ("0", "1"):
        raise NotationError(
            _("an OpenSpiel string starts with 0 (White to move) or 1 (Black), not {text}").format(
                text=quote(text[:1])
            )
        )
    return Reading(run_together(text[1:], size or OPENSPIEL_SIZE), (WHITE, BLACK)[int(text[0])])


def run_together(text: str, size: tuple[int, int]) -> list[list[int]]:
    """Rows that have nothing between them, cut to a size."""
    signs = text.replace(" ", "")
    files, ranks = size
    if len(signs) != files * ranks:
        raise NotationError(
            _(
                "a {files}x{ranks} board has {squares} squares, but the position has {count}; "
                "give its size (files x ranks) with --size"
            ).format(files=files, ranks=ranks, squares=files * ranks, count=len(signs))
        )
    return read_rows([" ".join(row) for row in fold(signs, files)])


def read_codingame(text: str) -> Reading:
    """Lines of `w b .`, alone or with the rest of what CodinGame sends on a first turn."""
    match = _CODINGAME_TURN.fullmatch(text)
    if not match:
        return read_coursework(text)
    return Reading(read_diagram(match[2]).rows, color_of(match[1]) if match[1] else None)


def read_coursework(text: str) -> Reading:
    """Lines of `B W _`."""
    return read_diagram(text.replace("/", "\n"))
