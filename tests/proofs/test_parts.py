"""Proofs in parts: on threads and workers, within memory, resumed, and tampered with."""

import json
import random
import signal
import subprocess
import sys
import threading
from dataclasses import replace

import pytest
from proof_file import ProofInParts

import clobber
from clobber import Board, LimitError, ProofError
from clobber.proofs import checking, jobs, part_store, writing

ALL = b"\xff" * 64
"""Chooses every claim of a part."""


@pytest.fixture(scope="module", autouse=True)
def small_parts():
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(writing.SMALL, clobber.Game.CLOBBER, 4)
        patch.setitem(writing.SMALL, clobber.Game.CANNIBAL, 2)
        patch.setattr(writing, "_LEAST_CLAIMS", 24)
        patch.setattr(writing, "_LEAST_WRITER_MEMORY", 1)
        yield


@pytest.fixture(scope="module")
def written(tmp_path_factory, small_parts):
    folder = tmp_path_factory.mktemp("parts")
    for name in ("4x4", "7x2"):
        clobber.prove(name, folder / name, threads=1)
    return folder


@pytest.fixture
def file(tmp_path):
    return tmp_path / "proof"


@pytest.fixture
def proof(written):
    return ProofInParts(written / "4x4")


def refusal(proof, file):
    proof.save(file)
    with pytest.raises(ProofError) as caught:
        clobber.verify(file, threads=2)
    return caught.value


def calls_of(monkeypatch, owner, name, after=lambda count: None):
    calls, original = [], getattr(owner, name)

    def counted(self, first, *rest):
        result = original(self, first, *rest)
        calls.append(first)
        after(len(calls))
        return result

    monkeypatch.setattr(owner, name, counted)
    return calls


@pytest.mark.parametrize("threads", [1, 2, 5])
@pytest.mark.parametrize(
    ("text", "margin"),
    [
        ("4x4", False),
        ("4x4 cannibal", False),
        ("4x3 cannibal", True),
        ("4x3 sanjego", False),
        ("4x3 sanjego-enemy", False),
    ],
)
def test_a_proof_in_parts_holds_and_plays(file, text, margin, threads):
    clobber.prove(text, file, margin=margin, threads=threads)
    assert len(ProofInParts(file).parts) > 1
    assert list(file.parent.iterdir()) == [file]
    proof, chance = clobber.verify(file, text, threads=threads), random.Random(threads)
    assert (proof.outcome.winner or "draw") == clobber.solve(text).winner
    side = proof.outcome.winner or clobber.BLACK
    for _game in range(5):
        board = proof.board
        while not board.is_game_over():
            board.push(
                proof.move(board) if board.turn is side else chance.choice(board.legal_moves)
            )
        assert board.outcome().winner in (side, proof.outcome.winner)


def test_parts_put_together_by_the_manual_hold(proof, file):
    proof.save(file)
    assert clobber.verify(file, "4x4").claims == proof.header["claims"]


def test_a_missing_part_never_passes(written, file):
    for gone in range(1, len(ProofInParts(written / "4x4").parts) + 1):
        proof = ProofInParts(written / "4x4")
        del proof.parts[gone - 1]
        # The others may use all that is left.
        for number, part in enumerate(proof.parts):
            part.uses = [(earlier + 1, ALL) for earlier in range(number)]
        assert refusal(proof, file).kind in ("failing_reply", "wrong_root")


@pytest.mark.parametrize("seed", range(10))
def test_a_part_before_one_that_it_rests_on_never_passes(proof, file, seed):
    chance, parts = random.Random(seed), proof.parts
    late = chance.choice([n for n, part in enumerate(parts) if part.uses])
    early = chance.choice(parts[late].uses)[0] - 1
    parts[early], parts[late] = parts[late], parts[early]
    assert refusal(proof, file).kind == "out_of_order"
    # With the numbers put right it is still so, though no claim is false.
    moved = {early + 1: late + 1, late + 1: early + 1}
    for part in parts:
        part.uses = [(moved.get(number, number), bits) for number, bits in part.uses]
    assert refusal(proof, file).kind == "out_of_order"
    for number, part in enumerate(parts):
        part.uses = [(earlier + 1, ALL) for earlier in range(number)]
    assert refusal(proof, file).kind == "failing_reply"


