"""`solve --proof`, `verify` and their Python counterparts."""

import json
import re
import signal
import threading
from dataclasses import replace
from pathlib import Path

import pytest
from proof_file import Claim, ProofFile, numbers, with_checksum

import clobber
from clobber import Board, ClobberError, LimitError, Proof, ProofError
from clobber._native import _checker
from clobber.proofs import writing


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    """The bytes of a proof that White wins 4x4, with claims down to five stones."""
    file = tmp_path_factory.mktemp("proof") / "4x4.proof"
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(writing.SMALL, clobber.Game.CLOBBER, 4)
        clobber.prove("4x4", file, threads=1)
    return file.read_bytes()


@pytest.fixture
def file(tmp_path, written):
    (tmp_path / "4x4.proof").write_bytes(written)
    return tmp_path / "4x4.proof"


@pytest.fixture
def refusal(cli, file):
    """Save a changed proof with its checksum made right, and say why it is refused."""

    def call(proof=None, *arguments, **options):
        if proof:
            proof.save(file, **options)
        result = cli("verify", file, *arguments, "--json")
        answer = json.loads(result.out)
        assert (result.status, answer["valid"]) == (1, False)
        return answer["kind"], answer["claim"], answer["reason"]

    return call


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        ("4x5", {"winner": "white"}),
        ("4x3", {"winner": "black"}),
        ("4x4 --game cannibal --to-move black", {"winner": "black"}),
        ("3x3 --game cannibal --margin", {"winner": "white", "margin": 0}),
        ("3x4 --game sanjego --to-move black", {"winner": "black", "score": -2}),
        ("3x4 --game sanjego-enemy", {"winner": "draw", "score": 0}),
    ],
)
def test_a_proof_is_written_and_holds(cli, tmp_path, arguments, result):
    file = tmp_path / "proof"
    solved = json.loads(cli("solve", *arguments.split(), "--proof", file, "--json").out)
    assert (solved["proof"], solved["bytes"]) == (str(file), file.stat().st_size)
    checked = cli("verify", file, "--json")
    expected = result | {"valid": True, "claims": solved["claims"]}
    assert expected.items() <= solved.items()
    assert expected.items() <= json.loads(checked.out).items()
    assert (checked.status, list(tmp_path.iterdir())) == (0, [file])


def test_in_words(cli, file):
    assert "The proof is in" in cli("solve", "2x2", "--game", "sanjego", "--proof", file).out
    assert cli("verify", file).out.splitlines()[:2] == [
        "ox/xo sanjego",
        "White to move: White wins (proved). The score for White is +4.",
    ]
    file.write_text("a letter")
    assert cli("verify", file).out == "The proof does not hold: the file is not a proof\n"


def test_only_a_checked_proof_makes_a_result_certified(cli, file):
    solved = cli("solve", "3x3").out
    assert "Solved by search" in solved and "certified" not in solved
    assert "Solved by search" in cli("solve", "3x3 + ^").out
    assert "Solved" not in cli("solve", "8x8", "--time", 0.01).out
    assert cli("solve", "3x3", "--proof", file).out.endswith("The result is certified.\n")
    assert cli("verify", file).out.endswith("The result is certified.\n")
    assert "certified" not in cli("solve", "8x8", "--proof", file, "--time", 0.01).out


@pytest.fixture
def by_hand(file):
    """That White, to move, loses xxxo + xo. The values are 0 and * = {0 | 0}."""
    proof = ProofFile(file)
    proof.header = {"position": "xxxo.xo", "winner": "black", "move": None, "small": 3}
    proof.values = numbers(0, 0) + numbers(1, 1, 0, 0)
    # Black answers d1c1 in the small islands, and the move in * by c1d1.
    proof.claims = [Claim(bytes([0, 4, 4, 1, 0b01010110]), 1, [0, 1])]
    return proof


