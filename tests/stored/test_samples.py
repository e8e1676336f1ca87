"""Files that earlier code wrote still open, and hold what they held.

A sample is named FORMAT-VERSION, and is never written again: a new version gets a new sample.
"""

import gzip
import json
import pickle
import re
import shutil
import sqlite3
import struct
import tarfile
from contextlib import closing
from pathlib import Path

import pytest
from plain import best_result, clustered
from web_server import Server, Visitor

import clobber
from clobber import Board, Game, Outcome, Value, pgn, weights
from clobber._native import budget, core, to_grid
from clobber.cli.play import game as saved_game
from clobber.cli.play import saves
from clobber.coach import puzzles
from clobber.engine import book
from clobber.proofs import writing
from clobber.site import backup
from clobber.solver import atlas, island_table, outcome_table
from clobber.storage.formats import VERSIONS
from clobber.training import RECIPES, trainer
from clobber.weights import file_format

SAMPLES = Path(__file__).with_name("samples")
ARCHITECTURE = Path(__file__).parents[2] / "docs" / "architecture.md"
BOARD = "Board('o2.xxx', game='sanjego', to_move='black', moves=['c1d1', 'pass'])"


def test_each_format_has_a_sample_of_its_version():
    sampled = {file.name.partition(".")[0] for file in SAMPLES.iterdir()}
    missing = {f"{name}-{version}" for name, version in VERSIONS.items()} - sampled
    assert not missing, f"write a small sample of {missing} into {SAMPLES}, and open it in a test"


def test_each_sample_is_opened():
    tests = Path(__file__).read_text("utf-8")
    assert [file.name for file in SAMPLES.iterdir() if f'"{file.name}"' not in tests] == []


def test_the_manual_lists_each_format_and_its_version():
    rows = re.findall(r"\| `(\w+)` \| (\d+) \|", ARCHITECTURE.read_text("utf-8"))
    assert {name: int(version) for name, version in rows} == VERSIONS


def test_a_game():
    with pgn.open_text(SAMPLES / "game-1.pgn") as stream:
        [record] = pgn.read_games(stream)
    assert repr(record.board) == BOARD
    assert (record.headers["White"], record.headers["Event"]) == ('সাদা "one"', "two\nlines")
    assert record.comments == {0: "a start", 1: "worth {0|*}"}


def test_a_saved_game():
    game, _autosave = saves.load(SAMPLES / "save-1.pgn")
    assert repr(game.board) == "Board('4x4', game='cannibal', moves=['a2a1', 'c3c2'])"
    assert game.players == saved_game.Players(white=None, black=3, seed=7, seconds=2)


def test_a_backup_of_the_site():
    game, analysis, progress = backup.read_backup((SAMPLES / "backup-1.json").read_text("utf-8"))
    assert (game.body["moves"], game.body["clock"]["increment"]) == (["a2a1", "c3c2"], 2)
    assert analysis.body["tree"]["nodes"][1]["comment"] == "ভালো"
    assert (progress.kind, progress.key) == ("progress", "move-1")


def test_a_pickled_board():
    assert repr(pickle.loads((SAMPLES / "board-1.pickle").read_bytes())) == BOARD


def test_a_pickled_batch():
    env = pickle.loads((SAMPLES / "batch-1.pickle").read_bytes())
    assert [env.board(index).text() for index in range(2)] == [
        "oo2o/x.x black sanjego",
        "ox./xoo2 black sanjego",
    ]
    assert env.step(env.sample()).players.tolist() == [1, 1]


@pytest.mark.parametrize("name", ["pickle-1.pickle", "pickle-2.pickle"])
def test_pickles_of_the_public_classes(name):
    board, engine, solution, value, record, error = pickle.loads((SAMPLES / name).read_bytes())
    assert (repr(board), repr(engine)) == (BOARD, "Engine(level=3, seed=1)")
    assert solution == clobber.Solution(clobber.Winner.WHITE, clobber.Move.from_uci("b1c1"), 1, 0.5)
    assert value == Value("^*")
    assert (record.board, record.headers, record.comments) == (board, {"White": "সাদা"}, {1: "why"})
    assert "why" in pgn.write_game(record)
    assert (type(error), str(error), error.kind) == (clobber.ProofError, "why", "header")


