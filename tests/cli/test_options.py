"""No option of any command is dropped without a word."""

import io
import re
import shlex

import pytest

import clobber
from clobber.cli import main
from clobber.cli.parser.typer_app import _LIMITS

COMMANDS = main.build_command(main.COMMANDS).commands
OPTIONS = {
    (name, each.opts[0]): each
    for name, command in COMMANDS.items()
    for each in command.params
    if each.param_type_name == "option"
}
MATCH = "match random random --games 2"

# A line, and options of which each changes what it prints, or the files that it writes.
EFFECTS = {
    "solve oox": "--both|--all-moves|--proof p|--checkpoint c|--recheck|--game sanjego|"
    "--to-move black|--json",
    "solve oox --both": "--to-move black|--all-moves",
    "solve oox --game cannibal": "--margin",
    "solve oox --game cannibal --proof p": "--margin|--json|--checkpoint c",
    "solve 4x5 --recheck --threads 1": "--job-nodes 20",
    "solve oox --checkpoint c": "--both|--all-moves|--json",
    "solve --file list": "--both|--all-moves|--game sanjego|--to-move black",
    "solve --file list --game cannibal": "--margin",
    "analyse oxox --depth 3": "--lines 2|--game sanjego|--to-move black|--json",
    "analyse 8x8 --depth 2": "--nodes 1",
    "analyse 8x8 --nodes 3000": "--depth 1",
    "analyse --file list --depth 3": "--to-move black|--game sanjego",
    "review game.pgn --threads 1": "--json|--output a.pgn",
    "review game.pgn --threads 1 --output -": "--notation san",
    "perft oox 1": "--game cannibal|--divide|--json",
    "perft oxo/xx. 2 --divide": "--to-move black",
    "verify proof": "--json|--checkpoint c",
    "atlas": "--game cannibal|--json",
    "draw oox": "--output a.svg|--tikz|--standalone|--moves b1c1|--arrow a1b1|--line b1c1|"
    "--islands|--values|--no-coordinates|--no-turn|--flip|--game sanjego|--to-move black",
    "draw xoxo": "--tree|--thermograph|--black-and-white",
    "draw xoxo --line b1a1": "--row",
    "draw xoxo --line b1a1 --row": "--per-row 1",
    "value oox": "--game cannibal|--to-move black|--style latex|--no-moves|--json",
    "census 3": "--fit 2x1|--value *|--atomic-weight 1|--new|--distinct|--smallest|--limit 1|"
    "--game cannibal|--csv|--outcome N|--where G>0|--checkpoint c",
    "play oox": "--white 1|--black human|--game cannibal|--to-move black|--json|--time 3|--seed 3",
    "play": "--size 3x3|--proof proof",
    "play game.pgn --resume": "--notation san",
    f"{MATCH} random": "--gauntlet",
    MATCH: "--sprt 0,10|--pgn g|--checkpoint c|--json",
    "match random random --position 3x3": "--games 2",
    f"{MATCH} --pgn g": "--position 3x3|--size 3x3|--game cannibal|--to-move black|--time 1|"
    "--clock 9|--nodes 9|--plies 0|--seed 1|--notation san",
    f"{MATCH} --checkpoint c": "--grace 3",
}

# A line, and options of which each makes it an error. The message has the word after the colon.
REFUSALS = {
    "solve oox": "--file list:POSITION|--job-nodes 9:--job-nodes|--margin:margin|--proof -:--proof|"
    "--proof '':--proof|--checkpoint '':--checkpoint|--cluster there:--cluster",
    "solve oox --proof p": "--both:--both|--all-moves:--all-moves|--recheck:--proof|"
    "--margin:margin",
    "solve --file list": "--proof p:--file|--checkpoint c:--file",
    "analyse oox": "--file list:POSITION|--network list:list",
    "analyse --file list": "--network missing:missing",
    "review game.pgn": "--time 0:time|--threads 0:threads|--memory 1:memory|"
    "--notation san:--output|--output - --json:standard output|--output no/folder:no/folder",
    "value oox": "--file list:POSITION",
    "verify proof": "--game cannibal:own|--to-move black:own|--size 3x1:own|--format '':own",
    "draw oox": "--format svg:--svg|--svg --standalone:TikZ|--tikz --svg:twice|"
    "--thermograph --no-turn:thermograph|--thermograph --to-move black:thermograph",
    "census 2": "--json --csv:either|--cluster there:--cluster",
    "play --white 1": "--network missing:missing|--network list:list",
    f"{MATCH} --position 3x2 --plies 1": "--balanced:larger board|--openings list:combined",
    "play": "--format fen:--format|--notation long:san|--resume:no unfinished",
    "play game.pgn --resume": "--to-move black:own|--size 2x2:own|--game cannibal:saved game",
    "play --proof proof": "--resume:own|--game cannibal:own|--size 3x1:own|2x2:own",
    MATCH: "--format fen:--format|--notation san:--pgn|--pgn -:--pgn|--pgn g --notation long:san|"
    "--checkpoint '':--checkpoint|--time 1 --nodes 1:only one|--concurrency 0:concurrency|"
    "--cluster there:--cluster",
    "train nets": "--network go:go|--rounds 0:--rounds|--threads 0:threads|"
    "--cluster there:--cluster|--teacher:teacher|--network clobber-engine --cluster there:cluster",
    "serve": "--port -1:port|--threads 0:threads|--public-url nowhere:http|"
    "--trusted-proxy 10.0.0.1:--public-url|--storage 100:--public-url",
}

