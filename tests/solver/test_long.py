"""Solves in jobs, and their checkpoints."""

import json
import subprocess
import sys
import time
from contextlib import closing

import plain
import pytest

import clobber
from clobber import Board, Game, _native
from clobber.rules import ENGINE_GAMES
from clobber.solver import solver
from clobber.solver.distributed.checkpoint import Checkpoint
from clobber.solver.distributed.executor import LocalExecutor
from clobber.solver.distributed.graph import JobGraph
from clobber.solver.distributed.jobs import Job, JobResult, Question, do
from clobber.solver.distributed.progress import progress_of
from clobber.solver.distributed.scheduler import Scheduler

MEMORY = 2**24


class SeveralWorkers(LocalExecutor):
    """Jobs end in another order than they were given out, and some are cancelled."""

    def workers(self):
        return "abc"


@pytest.fixture
def solve(cli, tmp_path):
    def call(*arguments):
        usual = {"--checkpoint": tmp_path, "--threads": 1, "--memory": MEMORY, "--job-nodes": 200}
        unset = (f"{name}={value}" for name, value in usual.items() if name not in arguments)
        return cli("solve", *unset, *arguments)

    return call


@pytest.mark.parametrize("game", ENGINE_GAMES)
@pytest.mark.parametrize("executor", [LocalExecutor, SeveralWorkers])
def test_the_smallest_jobs_give_the_result_of_plain_search(game, executor, monkeypatch):
    # Otherwise the values of the islands would settle these positions in their first job.
    monkeypatch.setitem(solver.SMALL_ISLAND, Game.CLOBBER, 2)
    scheduler = Scheduler(executor(solver.Solver(game, MEMORY), 1), job_nodes=1)
    for seed in range(8):
        position = plain.clustered(game, ((3, 3), (4, 2))[seed % 2], seed, 6)
        *_earlier, bounds = scheduler.narrow(position, 1, _native.budget())
        assert bounds.least == bounds.most == plain.best_result(position)
        if bounds.move is not None:
            assert -plain.best_result(position.play(bounds.move)) == bounds.least
    assert any(each.open_moves for each in scheduler.graph.results.values())


@pytest.mark.parametrize(
    "line", ["4x5 --both", "4x4 --all-moves", "3x3 --game cannibal --margin", "3x3 --game sanjego"]
)
def test_a_finished_solve_is_answered_from_its_checkpoint(cli, solve, line):
    def verdicts(answer):
        return {
            key: verdicts(value) if isinstance(value, dict) else value
            for key, value in answer.items()
            if key not in ("move", "reply", "nodes", "seconds")
        }

    first, again = (json.loads(solve(*line.split(), "--json").out) for _run in range(2))
    expected = verdicts(json.loads(cli("solve", *line.split(), "--json").out))
    assert verdicts(again) == verdicts(first)
    assert verdicts(first).items() >= expected.items()
    assert (again["nodes"], again["total_nodes"], again["open"]) == (0, first["nodes"], {})