def test_a_value():
    assert Value((SAMPLES / "value-1.json").read_text()) == Value("{^^*|*,v}")
    assert pickle.loads((SAMPLES / "value-1.pickle").read_bytes()) == Value("{^^*|*,v}")


@pytest.mark.parametrize(
    ("name", "position", "outcome"),
    [
        ("proof-1.clobber.proof", "4x3", Outcome("black")),
        ("proof-2.proof", "4x3", Outcome("black")),
        ("proof-1.cannibal.proof", "3x2 cannibal", Outcome("black", margin=0)),
        ("proof-1.sanjego.proof", "3x2 sanjego", Outcome("white", score=2)),
    ],
)
def test_a_proof(name, position, outcome):
    proof = clobber.verify(SAMPLES / name, position)
    board = proof.board
    while not board.is_game_over():
        board.push(proof.move(board) if board.turn in proof.sides else board.legal_moves[0])
    assert proof.outcome == board.outcome() == outcome


def test_a_proof_has_nothing_left_to_write_or_check(tmp_path, monkeypatch):
    monkeypatch.setitem(writing.SMALL, Game.CLOBBER, 3)
    with tarfile.open(SAMPLES / "parts-1.tar.gz") as archive:
        (tmp_path / "parts").mkdir()
        for member in archive:
            (tmp_path / member.name).write_bytes(archive.extractfile(member).read())
    shutil.copy(SAMPLES / "check-1.jsonl", tmp_path / "check.jsonl")
    clobber.prove("4x3", tmp_path / "proof", checkpoint=tmp_path)
    assert (tmp_path / "proof").read_bytes() == (SAMPLES / "proof-2.proof").read_bytes()
    assert clobber.verify(tmp_path / "proof", checkpoint=tmp_path)
    assert (tmp_path / "check.jsonl").read_bytes() == (SAMPLES / "check-1.jsonl").read_bytes()


def test_a_solve_has_nothing_left_to_do(cli, tmp_path):
    shutil.copy(SAMPLES / "solve-1.jsonl", tmp_path / "solve.jsonl")
    answer = json.loads(cli("solve", "3x3 sanjego", "--checkpoint", tmp_path, "--json").out)
    keys = ("winner", "score", "move", "nodes", "total_nodes", "total_jobs")
    assert [answer[key] for key in keys] == ["white", 1, "b1b2", 0, 46, 7]


def test_a_census_goes_on(cli, tmp_path):
    shutil.copy(SAMPLES / "census-1.jsonl", tmp_path / "census.jsonl")
    line = ["census", 5, "--distinct", "--where", "G |> 0"]
    assert cli(*line, "--checkpoint", tmp_path).out == cli(*line).out
    added = (tmp_path / "census.jsonl").read_bytes()[(SAMPLES / "census-1.jsonl").stat().st_size :]
    assert {json.loads(run)["stones"] for run in added.splitlines()} == {5}


@pytest.mark.parametrize("name", ["match-1.jsonl", "match-2.jsonl"])
def test_a_match_goes_on(cli, tmp_path, name):
    sample, file = SAMPLES / name, tmp_path / "match.jsonl"
    shutil.copy(sample, file)
    line = "match random,name=A random,name=B --position 4x3 --plies 2 --games 6"
    assert cli(*line.split(), "--checkpoint", tmp_path, "--pgn", tmp_path / "all.pgn").status == 0
    with pgn.open_text(tmp_path / "all.pgn") as stream:
        boards = [record.board for record in pgn.read_games(stream)]
    assert [board.result() for board in boards[:4]] == ["0-1", "1-0", "1-0", "0-1"]
    assert repr(boards[0]) == "Board('xo.o/oxxo/xox.', moves=['b1c1', 'a3b3', 'a2a1', 'c2c1'])"
    assert file.read_bytes().removeprefix(sample.read_bytes()).count(b"\n") == 2
    assert cli(*line.split(), "--checkpoint", tmp_path).status == 0


def pattern(count):
    """The samples' weights: as many as a real network's, but they compress to almost nothing."""
    return [place % 7 - 3 for place in range(count)]