# Options that are harmless where they stand, so the command goes on, and says so.
NOTICES = {
    "solve --file list --margin": "--margin",
    "play oox --white 8 --black 8 --seed 1": "--seed",
    "match random,time=1 random,nodes=1 --games 2 --clock 5": "--clock",
    "solve oox --cluster there --threads 1": "--threads",
    f"{MATCH} --cluster there --concurrency 2": "--concurrency",
    "train nets --cluster there --threads 1": "--threads",
}

# Each takes the limits, and the options that say how a position is read.
WITH_A_POSITION = [
    "solve {}",
    "solve {} --proof p",
    "solve {} --recheck",
    "analyse {}",
    "perft {} 1",
    "draw {}",
    "value {}",
    "verify proof {}",
    "play {} --white 1 --black 1 --seed 1",
    "match random random --games 2 --plies 0 --pgn g --position {}",
]
BAD_LIMITS = {"--time": "0", "--threads": "0", "--memory": "1"}

# These need a server, a pipe or much time, and are used by the tests of their own areas.
TESTED_ELSEWHERE = {
    ("serve", "--host"),
    ("serve", "--no-browser"),
    ("solve", "--fresh"),
    ("value", "--whole"),
    *(
        (command, option)
        for command in ("solve", "value")
        for option in ("--for", "--csv", "--latex", "--keep-columns")
    ),
    ("train", "--seed"),
    ("bench", "--json"),
    ("codingame", "--time"),
    ("codingame", "--network"),
    ("uci", "--network"),
}


def rows(table):
    return [(line, each) for line, options in table.items() for each in options.split("|")]


@pytest.fixture(scope="module")
def proof(tmp_path_factory):
    file = tmp_path_factory.mktemp("proof") / "proof"
    clobber.prove("oox", file)
    return file.read_bytes()


@pytest.fixture
def run(cli, proof, tmp_path_factory, monkeypatch):
    """Run a line in a new folder. `.files` has what it wrote; times and names are left out."""

    def steady(text):
        text = re.sub(r'\[GameId "\w+"]|\S*/run\d+|\S+-\w{6}\.pgn|"\w*seconds": [\de.-]+', "", text)
        return re.sub(r"\d+\.\d+ ?s\b| +\d+\.\d(?= +\d+\n)", "", text)

    def call(line, stdin=""):
        folder = tmp_path_factory.mktemp("run")
        monkeypatch.chdir(folder)
        monkeypatch.setenv("CLOBBER_HOME", str(folder / "home"))
        (folder / "list").write_text("oox\n")
        (folder / "game.pgn").write_text('[Variant "clobber"]\n1. a2a1 b2b1 *')
        (folder / "proof").write_bytes(proof)
        result = cli(*shlex.split(line), stdin=stdin)
        result.out = steady(result.out)
        files = (file for file in folder.rglob("*") if file.is_file())
        # The lines after a checkpoint's first have checksums of times.
        texts = (file.read_text("latin-1") for file in files)
        result.files = sorted(
            steady(text.split("\n")[0] if text[:1] == "{" else text) for text in texts
        )
        return result

    return call


@pytest.mark.parametrize("line", EFFECTS)
def test_an_option_has_its_effect(run, line):
    def result(option=""):
        found = run(f"{line} {option}")
        assert found.status == 0, found.err
        return found.out, found.files

    without = result()
    assert result() == without
    assert [option for option in EFFECTS[line].split("|") if result(option) == without] == []


