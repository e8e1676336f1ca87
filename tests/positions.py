"""Hypothesis strategies for positions and games."""

from hypothesis import strategies as st

from clobber import Board, Color, Game
from clobber.rules import Position

SMALL = st.tuples(st.integers(1, 5), st.integers(1, 5))
ANY_SIZE = SMALL | st.sampled_from([(8, 8), (10, 10), (28, 2), (2, 12), (250, 1), (1, 101)])


@st.composite
def positions(draw, games=tuple(Game), sizes=ANY_SIZE):
    game = draw(st.sampled_from(games))
    files, ranks = draw(sizes)
    stones = [-1, -1, 0, 1, 1]
    if game.has_towers:
        stones += [2, -2] if files * ranks > 25 else [3, -12]
    chance = draw(st.randoms(use_true_random=True))
    cells = tuple(chance.choices(stones, k=files * ranks))
    return Position(game, files, ranks, cells, draw(st.sampled_from(Color)))


@st.composite
def boards(draw, games=tuple(Game), sizes=ANY_SIZE):
    """A board with up to 30 moves played on it."""
    board = Board(draw(positions(games, sizes)))
    chance = draw(st.randoms(use_true_random=True))
    for _ply in range(draw(st.integers(0, 30))):
        if moves := list(board.legal_moves):
            board.push(chance.choice(moves))
    return board
