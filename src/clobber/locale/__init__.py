"""The language that messages are shown in."""

import gettext

_translations = gettext.NullTranslations()


def _(message: str) -> str:
    """The message in the current language."""
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    """The form of the message that fits `count`, in the current language."""
    return _translations.ngettext(singular, plural, count)