def test_what_is_shown_as_settled_on_the_way_is_true(solve, tmp_path):
    start = clobber.solver.solving.as_position("6x3")
    solve("6x3")
    with closing(Checkpoint(tmp_path, start)) as checkpoint:
        results = list(checkpoint.results.items())
    verdicts = {}
    for count in range(1, len(results), len(results) // 6):
        found = progress_of(JobGraph(dict(results[:count])), start, None)
        assert found.nodes_left > 0
        verdicts |= {start.play(move): verdict for move, verdict in found.moves.items()}
        for move, replies in found.replies.items():
            verdicts |= {start.play(move).play(reply): each for reply, each in replies.items()}
    refuted = [position for position, verdict in verdicts.items() if verdict is False]
    assert refuted and True not in verdicts.values()
    assert all(clobber.solve(each, threads=1).winner == each.turn for each in refuted)


def graph_of_first_moves(logit):
    """Each first move of 4x5 is predicted to take 2^20 nodes, and has this logit for Black."""
    start = Board("4x5").position
    root, cost = Question.of(start, None), 20 * _native.core.SCORE_PER_LOGIT
    moves = [_native.from_move(root.position, move) for move in root.position.legal_moves()]
    split = JobResult(None, [(*move, logit, cost, cost) for move in moves], 1, 0)
    return JobGraph({root: split}), start, root


def refute(graph, leaf):
    move = _native.from_move(leaf.position, leaf.position.legal_moves()[0])
    graph.take_back(leaf, JobResult(move, [], 2**16, 0))


@pytest.mark.parametrize(("logit", "at_first"), [(2000, 3), (-2000, 1)])
def test_workers_share_out_likely_wins_only_once_a_job_has_settled_a_question(logit, at_first):
    graph, _start, root = graph_of_first_moves(logit)
    leaves = [graph.lend(root, worker) for worker in "abc"]
    assert len(set(leaves) - {None}) == at_first
    refute(graph, leaves[0])
    assert len({graph.lend(root, worker) for worker in "def"} - {None}) == 3


def test_predictions_are_scaled_by_what_jobs_took_also_after_a_restart():
    graph, start, root = graph_of_first_moves(2000)
    assert graph.cost_scale == 1
    for _job in range(8):
        refute(graph, graph.lend(root, "a"))
    restarted = JobGraph(graph.results)
    left = progress_of(restarted, start, None).nodes_left
    assert graph.cost_scale == restarted.cost_scale == pytest.approx(2 / 17)
    assert left == pytest.approx(graph.expected_nodes(root) * 2 / 17, rel=0.05)


def test_a_move_that_was_passed_over_is_not_shown_as_refuted():
    start = Board("xoxo/ooxx/xxoo/oxox", game="cannibal").position
    for target in (None, 1):
        root = Question.of(start, target)
        result = do(Job(root, 1, 60), solver.Solver(start.game, MEMORY), 1, lambda *_used: False)
        found = progress_of(JobGraph({root: result}), start, target)
        assert len(result.open_moves) < len(found.moves)
        assert set(found.moves.values()) == {None}


def test_a_time_limit_says_how_far_the_solve_has_come(solve):
    solve("6x6", "--time", 0.05)
    assert "First moves refuted: 0 of 60" in (out := solve("6x6", "--time", 1e-9).out)
    assert "unknown" in out
    answer = json.loads(solve("6x6", "--time", 1e-9, "--json").out)
    assert list(answer["open"]["white"]["moves"].values()) == [None] * 60


def test_a_killed_solve_goes_on_with_other_threads(solve, tmp_path):
    file = tmp_path / "solve.jsonl"
    command = [sys.executable, "-m", "clobber", "solve", "4x6", "--checkpoint", tmp_path]
    with subprocess.Popen([*command, "--job-nodes=1", "--memory=16M"]) as process:
        try:
            while not file.exists() or file.read_bytes().count(b"\n") < 20:
                assert process.poll() is None
                time.sleep(0.01)
            assert "another solve is using" in solve("4x6").err
        finally:
            process.kill()
    kept = file.read_bytes().rpartition(b"\n")[0]
    file.write_bytes(kept + b'\n{"cells":[1,')
    answer = json.loads(solve("4x6", "--threads", 2, "--job-nodes", 10**6, "--json").out)
    assert answer["winner"] == "black" and answer["total_nodes"] > answer["nodes"] > 0
    assert file.read_bytes().startswith(kept)
    assert json.loads(solve("4x6", "--json").out)["nodes"] == 0


@pytest.mark.parametrize(
    ("change", "line", "reason"),
    [
        ((b"", b""), "5x4", "another position"),
        ((b"", b""), "4x4 --to-move black", "another position"),
        ((b"", b""), "4x4 --game cannibal", "another game"),
        ((b'"version":1', b'"version":2'), "4x4", "format version 2"),
        ((b"clobber-solve", b"clobber-match"), "4x4", "not a solve's checkpoint"),
        ((b"[-1,", b"[1,"), "4x4", "line 2 of"),
        ((b'{"cells"', b"\xff\0"), "4x4", "line 2 of"),
        ((b"", b""), "4x4 --recheck", "use another folder"),
        ((b'1"}', b'1","recheck":true}'), "4x4", "use another folder"),
        ((b"", b""), "4x4 --proof p --recheck", "leave out"),
        ((b"", b""), "4x4 --job-nodes 0", "--job-nodes must be"),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(solve, tmp_path, change, line, reason):
    solve("4x4")
    file = tmp_path / "solve.jsonl"
    file.write_bytes(data := file.read_bytes().replace(*change, 1))
    result = solve(*line.split())
    assert (result.status, result.out) == (2, "") and reason in result.err
    assert file.read_bytes() == data


@pytest.mark.parametrize("line", ["5x4", "6x3", "4x4 --game cannibal", "4x3 --game sanjego"])
def test_a_recheck_comes_to_the_same_result_by_another_path(cli, tmp_path, line):
    command = "solve", *line.split(), "--threads", 1, "--json", "--checkpoint"
    first = json.loads(cli(*command, tmp_path / "first").out)
    second, again = (json.loads(cli(*command, tmp_path, "--recheck").out) for _run in range(2))
    assert (first["winner"], first.get("score")) == (second["winner"], second.get("score"))
    assert first["nodes"] != second["nodes"] == again["total_nodes"] and again["nodes"] == 0


def test_jobs_take_islands_as_large_as_a_plain_solve_does(cli, tmp_path):
    line = "solve", "4x6", "--game", "cannibal", "--threads", 1, "--json"
    plainly, in_jobs = cli(*line, "--fresh"), cli(*line, "--checkpoint", tmp_path)
    assert json.loads(in_jobs.out)["nodes"] == json.loads(plainly.out)["nodes"]


def test_any_line_may_be_deleted(solve, tmp_path):
    solve("6x3")
    file = tmp_path / "solve.jsonl"
    file.write_bytes(b"".join(file.read_bytes().splitlines(keepends=True)[::2]))
    assert "Black wins (proved)" in solve("6x3").out


def test_images_of_a_position_are_one_question():
    def question(rows, mover="white"):
        return Question.of(clobber.solver.solving.as_position(Board(rows, to_move=mover)), None)

    assert question("xo./xxo/...") == question("xx./ox./.o.") == question(".xo/xoo/...", "black")
    assert question("xo./xxo/...") != question("xo./xxo/...", "black")
