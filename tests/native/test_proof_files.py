"""The writer and the checker of proofs, against plain search. The sanitizers run these too."""

import random
from contextlib import suppress

import plain
import pytest
from proof_file import ProofFile

import clobber
from clobber import Board, Game, LimitError, ProofError
from clobber.proofs import writing

# The game, whether a margin is asked for, and the most stones of a small island.
KINDS = [
    (Game.CLOBBER, False, 0), (Game.CLOBBER, False, 4), (Game.CANNIBAL, False, 3),
    (Game.CANNIBAL, True, 0), (Game.SANJEGO, False, 0), (Game.SANJEGO_ENEMY, False, 0),
]  # fmt: skip


@pytest.fixture
def prove(tmp_path, monkeypatch):
    def call(position, margin=False, small=4):
        monkeypatch.setitem(writing.SMALL, position.game, small)
        clobber.prove(position, tmp_path / "proof", margin=margin, threads=1, memory="64M")
        return tmp_path / "proof"

    return call


def stated_result(proof):
    """For the mover, as plain search counts it, and whether more than its sign is stated."""
    outcome, mover = proof.outcome, proof.board.turn
    size = abs(outcome.score) if outcome.score is not None else 1 + (outcome.margin or 0)
    return size if outcome.winner is mover else -size, len(proof.sides) == 2


def is_true(proof):
    (stated, exactly), best = stated_result(proof), plain.best_result(proof.board.position)
    return stated == best if exactly else stated * best > 0


def worst_ending(proof, position, side, seen):
    """For `side`, who plays by the proof against every line."""
    if position not in seen:
        if position.is_over():
            seen[position] = plain.final_result(position) * (1 if position.turn is side else -1)
        else:
            moves = [proof.move(position)] if position.turn is side else position.legal_moves()
            seen[position] = min(worst_ending(proof, position.play(m), side, seen) for m in moves)
    return seen[position]


@pytest.mark.parametrize(("game", "margin", "small"), KINDS)
def test_a_proof_holds_says_the_truth_and_keeps_it_against_every_line(prove, game, margin, small):
    sizes = [(3, 3), (5, 2), (11, 1)] if game is Game.CLOBBER else [(4, 2), (9, 1)]
    positions = [plain.scattered(game, size, seed) for size in sizes for seed in range(4)]
    positions += [plain.clustered(game, size, 0, 8) for size in [(19, 19), (1, 250)]]
    texts = ["x.o", ".", "o.xx", "xx.o", "xxoxo.oxoxx", "xxoxo.oxoox", "xoox.xoox"]
    for position in positions + [Board(text, game=game).position for text in texts]:
        proof = clobber.verify(prove(position, margin, small), position)
        assert is_true(proof), position
        stated, exactly = stated_result(proof)
        for side in proof.sides:
            promised = (stated if side is position.turn else -stated) if exactly else 1
            assert worst_ending(proof, position, side, {}) >= promised, position


@pytest.mark.parametrize("game", [Game.CLOBBER, Game.CANNIBAL])
@pytest.mark.parametrize("size", [(5, 3), (4, 4), (9, 9)])
@pytest.mark.parametrize("seed", range(4))
def test_the_writers_bitboards_and_the_checkers_squares_agree(prove, game, size, seed):
    """Too large for plain search, so that there are several islands, and sums of their values."""
    position = plain.scattered(game, size, seed, density=0.85 if size[0] < 9 else 0.3)
    proof = clobber.verify(prove(position, small=3), position)
    assert proof.outcome.winner == clobber.solve(position, threads=1, memory="16M").winner


@pytest.mark.parametrize("game", [Game.CLOBBER, Game.CANNIBAL])
def test_the_checkers_values_alone_give_the_winner_and_no_other(prove, game):
    """With every island small there are no claims, so the checker stands on its own arithmetic."""
    file = prove(Board("x.o").position)
    proof = ProofFile(file)
    for seed in range(40):
        position = plain.scattered(game, (4, 3) if seed % 2 else (14, 1), seed, density=0.6)
        proof.header |= {"position": Board(position).text(), "small": 14}
        proof.header["winner"] = position.turn.opponent
        proof.save(file)
        if plain.best_result(position) < 0:
            clobber.verify(file)
        else:
            with pytest.raises(ProofError, match="root is wrong"):
                clobber.verify(file)


@pytest.mark.parametrize(("game", "margin", "small"), KINDS)
def test_no_change_to_the_bytes_proves_a_falsehood_or_does_harm(prove, game, margin, small):
    chance = random.Random(f"{game} {margin} {small}")
    position = Board("xoxo/oxox/x..." if game is Game.CLOBBER else "4x2", game=game).position
    file = prove(position, margin, small)
    proof, kinds = ProofFile(file), set()
    frames, header = proof.frames(), proof.header
    for _trial in range(150):
        changed = [bytearray(frame) for frame in frames]
        frame = chance.choice([frame for frame in changed if frame])
        for _change in range(chance.choice((0, 1, 1, 1, 4))):
            frame[chance.randrange(len(frame))] = chance.choice(
                (0, 1, 2, 255, chance.randrange(256))
            )
        proof.header = dict(header)
        if chance.random() < 0.3:
            other = position.play(chance.choice(position.legal_moves()))
            proof.header["position"] = Board(other, to_move=position.turn).text()
        proof.save(file, changed)
        try:
            assert is_true(clobber.verify(file, memory="64M"))
        except ProofError as error:
            kinds.add(error.kind)
        with suppress(ProofError, LimitError):
            clobber.Proof(file).move(position.play(position.legal_moves()[0]))
    assert {"malformed", "failing_reply", "wrong_root"} <= kinds
