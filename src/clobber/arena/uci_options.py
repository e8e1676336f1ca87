"""The options that a UCI engine declares, and the check of a value against them."""

import re
from dataclasses import dataclass

from clobber._errors import ClobberError
from clobber.arena.faults import printable
from clobber.arena.limits import WHOLE, read_whole
from clobber.locale import _

_DECLARATION = re.compile(r"option name (.+?) type (\w+)(.*)")


@dataclass(frozen=True, slots=True)
class Option:
    """An option of type `spin`, `combo`, `check`, `string` or `button`."""

    name: str
    type: str
    default: str = ""
    bounds: tuple[int, int] | None = None
    choices: tuple[str, ...] = ()

    def __str__(self) -> str:
        words = [f"option name {self.name} type {self.type}"]
        if self.default:
            words.append(f"default {self.default}")
        if self.bounds:
            words.append(f"min {self.bounds[0]} max {self.bounds[1]}")
        return " ".join(words + [f"var {choice}" for choice in self.choices])

    def checked(self, value: str) -> str:
        """The value as the engine spells it, if the option can take it."""
        if self.bounds:
            return str(read_whole(self.name, value, *self.bounds))
        choices = ("true", "false") if self.type == "check" else self.choices
        for choice in choices:
            if choice.lower() == value.lower():
                return choice
        if choices:
            raise ClobberError(
                _("{given} is not one of: {choices}").format(
                    given=repr(value), choices=printable(", ".join(choices))
                )
            )
        return value


def read_option(line: str) -> Option | None:
    """The option that a line declares, but for its default."""
    if not (declared := _DECLARATION.fullmatch(line)):
        return None
    name, kind, rest = declared.groups()
    low, high = (re.search(rf" {word} ({WHOLE.pattern})", rest) for word in ("min", "max"))
    bounds = (int(low[1]), int(high[1])) if kind == "spin" and low and high else None
    choices = tuple(rest.split(" var ")[1:]) if kind == "combo" else ()
    return Option(printable(name), kind, bounds=bounds, choices=choices)


def find_option(options: dict[str, Option], name: str) -> Option:
    """The option of this name in any letter case; `options` is keyed in lower case."""
    if option := options.get(name.lower()):
        return option
    raise ClobberError(
        _("there is no option {given}; the options are: {choices}").format(
            given=repr(name), choices=", ".join(option.name for option in options.values()) or "-"
        )
    )