@pytest.mark.parametrize("name", ["training-1.json.gz", "training-2.json.gz"])
def test_training_goes_on(tmp_path, name):
    checkpoint = gzip.decompress((SAMPLES / name).read_bytes())
    (tmp_path / "cannibal.checkpoint.json").write_bytes(checkpoint)
    run = trainer.TrainingRun("cannibal", tmp_path, rounds=2, seed=1)
    assert run.done == 1
    assert run.new_state().optimizer.weights() == [
        each / 64 for each in pattern(RECIPES["cannibal"].architecture.weights)
    ]


@pytest.mark.parametrize(
    ("name", "kind", "hidden"),
    [
        ("judge-1.net", "EVALUATION", 32),
        ("guide-2.net", "PROOF_COST", 32),
        ("network-3.net", "EVALUATION", 64),
    ],
)
def test_a_network(name, kind, hidden):
    kind, features = core.NetworkKind[kind], core.FeatureSet.PATTERNS
    assert isinstance(weights.load(SAMPLES / name, kind, features), core.Network)
    architecture, numbers = file_format.read(SAMPLES / name, kind, [features])
    assert architecture.hidden == hidden
    assert list(struct.unpack(f"<{architecture.weights}h", numbers)) == pattern(
        architecture.weights
    )


def test_a_network_with_a_stone_layer():
    kind, features = core.NetworkKind.PROOF_COST, core.FeatureSet.PATTERNS
    assert isinstance(weights.load(SAMPLES / "network-4.net", kind, features), core.Network)
    shape, numbers = file_format.read(SAMPLES / "network-4.net", kind, [features])
    layout = f"<{shape.wide_weights}h{shape.weights - shape.wide_weights}b"
    assert (shape.channels, list(struct.unpack(layout, numbers))) == (64, pattern(shape.weights))


def test_a_message_network():
    file, kind = SAMPLES / "network-3.message.net", core.NetworkKind.EVALUATION
    _architecture, numbers = file_format.read(file, kind, [core.FeatureSet.PATTERNS])
    assert struct.unpack_from("<4b", numbers) == (-5, -4, -1, 4)
    # This holds the meaning of the weights still, and not just their number.
    start, network = to_grid(Board("7x6 cannibal").position), weights.load(file)
    search = core.search(start, network, None, core.TranspositionTable(0), None, budget())
    assert search.best(1)[0][0] == -200


def test_the_games_and_the_checkpoint_of_an_engine_s_network(tmp_path):
    pytest.importorskip("torch", reason="PyTorch comes with the extra [train]")
    from clobber.training.engine.trainer import EngineTraining

    games = tmp_path / "cannibal-engine.games"
    games.mkdir()
    shutil.copy(SAMPLES / "selfplay-1.npz", games / "round-00001.npz")
    checkpoint = gzip.decompress((SAMPLES / "fitting-1.pt.gz").read_bytes())
    (tmp_path / "cannibal-engine.checkpoint.pt").write_bytes(checkpoint)
    run = EngineTraining("cannibal-engine", tmp_path, rounds=2, seed=1)
    [(positions, rankings)] = run._window
    assert (run._done, len(positions), len(rankings)) == (1, 3, 1)
    assert positions[0]["cells"][:5].tolist() == [-1, 1, -1, 1, -1]
    assert (run._learners._student.average.stones == 0.25).all()


