"""Unicode and LaTeX are respellings of the ASCII notation, in both directions."""

import re
from collections.abc import Callable

from clobber.notation.text import plain
from clobber.rules.basics import Choice


class Style(Choice):
    """A way to write a value."""

    ASCII = "ascii"
    UNICODE = "unicode"
    LATEX = "latex"
    BRACES = "braces"
    JSON = "json"


_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
_RAISE = str.maketrans("0123456789", _SUPERSCRIPTS)
_LOWER = str.maketrans(_SUPERSCRIPTS, "0123456789")

_UNICODE = {"^^": "⇑", "vv": "⇓", "^": "↑", "v": "↓", "+-": "±"}
_LATEX = {
    "^^": r"{\Uparrow}",
    "vv": r"{\Downarrow}",
    "^": r"{\uparrow}",
    "v": r"{\downarrow}",
    "+-": r"\pm ",
    "*": r"{\ast}",
    "{": r"\{",
    "}": r"\}",
    "; ": r";\allowbreak\ ",
}
_ASCII_PART = re.compile(r"\^\^|vv|\+-|[\^v*{}]|; |\|+|<\d+>|\[\d+]|\d+/\d+|g\d+")


def to_unicode(name: str) -> str:
    """With arrows, and up-nth as a power."""

    def respell(match: re.Match[str]) -> str:
        part = match[0]
        return part[1:-1].translate(_RAISE) if part[0] == "<" else _UNICODE.get(part, part)

    return _ASCII_PART.sub(respell, name)


def to_latex(name: str) -> str:
    """For math mode; it needs no package."""

    def respell(match: re.Match[str]) -> str:
        part = match[0]
        if part[0] == "|":
            return r"\mid " if part == "|" else rf"\mathrel{{{part}}}"
        if part[0] in "<[":
            return f"^{{{part.strip('<>')}}}"
        if part[0] == "g":
            return f"g_{{{part[1:]}}}"
        return _LATEX.get(part) or r"\frac{{{}}}{{{}}}".format(*part.split("/"))

    return _ASCII_PART.sub(respell, name)


_SIGNS = {sign: ascii for ascii, sign in _UNICODE.items()} | {
    "∗": "*", "⋆": "*", "≤": "<=", "≥": ">=", "≠": "!=", "‖": "||", "∥": "||", "⋅": "·",
    "½": "1/2", "¼": "1/4", "¾": "3/4", r"\{": "{", r"\}": "}", r"\|": "||", "$": "",
}  # fmt: skip
_COMMANDS = {
    "uparrow": "^", "downarrow": "v", "Uparrow": "^^", "Downarrow": "vv", "ast": "*", "pm": "+-",
    "mid": "|", "cdot": "·", "le": "<=", "leq": "<=", "ge": ">=", "geq": ">=", "ne": "!=",
    "neq": "!=", "parallel": "||", "allowbreak": "", "left": "", "right": "",
}  # fmt: skip
_Rule = tuple[str, Callable[[re.Match[str]], str]]
_RULES: list[_Rule] = [
    # `1½` would otherwise run together as 11/2.
    (r"(?<=\d)(?:[½¼¾]|\\[td]?frac)", lambda match: " " + match[0]),
    (r"\\[td]?frac\{(\d+)}\{(\d+)}", lambda match: f"{match[1]}/{match[2]}"),
    (r"\\mathrel\{(\|+)}", lambda match: match[1]),
    (r"g_\{(\d+)}", lambda match: f"g{match[1]}"),
    (r"\^\{(\d+)}|\^\{(\[\d+])}", lambda match: match[2] or f"<{match[1]}>"),
    # Here `^` is TeX's, and `\uparrow^2` is up-second.
    (r"(?<=arrow)\^(\d)|(?<=arrow})\^(\d)", lambda match: f"<{match[1] or match[2]}>"),
    (r"\{\\([A-Za-z]+)}|\\([A-Za-z]+) *", lambda m: _COMMANDS.get(m[1] or m[2], m[0])),
    (r"\\[ ,;!]", lambda match: ""),
    (f"[{_SUPERSCRIPTS}]+", lambda match: f"<{match[0].translate(_LOWER)}>"),
    ("|".join(map(re.escape, _SIGNS)), lambda match: _SIGNS[match[0]]),
]


def to_ascii(text: str) -> str:
    """Text in any style, in the notation that the reader knows."""
    text = plain(text)
    if not text.isascii() or "\\" in text or "$" in text or "g_" in text:
        for pattern, respell in _RULES:
            text = re.sub(pattern, respell, text)
    return text