@pytest.mark.parametrize(("line", "row"), rows(REFUSALS))
def test_an_option_that_cannot_have_its_effect_is_refused(run, line, row):
    option, cause = row.split(":")
    if "--cluster" in option:
        pytest.importorskip("distributed")
    result = run(f"{line} {option}")
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(("line", "option"), NOTICES.items())
def test_a_harmless_option_with_no_effect_is_reported(run, line, option):
    assert re.search(f"clobber: {option}.* has no effect", run(line).err)


@pytest.mark.parametrize("line", [*WITH_A_POSITION, "census 2"])
def test_limits_and_notation_reach_every_way_of_running_a_command(run, line):
    for option, value in (BAD_LIMITS | {"--size": "9x9", "--format": "fen"}).items():
        if (line.split()[0], option) in OPTIONS:
            result = run(f"{line.format('oox')} {option} {value}")
            assert (result.status, result.out) == (2, ""), option


def test_every_option_is_in_a_table():
    lines = [" ".join(row) for row in rows(EFFECTS) + rows(REFUSALS)]
    covered = {(line.split()[0], word) for line in lines for word in re.findall(r"--[\w-]+", line)}
    covered |= {(name, word.replace("--no-", "--")) for name, word in covered}
    for line in [*WITH_A_POSITION, "census"]:
        covered |= {(line.split()[0], each) for each in (*BAD_LIMITS, "--size", "--format")}
    assert OPTIONS.keys() - covered - TESTED_ELSEWHERE == set()


@pytest.mark.parametrize(("command", "spelling"), OPTIONS)
def test_a_second_value_never_replaces_the_first_without_a_word(cli, command, spelling):
    option = OPTIONS[command, spelling]
    values = {"game": "clobber cannibal", "to_move": "white black", "style": "ascii latex"}
    first, second = values.get(option.name, "1 2").split()
    if option.is_flag:
        words = [spelling, *(option.secondary_opts or [spelling])]
    else:
        words = [spelling, first, f"{spelling}={second}"]
    result = cli(command, *words, "--help")
    if option.multiple or (option.is_flag and not option.secondary_opts):
        assert result.status == 0
    else:
        is_limit = option.name in _LIMITS
        assert result.status == (0 if is_limit else 2)
        assert f"{spelling} is given twice" in result.err or f"{spelling}/" in result.err


@pytest.mark.parametrize(
    ("words", "status"),
    [
        ("solve oox --time 5 --time 5.0 --game CLOBBER --game clobber --json --json", 0),
        ("--lang en solve oox --lang en_GB", 0),
        ("--lang en solve oox --lang bn", 2),
        ("--completion bash --completion zsh", 2),
        ("solve oox --time soon --time 5", 2),
    ],
)
def test_only_the_same_value_may_be_repeated(cli, words, status):
    assert cli(*words.split()).status == status


@pytest.mark.parametrize("line", WITH_A_POSITION)
def test_a_dash_is_a_position_on_standard_input(run, line):
    typed = run(line.format("oox"))
    assert typed.status == 0
    for data in (b"oox\n", "1 o o x\r\n  a b c\r\n".encode("utf-16")):
        assert run(line.format("-"), stdin=data) == typed
    for data in ("", "xo" * 60_000):
        assert run(line.format("-"), stdin=data).status == 2


@pytest.mark.parametrize(
    ("line", "file"),
    [
        ("verify {}", "proof"),
        ("play --resume {}", "game.pgn"),
        ("play --proof {} --black 1", "proof"),
        *((f"{command} --file {{}}", "list") for command in ("solve", "analyse", "value")),
    ],
)
def test_a_dash_is_a_file_on_standard_input(run, line, file):
    named = run(line.format(file))
    with open(file, "rb") as stream:  # noqa: PTH123
        piped = run(line.format("-"), stdin=stream.read())
    assert (named.status, piped.status, piped.out) == (0, 0, named.out)


def test_standard_input_is_read_only_once(run):
    assert "only one" in run("verify - -").err


@pytest.mark.parametrize("line", [f"{MATCH} --pgn g", "play game.pgn --resume"])
def test_games_in_san_read_back(run, line):
    def games(notation):
        files = run(f"{line} --notation {notation}", stdin="save copy.pgn\n").files
        return [text for text in files if "[Result" in text]

    san, uci = games("san"), games("uci")
    assert all(re.search(r"P\w*x", text) for text in san)
    assert not any(re.search(r"\b([a-e]\d){2}\b", text) for text in san)
    boards = [[_first_game(text).move_stack for text in texts] for texts in (san, uci)]
    assert boards[0] == boards[1] != []


def _first_game(text):
    return clobber.pgn.read_game(io.StringIO(text)).board