def test_a_proof_made_by_hand_from_the_manual_holds(file, by_hand):
    by_hand.save(file)
    assert clobber.verify(file).outcome.winner == "black"


def test_a_claim_says_nothing_of_a_rest_that_is_not_as_good(by_hand, refusal):
    by_hand.header["position"] = "xxxo.xoo"
    assert refusal(by_hand)[0] == "wrong_root"


def test_a_file_taken_apart_and_put_together_in_small_blocks_holds_and_plays(file):
    proof = ProofFile(file)
    proof.save(file, proof.frames(per_block=1))
    assert clobber.verify(file, "4x4").claims == len(proof.claims) > 100
    strategy, board = Proof(file), Board("4x4")
    while not board.is_game_over():
        board.push(strategy.move(board) if board.turn == "white" else board.legal_moves[-1])
    assert board.outcome().winner == "white"


def test_a_changed_reply_is_refused_with_its_place(file, refusal):
    proof = ProofFile(file)
    last = proof.claims[-1]
    last.replies[0] = 0
    kind, claim, reason = refusal(proof)
    assert (kind, claim) == ("failing_reply", len(proof.claims))
    assert re.match(rf"claim {claim} \([xo./]+, o to move\) fails: after the move \w{{4}}", reason)
    last.replies[0] = 99
    assert refusal(proof)[:2] == ("illegal_reply", claim)


def test_every_reply_that_loses_is_refused(file):
    """The last claim is the position after the first move, whose replies the solver can judge."""
    proof, refused = ProofFile(file), 0
    last = proof.claims[-1]
    last.replies[0] = 99
    proof.save(file)
    with pytest.raises(ProofError) as raised:
        clobber.verify(file)
    rows, move = re.search(r"\((\S+), o to move.*the move (\w+)", str(raised.value)).groups()
    verdicts = clobber.solve_moves(Board(rows, moves=[move]))
    in_reading_order = sorted(
        verdicts, key=lambda m: [(-s.rank, s.file) for s in (m.from_square, m.to_square)]
    )
    for number, reply in enumerate(in_reading_order, 1):
        if verdicts[reply].winner == "white":
            last.replies[0], refused = number, refused + 1
            proof.save(file)
            with pytest.raises(ProofError, match=f"the move {move} and the reply {reply}"):
                clobber.verify(file)
    assert refused


def test_a_missing_or_spare_reply_is_refused(file, refusal):
    proof = ProofFile(file)
    reply = proof.claims[40].replies.pop()
    kind, claim, reason = refusal(proof)
    assert (kind, claim, "a reply is missing" in reason) == ("missing_reply", 41, True)
    proof.claims[40].replies += [reply, reply]
    assert refusal(proof)[:2] == ("spare_reply", 41)


def test_missing_claims_are_refused(file, refusal):
    proof = ProofFile(file)
    claims = proof.claims
    proof.claims = claims[:-1]
    assert refusal(proof)[0] == "wrong_root"
    proof.claims = claims[-1:]
    assert refusal(proof)[:2] == ("failing_reply", 1)


def test_claims_out_of_order_are_refused(file, refusal):
    proof = ProofFile(file)
    proof.claims.append(proof.claims[0])
    assert refusal(proof)[:2] == ("out_of_order", len(proof.claims))


@pytest.mark.parametrize(
    "change",
    [
        {"position": "4x3"},
        {"position": "4x4 black", "winner": "black"},
        {"winner": "black", "move": None},
        {"move": None},
        {"move": "a1a2"},
    ],
)
def test_a_wrong_root_is_refused(file, refusal, change):
    proof = ProofFile(file)
    proof.header |= change
    assert refusal(proof)[0] == "wrong_root"


def test_a_proof_is_not_one_for_other_rules(file, refusal):
    # Which claim fails first depends on the moves that the solver chose.
    kind, _claim, _reason = refusal(ProofFile(file), position="4x4 cannibal")
    assert kind in ("missing_reply", "failing_reply")


