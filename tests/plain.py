"""Seeded positions, and plain search over the Python rules: what the core must agree with."""

import functools
import random

from clobber.rules import BLACK, WHITE, Position

# On each side of where a bitboard needs another word (63 | 64 | 65 and 127 | 128 | 129 squares
# with padding), of where a row is longer than a word, and the largest boards.
BOUNDARY_SIZES = [
    (1, 1), (5, 6), (7, 7), (7, 8), (15, 4), (12, 5), (5, 12), (21, 3), (31, 2), (32, 2), (8, 8),
    (62, 1), (63, 1), (64, 1), (1, 65), (10, 10), (15, 8), (42, 3), (63, 2), (2, 64), (11, 11),
    (126, 1), (127, 1), (1, 128), (129, 1), (16, 12), (19, 19), (180, 2), (250, 1), (1, 250),
]  # fmt: skip


def scattered(game, size, seed, density=0.8):
    """Stones at random, with one in two opposite corners so that nothing can be cropped."""
    chance = random.Random(f"{game} {size} {seed}")
    heights = (1, 1, 2, 3) if game.has_towers else (1,)

    def stone():
        return chance.choice((-1, 1)) * chance.choice(heights)

    cells = [stone() * (chance.random() < density) for _cell in range(size[0] * size[1])]
    cells[0], cells[-1] = stone(), stone()
    return Position(game, *size, tuple(cells), chance.choice((WHITE, BLACK)))


def clustered(game, size, seed, stones):
    """A few stones that mostly touch, round both far corners and one more square of a board."""
    chance = random.Random(f"{game} {size} {seed}")
    files, ranks = size
    taken = {(0, 0), (files - 1, ranks - 1), (chance.randrange(files), chance.randrange(ranks))}
    while len(taken) < min(stones, files * ranks):
        file, rank = chance.choice(sorted(taken))
        across, along = chance.choice(((0, 1), (1, 0), (0, -1), (-1, 0)))
        if 0 <= file + across < files and 0 <= rank + along < ranks:
            taken.add((file + across, rank + along))
    full = scattered(game, size, seed, density=1)
    cells = tuple(cell * (full.square(i) in taken) for i, cell in enumerate(full.cells))
    return Position(game, files, ranks, cells, full.turn)


def final_result(position):
    """For the mover: San Jego's score, else -1 less Cannibal's margin. None if play goes on."""
    outcome = position.outcome()
    if outcome is None:
        return None
    if outcome.score is None:
        return -1 - (outcome.margin or 0)
    return outcome.score if position.turn is WHITE else -outcome.score


@functools.lru_cache(maxsize=200_000)
def best_result(position):
    moves = position.legal_moves()
    if not moves:
        return final_result(position)
    return max(-best_result(position.play(move)) for move in moves)


def perft(position, depth):
    moves = position.legal_moves()
    return len(moves) if depth == 1 else sum(perft(position.play(m), depth - 1) for m in moves)
