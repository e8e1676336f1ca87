"""The `clobber` command: choose the language, run one command, and turn errors into messages."""

import importlib
import sys
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Annotated, Any, NoReturn

from clobber._errors import ClobberError
from clobber.cli import quick, streams
from clobber.cli.display import has_display
from clobber.cli.streams import BAD_INPUT, INTERRUPTED
from clobber.locale import ENGLISH, _, find_language, language_of, languages, numeral, set_language

# Typer takes several times as long to load as an easy solve takes, so it is loaded when needed.
if TYPE_CHECKING:
    from typer.core import TyperGroup

# Each is the function of that name in the module of that name, loaded only when it is needed.
# It returns None or an exit status.
COMMANDS: list[str] = [
    # One a line, in the order of the help.
    "serve",
    "play",
    "analyse",
    "solve",
    "verify",
    "atlas",
    "value",
    "census",
    "draw",
    "perft",
    "train",
    "bench",
    "match",
    "uci",
    "codingame",
]

_SUMMARY = "Play, analyse and solve Clobber, Cannibal Clobber and San Jego."


def main() -> NoReturn:
    """The entry point."""
    streams.prepare()
    status = run(sys.argv[1:])
    streams.drop_unwritable_output()
    sys.exit(status)


def run(arguments: Sequence[str]) -> int:
    """Run a command line, and return its exit status."""
    try:
        status = _dispatch(_take_language(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 1
    except (ClobberError, OSError, MemoryError) as error:
        streams.complain(streams.describe(error))
        return BAD_INPUT
    return status


def _take_language(arguments: Sequence[str]) -> list[str]:
    """Set the language, and return the arguments without `--lang`, wherever it stood."""
    _speak(language_of())
    others: list[str] = []
    words = iter(arguments)
    for word in words:
        option, equals, name = word.partition("=")
        if word == "--":
            others += [word, *words]
        elif option == "--lang":
            name = name if equals else next(words, "")
            if not (code := find_language(name)):
                raise ClobberError(
                    _("--lang takes one of {choices}, not {given}").format(
                        choices=", ".join(languages()), given=repr(name)
                    )
                )
            if not _speak(code):
                streams.complain("this terminal's encoding cannot show that language; use UTF-8")
        else:
            others.append(word)
    return others


def _speak(code: str) -> bool:
    """Use a language if the terminal can show it, else English."""
    set_language(code)
    if streams.can_show(numeral(1) + _(_SUMMARY)):
        return True
    set_language(ENGLISH)
    return False


def _dispatch(arguments: list[str]) -> int:
    if not arguments and has_display():
        arguments = ["serve"]
    elif not arguments:
        arguments = ["play" if sys.stdin.isatty() and sys.stdout.isatty() else "--help"]
    if (status := quick.run(arguments)) is not None:
        return status
    names = arguments[:1] if arguments[0] in COMMANDS else COMMANDS
    command = build_command(names)
    for part in parts_with_help(command):
        part.help = _(part.help)
    try:
        command.main(arguments, prog_name="clobber")
    except SystemExit as stop:
        return int(stop.code or 0)
    return 0


def build_command(names: Sequence[str]) -> "TyperGroup":
    """The parser for some of the commands."""
    import typer

    app = typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback(help=_SUMMARY, result_callback=_exit_with)(_shared_options())
    for name in names:
        module = importlib.import_module(f"clobber.cli.{name}")
        settings = getattr(module, "CONTEXT_SETTINGS", None)
        app.command(name, context_settings=settings)(getattr(module, name))
    return typer.main.get_group(app)


def parts_with_help(group: "TyperGroup") -> list[Any]:
    """The commands and their parameters. Their help is translated without being marked."""
    commands = (group, *group.commands.values())
    parts = [part for command in commands for part in (command, *command.params)]
    return [part for part in parts if getattr(part, "help", None)]


def _exit_with(status: int | None, **_options: object) -> NoReturn:
    sys.exit(status or 0)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib import metadata

        try:
            print("clobber", metadata.version("clobber"))
        except metadata.PackageNotFoundError:
            print("clobber", _("(not installed)"))
        sys.exit(0)


def _shared_options() -> Callable[..., None]:
    import typer

    def take(
        # Only here for the help: `_take_language` has already taken it.
        lang: Annotated[
            str | None,
            typer.Option(
                metavar="|".join(languages()),
                help="The language, before or after the command. Default: the locale's.",
            ),
        ] = None,
        version: Annotated[
            bool,
            typer.Option(
                "--version",
                callback=_print_version,
                is_eager=True,
                help="Show the version and exit.",
            ),
        ] = False,
    ) -> None:
        pass

    return take