def test_a_first_move_that_loses_is_refused(cli, file, refusal):
    clobber.prove("xoxo", file)
    proof = ProofFile(file)
    proof.header["move"] = "b1a1"
    assert refusal(proof) == (
        "wrong_root",
        None,
        "the root is wrong: the claims do not give the stated result for o.xo black",
    )


def test_a_proof_of_another_position_is_refused_when_one_is_named(cli, file, refusal):
    assert cli("verify", file, "4x4").status == 0
    assert refusal(None, "4x4", "--to-move", "black")[0] == "wrong_root"


@pytest.mark.parametrize(("game", "key"), [("sanjego", "score"), ("cannibal", "margin")])
@pytest.mark.parametrize("rows", ["xoo/oxo", "oo.x black"])
def test_a_score_that_is_off_by_one_is_refused(file, refusal, game, key, rows):
    clobber.prove(Board(rows, game=game), file, margin=key == "margin")
    proof = ProofFile(file)
    right = proof.header[key]
    for wrong in (right - 1, right + 1):
        proof.header[key] = wrong
        assert refusal(proof)[0] in ("wrong_root", "header")


def test_a_false_claim_about_a_finished_game_is_refused(file, refusal):
    clobber.prove(Board("xx.o", game="cannibal"), file, margin=True)
    proof, pair = ProofFile(file), bytes([0, 2, 2, 1, 0b01010000])
    proof.claims = [Claim(pair, 1024 + 2, [])]
    proof.save(file)
    clobber.verify(file)
    proof.claims = [Claim(pair, 1024 + 3, [])]
    assert refusal(proof)[:2] == ("wrong_ending", 1)


def test_a_claim_cannot_rest_on_itself(file, refusal):
    clobber.prove(Board("x", game="sanjego"), file)
    proof, tower = ProofFile(file), bytes([0, 1, 1, 1, 0b01000000, 1])
    proof.claims = [Claim(tower, 1024 + 1, [0])]
    proof.save(file)
    clobber.verify(file)
    proof.claims = [Claim(tower, 1024 + 2, [0])]
    assert refusal(proof)[:2] == ("failing_reply", 1)


def test_an_island_cancels_its_negative_and_nothing_else(file, by_hand, refusal):
    by_hand.claims, by_hand.header["small"] = [], 0
    by_hand.header["position"] = "xxo.x/....o/....o"
    by_hand.save(file)
    clobber.verify(file)
    for rows in ("xxo.oxx", "xxo.oxo", "xxo.oox.oox"):
        assert refusal(by_hand, position=rows)[0] == "wrong_root"


def test_a_cut_off_file_is_refused_wherever_it_ends(file, written):
    for length in [*range(0, len(written), 23), *range(len(written) - 40, len(written))]:
        cuts = [written[:length]]
        if written.index(b"}\n") < length < len(written) - 32:
            cuts.append(with_checksum(written[:length]))
        for data in cuts:
            file.write_bytes(data)
            with pytest.raises(ProofError, match="cut off"):
                clobber.verify(file)


def test_damage_is_refused(file, written, refusal):
    for place in range(0, len(written), 17):
        file.write_bytes(written[:place] + bytes([written[place] ^ 4]) + written[place + 1 :])
        with pytest.raises(ProofError):
            clobber.verify(file)
    file.write_bytes(written + b"\n")
    assert refusal()[0] == "damaged"
    file.write_bytes(with_checksum(written[:-40] + bytes(8)))
    assert refusal() == ("damaged", None, "frame 1 cannot be unpacked")


@pytest.mark.parametrize(
    "change",
    [
        {"position": 5}, {"position": "xq"}, {"winner": "draw"}, {"winner": "black"},
        {"margin": 1}, {"score": 1}, {"move": "first"}, {"small": 99}, {"small": True},
        {"claims": 1}, {"blocks": -1},
    ],
)  # fmt: skip
def test_a_wrong_header_is_refused(file, refusal, change):
    assert refusal(ProofFile(file), **change)[0] == "header"