@pytest.mark.parametrize("seed", range(10))
def test_a_part_of_another_proof_never_passes(written, proof, file, seed):
    chance = random.Random(seed)
    place = chance.randrange(len(proof.parts))
    proof.parts[place] = replace(chance.choice(ProofInParts(written / "7x2").parts), uses=[])
    for number, part in enumerate(proof.parts):
        part.uses = [(earlier + 1, ALL) for earlier in range(number)]
    assert refusal(proof, file).kind in ("failing_reply", "wrong_root")


@pytest.mark.parametrize("uses", [(1, 2), (2, 1), (2, 2), (0, 1), (-1, 1), (True, 1), ("1", 1)])
def test_a_circle_of_parts_never_passes(proof, file, uses):
    proof.parts = [replace(proof.parts[-1], uses=[(number, ALL)]) for number in uses]
    assert refusal(proof, file).kind == "out_of_order"


@pytest.mark.parametrize("seed", range(10))
def test_a_fault_is_found_in_any_part_and_numbered_in_the_whole(proof, file, seed):
    claims = [claim for part in proof.parts for claim in part.claims]
    number = random.Random(seed).randrange(len(claims))
    claims[number].replies.append(1)
    error = refusal(proof, file)
    assert (error.kind, error.claim) == ("spare_reply", number + 1)


def test_a_part_rests_only_on_the_claims_that_it_chooses(proof, file):
    last = proof.parts[-1]
    last.uses = [(number, bytes(len(bits))) for number, bits in last.uses]
    assert refusal(proof, file).kind == "failing_reply"
    last.uses = [(number, b"") for number, _bits in last.uses]
    assert refusal(proof, file).kind == "malformed"


def test_true_parts_prove_no_other_root(proof, file):
    proof.header |= {"winner": "black", "move": None}
    assert refusal(proof, file).kind == "wrong_root"


def test_writing_goes_on_from_its_checkpoint(file, tmp_path, monkeypatch):
    stop, folder = threading.Event(), tmp_path / "run"
    added = calls_of(monkeypatch, part_store.PartStore, "add", lambda n: n == 4 and stop.set())
    with pytest.raises(LimitError, match="no proof"):
        clobber.prove("4x4", file, checkpoint=folder, threads=1, stop=stop)
    assert (len(added), file.exists()) == (4, False)
    clobber.prove("4x4", file, checkpoint=folder, threads=2)
    assert len(ProofInParts(file).parts) == len({record.digest for record in added}) > 4

    whole, count = file.read_bytes(), len(added)
    file.unlink()
    clobber.prove("4x4", file, checkpoint=folder)
    assert (file.read_bytes(), len(added)) == (whole, count)

    (folder / "parts" / added[1].digest).unlink()
    (folder / "parts" / added[3].digest).write_bytes(b"damaged")
    for _run in range(2):
        clobber.prove("4x4", file, checkpoint=folder)
        assert len(added) > count and clobber.verify(file, "4x4")


