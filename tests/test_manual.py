"""The README and every page of the manual are true: examples, commands, options and links."""

import doctest
import functools
import itertools
import json
import re
import shlex
import subprocess
import sys
import urllib.parse
from pathlib import Path
from types import SimpleNamespace

import pytest
import surface
from markdown_it import MarkdownIt

import clobber

TOP = Path(__file__).parents[1]
PAGES = [TOP / "README.md", *sorted(TOP.glob("docs/*.md"))]

OPTION = re.compile(r"(?<![\w-])--[a-z][a-z-]*")
SOURCE_PATH = re.compile(r"(?!/|games/|bot\.py)[a-z_/-]+(/|\.(py|hpp|cpp|sh))")
PLACEHOLDER = re.compile(r"[A-Z]{3,}")
# These wait for ever, take minutes, or need other programs.
ONLY_PARSED = re.compile(
    r"^clobber (serve|train)|--cluster|=nets/|6x6\.proof|stockfish|bin/clobber"
)
# These replace an example's own values. A proof is written whole, since the next line reads it.
SHORTER = {
    "analyse": "--time 0.02",
    "match": "--games 2 --time 0.01",
    "play": "--time 0.005",
    "solve": "--time 0.02",
}


@functools.cache
def tokens(page):
    outer = MarkdownIt().enable("table").parse(page.read_text("utf-8"))
    return [token for each in outer for token in (each, *(each.children or ()))]


def blocks(page, *languages):
    return [each for each in tokens(page) if each.type == "fence" and each.info in languages]


def spans(page):
    return [each.content for each in tokens(page) if each.type == "code_inline"]


def pages_with(*languages):
    pages = [page for page in PAGES if not languages or blocks(page, *languages)]
    assert pages
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


def lines_of(block):
    return block.content.replace("\\\n", " ").splitlines()


def pipelines(line):
    """Those of a shell line, each as the words of its commands."""
    words = shlex.shlex(line, posix=True, punctuation_chars=True)
    words.whitespace_split = True

    def split(words, *signs):
        groups = itertools.groupby(words, lambda word: word in signs)
        return [list(group) for is_sign, group in groups if not is_sign]

    return [split(pipeline, "|") for pipeline in split(words, "&&", "&", ";")]


def check_command(words, *, whole):
    """Unless it is `whole`, it may lack arguments, or have words that stand for them."""
    match words:
        case ["clobber", name, *rest] if name != "COMMAND" and not name.startswith("-"):
            assert name in surface.parser().commands, words
            command = surface.parser().commands[name]
            if "--lang" in rest:
                del rest[rest.index("--lang") : rest.index("--lang") + 2]
            assert {word for word in rest if OPTION.fullmatch(word)} <= options(command), words
            if whole and "--help" not in rest:
                command.make_context(name, rest)
        case ["make", target, *settings]:
            rules = re.findall(r"^([\w -]+):", (TOP / "Makefile").read_text("utf-8"), re.M)
            assert target in " ".join(rules).split(), words
            if target == "play" and settings:
                arguments = settings[0].removeprefix("ARGS=").split()
                check_command(["clobber", "play", *arguments], whole=True)
        case [python, script, *rest] if python.endswith("python") and script.endswith(".py"):
            source = (TOP / script).read_text("utf-8")
            assert set(OPTION.findall(" ".join(rest))) <= set(OPTION.findall(source)), words


def options(command):
    return surface.options_of(command) | {"--help"}


def run_pipeline(cli, pipeline):
    """The last command's result."""
    text = ""
    for words in pipeline:
        if words == ["clobber", "uci"]:  # It reads a file descriptor.
            text = subprocess.check_output([sys.executable, "-m", *words], input=text, text=True)
            result = SimpleNamespace(status=0, out=text)
        elif words[0] == "clobber":
            result = cli(*words[1:], stdin=text)
            text = result.out
        else:
            text = subprocess.check_output(words, input=text, text=True)
    return result


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pages_with("pycon")
def test_the_python_examples_are_true(page):
    if page.name == "rl.md":
        for module in ("pettingzoo", "pyspiel"):
            pytest.importorskip(module)
    results = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert results.attempted and not results.failed


@pages_with("python")
def test_the_scripts_compile(page):
    for block in blocks(page, "python"):
        compile(block.content, page.name, "exec")


@pages_with("console")
def test_the_commands_print_what_is_shown(page, cli):
    for block in blocks(page, "console"):
        for example in re.split(r"^\$ ", block.content, flags=re.M)[1:]:
            line, shown = example.split("\n", 1)
            [pipeline] = pipelines(line)
            printed = run_pipeline(cli, pipeline).out
            assert doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS), printed