def test_what_cannot_be_checked_is_not_called_false(cli, file, written):
    assert cli("verify", file, "--time", 1e-9).status == 2
    assert cli("verify", file.parent).status == cli("verify", file.parent / "none").status == 2
    file.write_bytes(written.replace(b"proof 1", b"proof 3"))
    result = cli("verify", file, "--json")
    assert (result.status, result.out, "newer version" in result.err) == (2, "", True)


def test_too_little_memory_is_a_clear_refusal(cli, file, written):
    result = cli("solve", "4x5", "--proof", file, "--memory", "2M", "--threads", 1)
    assert (result.status, "more with --memory" in result.err) == (2, True)
    assert "White wins" in result.out
    assert file.read_bytes() == written
    clobber.prove("8x3", file)
    with pytest.raises(LimitError, match="memory"):
        clobber.verify(file, memory="1M")


def test_at_the_time_limit_the_old_file_stays(cli, file, written):
    result = cli("solve", "8x8", "--proof", file, "--time", 0.05, "--json")
    answer = json.loads(result.out)
    assert (result.status, answer["winner"], answer["proof"]) == (0, "unknown", None)
    assert "no proof was written" in result.err
    assert (file.read_bytes(), list(file.parent.iterdir())) == (written, [file])


def test_the_walk_hears_stop_and_ctrl_c(file, written, monkeypatch):
    # An easy solve with a proof of ages: no island is small, so every line goes to its end.
    monkeypatch.setitem(writing.SMALL, clobber.Game.CLOBBER, 0)
    board, stop = Board("xo" * 22), threading.Event()
    with pytest.raises(LimitError, match="no proof"):
        clobber.prove(board, file, progress=lambda *_: stop.set(), stop=stop)
    with pytest.raises(KeyboardInterrupt):
        clobber.prove(board, file, progress=lambda *_: signal.raise_signal(signal.SIGINT))
    assert (file.read_bytes(), list(file.parent.iterdir())) == (written, [file])


def test_a_write_that_fails_leaves_the_old_file(file, written, monkeypatch):
    def full_disk(_file):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"4x4\.proof"):
        clobber.prove("2x2", file)
    assert (file.read_bytes(), list(file.parent.iterdir())) == (written, [file])


def test_a_bad_target_is_refused_before_the_solve(cli, file):
    file.write_text("my thesis")
    for target, message in [
        (file, "is not a proof"),
        (file.parent, "not an ordinary file"),
        (file.parent / "none" / "proof", "none/proof: No such file"),
    ]:
        result = cli("solve", "10x10", "--proof", target)
        assert (result.status, message in result.err) == (2, True)
    assert file.read_text() == "my thesis"
    assert cli("solve", "2x2", "--both", "--proof", file.parent / "new").status == 2


def test_a_proof_has_no_move_for_the_loser_or_off_its_lines(file):
    proof, start = Proof(file), Board("4x4").position
    for position in (replace(start, turn=clobber.BLACK), "5x5", Board("4x4", game="cannibal")):
        with pytest.raises(ProofError, match="no move"):
            proof.move(position)
    with pytest.raises(ClobberError, match="over"):
        proof.move("x.o")


def test_the_checker_includes_nothing_of_the_core():
    native = Path(__file__).parents[2] / "native"
    own = {file.name for file in (native / "checker").iterdir()}
    for name in own:
        assert set(re.findall(r'#include "(.*)"', (native / "checker" / name).read_text())) <= own


@pytest.mark.parametrize(("game", "has_score"), [("konane", False), ("", True), ("sanjego", False)])
def test_the_checker_refuses_a_game_that_it_does_not_know(game, has_score):
    with pytest.raises(ValueError, match="has no rules"):
        _checker.Checker(game, has_score, 0, 2**20, lambda: None)