KILLED_AT_A_SYNC = """
import os, signal, sys, clobber
from clobber.proofs import writing
writing.SMALL[clobber.Game.CLOBBER], writing._LEAST_CLAIMS = 4, 24
file, folder, *syncs = sys.argv[1:]
os.fsync = lambda _file: syncs.pop() if syncs else os.kill(os.getpid(), signal.SIGKILL)
if not os.path.exists(file):
    clobber.prove("4x4", file, checkpoint=folder, threads=1)
clobber.verify(file, "4x4", checkpoint=folder)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGKILL")
def test_a_writer_and_a_check_that_are_killed_go_on(file, tmp_path):
    """No run lives long enough to write or to check all the parts."""
    command = [sys.executable, "-c", KILLED_AT_A_SYNC, file, tmp_path / "run", *"." * 13]
    was_written = []
    while (status := subprocess.run(command, check=False).returncode) == -signal.SIGKILL:
        was_written.append(file.exists())
        assert len(was_written) < 20
    assert (status, set(was_written)) == (0, {False, True})
    assert clobber.verify(file, "4x4")


HOOK = "/".join(["xoxoxoxo"] + ["o.......", "x......."] * 3)
"""One island, whose box is too large for a small key."""


@pytest.mark.parametrize("text", ["4x4", "4x4 cannibal", f"{HOOK} cannibal"])
def test_a_writer_makes_no_claim_again_that_it_has_learned(file, monkeypatch, text):
    def forget(self, job, poll):
        self._writer = None
        return do(self, job, poll)

    do = jobs.Worker.do
    monkeypatch.setattr(jobs.Worker, "do", forget)
    monkeypatch.setattr(writing, "_LEAST_CLAIMS", 4)
    clobber.prove(text, file, threads=1)
    clobber.verify(file, text)
    proof = ProofInParts(file)
    assert len(proof.parts) > 2
    monkeypatch.setattr(jobs.Worker, "do", do)
    assert clobber.prove(text, file, threads=1).claims == proof.header["claims"]


def test_a_checkpoint_serves_one_proof(cli, file, tmp_path):
    line = ["solve", "3x3 cannibal", "--proof", file, "--checkpoint", tmp_path / "run"]
    assert cli(*line).status == 0
    result = cli(*line, "--margin")
    assert (result.status, "for another proof" in result.err) == (2, True)


def test_a_check_goes_on_from_its_checkpoint(cli, proof, file, tmp_path, monkeypatch):
    proof.save(file)
    stop, folder = threading.Event(), tmp_path / "run"
    calls_of(monkeypatch, checking.CheckJournal, "add", lambda n: n == 3 and stop.set())
    with pytest.raises(LimitError):
        clobber.verify(file, checkpoint=folder, stop=stop)
    checked = calls_of(monkeypatch, checking._PartsCheck, "_check")
    assert cli("verify", file, "--checkpoint", folder).status == 0
    assert sorted(part.number for part in checked) == list(range(4, len(proof.parts) + 1))

    proof.parts[0].claims[0].replies.append(1)
    proof.save(file)
    assert cli("verify", file, "--checkpoint", folder).status == 1


def test_a_writer_that_runs_out_of_memory_goes_on_with_fewer_claims(file, monkeypatch):
    def run_out(count):
        if count in (4, 9):
            raise MemoryError

    calls_of(monkeypatch, jobs.Worker, "_write", run_out)
    # Half of the memory is the writer's, so it has room for 64 claims.
    monkeypatch.setattr(jobs, "_BYTES_PER_CLAIM", 2**19)
    clobber.prove("4x4", file, memory="64M", threads=1)
    assert clobber.verify(file, "4x4").claims > 64


def test_parts_too_large_for_a_thread_s_share_get_all_the_memory(proof, file, monkeypatch):
    proof.save(file)
    original = checking.new_checker
    monkeypatch.setattr(
        checking,
        "new_checker",
        lambda header, memory, poll: original(header, memory if memory > 2**23 else 0, poll),
    )
    assert clobber.verify(file, memory="16M", threads=2)
    with pytest.raises(LimitError, match="memory"):
        clobber.verify(file, memory="8M", threads=2)


@pytest.mark.parametrize("rows", ["xxo/oox", "xoo/oxx", "oox/xxo", "xo/xo/ox"])
def test_a_turned_or_mirrored_board_is_said_to_be_one(cli, file, rows):
    proof = clobber.prove("oxx/xoo", file)
    result = cli("verify", file, rows)
    assert (result.status, "turned or mirrored" in result.out) == (0, True)
    assert json.loads(cli("verify", file, rows, "--json").out)["turned"]
    assert "turned" not in cli("verify", file, "oxx/xoo").out
    assert cli("verify", file, rows, "--to-move", "black").status == 1
    assert clobber.solve(Board(rows)).winner == proof.outcome.winner