@pytest.mark.parametrize("sample", ["database-1.sql", "database-2.sql"])
def test_the_browser_app_s_database(tmp_path, sample):
    (tmp_path / "games").mkdir()
    with closing(sqlite3.connect(tmp_path / "games" / "browser.sqlite3")) as connection:
        connection.executescript((SAMPLES / sample).read_text())
    server = Server(tmp_path)
    try:
        white = Visitor(server, secret="w" * 43)
        assert sorted(white.ask("progress")) == ["7ed83bb2", "move-1"]
        unfinished, resigned = (game["id"] for game in white.ask("games")["games"])

        white.ask("watch", game=resigned)
        assert white.game["ending"] == {"winner": "black", "reason": "resign"}
        assert (white.game["seats"]["white"]["name"], white.game["clock"]["black"]) == ("সাদা", 600)
        assert white.game["offer"] == ["rematch", "black"]
        assert (white.game["mine"], white.game["moves"]) == (["white"], ["a2a1", "b2b1"])
        # The first release's reviews could blame the wrong move, so they are worked out again.
        review = white.act("review")
        assert [point["proved"] for point in review["points"]] == [True] * 3 and review["verdicts"]

        white.ask("watch", game=unfinished)
        white.move("b2b1")
        white.until(lambda game: game["moves"] == ["a2a1", "b2b1"])
        assert white.game["view"]["text"] == "xox/..o/o2x2x sanjego"

        kept = [each["id"] for each in white.ask("analyses")["analyses"]]
        assert kept == ([] if sample == "database-1.sql" else ["homework"])
        for id in kept:
            text = white.ask("write", **white.ask("open_analysis", analysis=id)["tree"])
            assert "1. a2a1!? {ভালো} ( 1. b1c1 $2 ) 1-0 {End}" in text
        tree = {"start": "xo", "nodes": [{"parent": -1, "move": ""}]}
        white.ask("keep_analysis", analysis="new", tree=tree, revision=["page", 1])
        assert [each["id"] for each in white.ask("analyses")["analyses"]] == ["new", *kept]
        white.socket.close()
    finally:
        server.kill()


def test_the_table_of_islands(tmp_path, monkeypatch):
    """A table of 5 stones. It is the core's memory, so a change of layout needs a new version."""
    monkeypatch.setenv("CLOBBER_HOME", str(tmp_path))
    shutil.copy(SAMPLES / "islands-1.table", tmp_path / "islands.table")
    image = island_table.stored()
    assert image

    def nodes_with(image):
        values = core.ValueStore(core.Game.CLOBBER, 2**24, 5, image)
        solver, spent = (
            core.Solver(core.Game.CLOBBER, 2**20, 2**20, values, bytes(core.SECRET_BYTES)),
            budget(),
        )
        for seed in range(100):
            position = clustered(Game.CLOBBER, (6, 5), seed, stones=9)
            move = solver.win(to_grid(position), weights.proof_cost_network(Game.CLOBBER), 1, spent)
            assert (move is not None) == (best_result(position) > 0)
        return spent.nodes

    assert nodes_with(image) < nodes_with(None)


def test_the_table_of_outcomes(tmp_path, monkeypatch):
    """A table of 5 stones. It is the core's memory, so a change of layout needs a new version."""
    monkeypatch.setenv("CLOBBER_HOME", str(tmp_path))
    shutil.copy(SAMPLES / "outcomes-1.table", tmp_path / "outcomes-5.table")
    tables = outcome_table.stored(5, 2**20, budget()), core.build_outcome_table(5, budget())
    assert len({table.part(0, 2**20) for table in tables}) == 1


def test_the_package_s_own_data(monkeypatch):
    """Each sample is a few lines of the real file, as it was."""
    monkeypatch.setattr(atlas, "FILE", SAMPLES / "atlas-1.jsonl")
    assert atlas.entries() == [
        atlas.Entry("clobber", "2x2", "white", "white", None, "b1a1", 3, "MCGS")
    ]

    monkeypatch.setattr(book, "FILE", SAMPLES / "book-1.txt")
    monkeypatch.setattr(book, "entries", book.entries.__wrapped__)
    assert str(book.winning_move(Board("xoxox/oxoxo/xoxox/oxoxo/ooxox/..xxo").position)) == "e3e2"
    monkeypatch.setattr(book, "FILE", SAMPLES / "book-2.txt")
    assert str(book.winning_move(Board("xoxox/oxoxo/xoxox/oxoxo/ooxox/..xxo").position)) == "e3e2"
    assert book.lookup(Board("5x6").position).sign == -1

    monkeypatch.setattr(puzzles, "FILE", SAMPLES / "puzzles-1.jsonl")
    [puzzle] = puzzles.puzzles.__wrapped__().values()
    assert (puzzle.id, Board(puzzle.position), str(puzzle.move)) == (
        "7ed83bb2",
        Board("oo/xx/.o"),
        "b1b2",
    )