@pages_with("sh")
def test_the_shell_examples_run(page, cli):
    def shortened(words):
        is_long = words[0] == "clobber" and not (words[1] == "solve" and "--proof" in words)
        shorter = SHORTER.get(words[1], "").split() if is_long else []
        replaced = {at for at, word in enumerate(words) if word in shorter[::2]}
        return [word for at, word in enumerate(words) if not replaced & {at, at - 1}] + shorter

    lines = [line for block in blocks(page, "sh") for line in lines_of(block)]
    for name in re.findall(r"--file (\w\S*)", "\n".join(lines)):
        Path(name).write_text('{"board": "4x3"}\n')
    for pipeline in itertools.chain(*map(pipelines, lines)):
        whole = not any(map(PLACEHOLDER.fullmatch, pipeline[-1]))
        for words in pipeline:
            check_command(words, whole=whole)
        programs = {words[0] for words in pipeline} - {"printf"}
        if whole and programs == {"clobber"} and not ONLY_PARSED.search(shlex.join(pipeline[-1])):
            result = run_pipeline(cli, map(shortened, pipeline))
            assert result.status == 0, (pipeline, result.err)
            assert "error" not in result.out, pipeline


@pages_with()
def test_the_commands_and_options_in_the_text_exist(page):
    known = set().union(*map(options, (surface.parser(), *surface.parser().commands.values())))
    for script in re.findall(r"\b(?:bench|scripts)/\w+\.py", page.read_text("utf-8")):
        known |= set(OPTION.findall((TOP / script).read_text("utf-8")))
    for span in spans(page):
        if span.startswith("--"):
            assert set(OPTION.findall(span)) <= known
        elif re.match(r"(clobber(?! proof \d)|make|\S*python) ", span):
            check_command(pipelines(span)[0][0], whole=False)


@pages_with()
def test_the_files_in_the_text_exist(page):
    for span in spans(page):
        if SOURCE_PATH.fullmatch(span):
            assert any(path.endswith("/" + span.rstrip("/")) for path in source_paths()), span


@functools.cache
def source_paths():
    folders = [TOP / name for name in ("bench", "docs", "native", "scripts", "src", "tests")]
    return [path.as_posix() for folder in folders for path in (folder, *folder.rglob("*"))]


def links(page):
    for token in tokens(page):
        link = urllib.parse.urlsplit(token.attrs.get("href") or token.attrs.get("src") or "none:")
        if not link.scheme:
            yield (page.parent / link.path).resolve() if link.path else page, link.fragment


def anchors(page):
    """As GitHub makes them."""
    pairs = itertools.pairwise(tokens(page))
    titles = (text.content for before, text in pairs if before.type == "heading_open")
    return {re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles}


@pages_with()
def test_the_links_lead_somewhere(page):
    for file, anchor in links(page):
        assert file.exists()
        assert not anchor or anchor in anchors(file), file.name


def test_the_readme_lists_every_page():
    assert {page.resolve() for page in PAGES[1:]} <= {file for file, _anchor in links(PAGES[0])}


def test_every_command_and_public_name_is_in_the_manual():
    def words(page):
        return set(re.findall(r"\w+", " ".join(spans(TOP / "docs" / page))))

    assert set(surface.parser().commands) <= words("command-line.md")
    assert set(clobber.__all__) <= words("python.md")


def test_every_option_is_in_the_manual():
    mentioned = {option for page in PAGES for option in OPTION.findall(page.read_text("utf-8"))}
    commands = (surface.parser(), *surface.parser().commands.values())
    spellings = [{*each.opts, *each.secondary_opts} for part in commands for each in part.params]
    assert [each for each in spellings if min(each)[0] == "-" and not each & mentioned] == []


def test_the_bot_of_twenty_lines_plays_and_beats_chance(cli):
    [block] = blocks(TOP / "docs" / "for-engine-authors.md", "python")
    assert len(block.content.splitlines()) <= 20
    Path("bot.py").write_text(block.content)
    command = ["match", "bot.py:choose", "random", "--games", 2, "--time", 60, "--json"]
    assert json.loads(cli(*command).out)["faults"] == []
    # The whole script, but seeded, against chance alone, and with time enough for a busy machine.
    seeded = "import random; random.seed(1)\n" + block.content.replace(", 2]", "], time=60")
    seeded = seeded.replace("games=20", "games=100")
    table = subprocess.check_output([sys.executable, "-c", seeded], text=True)
    assert "forfeits" not in table
    assert int(re.search(r"choose +time=60 +(\d+)", table)[1]) >= 65
