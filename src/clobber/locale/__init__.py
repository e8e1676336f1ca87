"""The language that messages are shown in: English, or any with a `.po` file in this folder.

The library speaks English until `set_language` is called, as the command line does.
"""

import gettext
import io
import os
from collections.abc import Mapping
from functools import cache
from pathlib import Path

ENGLISH = "en"

_FOLDER = Path(__file__).parent
_DIGITS = "0123456789"

_language = ENGLISH


def languages() -> list[str]:
    """The codes that `set_language` takes."""
    return [ENGLISH, *sorted(file.stem for file in _FOLDER.glob("*.po"))]


def find_language(name: str) -> str | None:
    """Our code for a locale's name, such as `bn` for `bn_BD.UTF-8`; None if we have none."""
    tag = name.strip().partition(".")[0].partition("@")[0].replace("-", "_").lower()
    known = {code.lower(): code for code in languages()}
    return known.get(tag) or known.get(tag.partition("_")[0])


def language_of(environment: Mapping[str, str] = os.environ) -> str:
    """The language that the environment asks for, or English."""
    settings = (environment.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANG"))
    wishes = [*environment.get("LANGUAGE", "").split(":"), next(filter(None, settings), "")]
    return next(filter(None, map(find_language, filter(None, wishes))), ENGLISH)


def set_language(code: str) -> None:
    """Show later messages in one of `languages()`."""
    global _language
    _language = code


def _(message: str) -> str:
    """The message in the current language."""
    return _translations(_language).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of the message that fits `count`, in the current language."""
    return _translations(_language).ngettext(singular, plural, count)


def translatable(message: str) -> str:
    """Mark a message for the catalogues. `_` translates it later, once the language is known."""
    return message


def numeral(number: int) -> str:
    """A number in the current language's own digits."""
    # Translators: the ten digits, in order.
    return str(number).translate(str.maketrans(_DIGITS, _("0123456789")))


@cache
def _translations(code: str) -> gettext.NullTranslations:
    if code == ENGLISH:
        return gettext.NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    with (_FOLDER / f"{code}.po").open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)
