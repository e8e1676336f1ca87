"""`--file`: answer many positions, with one line of JSON for each."""

import json
import os
from collections.abc import Callable, Mapping

from clobber._errors import ClobberError
from clobber._files import open_text
from clobber.cli import streams
from clobber.locale import _
from clobber.notation.lists import read_entries
from clobber.rules import Color, Game, Position


def run_batch(
    file: str | os.PathLike[str],
    answer: Callable[[Position], Mapping[str, object]],
    *,
    game: Game | str | None = None,
    to_move: Color | str | None = None,
    format: str | None = None,
    size: str | None = None,
) -> int:
    """Print each answer as soon as it is known, and return the exit status: 2 if any was bad."""
    status, entry = 0, None
    with open_text(file) as stream:
        for entry in read_entries(stream, game=game, to_move=to_move, format=format, size=size):
            try:
                if isinstance(entry.content, ClobberError):
                    raise entry.content
                reply = answer(entry.content)
            except (ClobberError, MemoryError) as error:
                message = _("line {line}: {error}").format(
                    line=entry.line, error=streams.describe(error)
                )
                reply, status = {"error": message, "line": entry.line}, 2
            print(json.dumps(reply), flush=True)
    if entry is None:
        streams.complain(_("the file holds no positions"))
    return status
