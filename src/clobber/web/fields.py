"""What the fields of a page's requests may hold."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field

from clobber.rules import MAX_PLIES
from clobber.web import limits

# Joiners shape Bengali; the other invisible characters could only disguise a name.
_JOINERS = "\u200c\u200d"


def _visible(name: str) -> str:
    kept = (c for c in name if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
    return " ".join("".join(kept).split())


Word = Annotated[str, Field(max_length=64)]
Count = Annotated[int, Field(strict=True, ge=0, lt=2**31)]
Name = Annotated[str, Field(max_length=limits.NAME_CHARACTERS), AfterValidator(_visible)]
PositionText = Annotated[str, Field(max_length=limits.POSITION_CHARACTERS)]
PastedText = Annotated[str, Field(max_length=limits.PASTED_CHARACTERS)]
Moves = Annotated[list[Word], Field(max_length=MAX_PLIES)]
