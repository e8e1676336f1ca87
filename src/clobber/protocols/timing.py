"""How much of a clock to spend on one move."""

from math import inf

from clobber.rules import Position
from clobber.rules.islands import live_islands
from clobber.solver.solver import stones_in_large_islands

SHORTEST = 0.001  # UCI counts whole milliseconds.

# A player makes about three moves for ten stones, and the last of them are proved at once.
_STONES_A_MOVE = 4
# In Clobber the game is open while its large islands have more stones than the solver takes at
# once, and each turn of both players takes so many off them.
_SOLVED_STONES, _LARGE_STONES_A_MOVE = 24, 3.5
# Above this many the search sees little, so a move gets less: half its share at the start of 10x10.
_OPENING_STONES, _STONES_TO_HALVE = 60, 40
# The estimate is rough, so the last moves never get all that is left.
_FEWEST_MOVES = 3
# Kept back for a pause of the machine or the GUI, several times the usual.
_RESERVE_IN_OVERHEADS = 5
# With `movestogo 1` or a large increment, the even share could be the whole clock.
_LARGEST_SHARE = 0.7


def seconds_for_move(
    position: Position, left: float, increment: float, moves_to_go: int | None, overhead: float
) -> float:
    """A share of the time in hand and to come. Every move is taken to lose `overhead`."""
    moves = min(max(most_steps_left(position) / _STONES_A_MOVE, _FEWEST_MOVES), moves_to_go or inf)
    shares = min(max(_shares(position), _FEWEST_MOVES), moves_to_go or inf)
    in_hand = left - _RESERVE_IN_OVERHEADS * overhead
    gain = increment - overhead
    # What the moves of a solved game gain comes too late, but what they lose must be kept for them.
    share = (in_hand + min((shares - 1) * gain, (moves - 1) * gain)) / shares
    return max(min(share, _LARGEST_SHARE * in_hand), SHORTEST)


def _shares(position: Position) -> float:
    """How many times this move's share the moves that still need thought should get in all."""
    if not position.rules.is_win_or_loss:
        return most_steps_left(position) / _STONES_A_MOVE
    stones = stones_in_large_islands(position)
    opening = min(max(stones - _OPENING_STONES, 0) / _STONES_TO_HALVE, 1)
    return (stones - _SOLVED_STONES) / _LARGE_STONES_A_MOVE * (1 + opening)


def most_steps_left(position: Position) -> int:
    """A bound on both players' moves, passes aside: each empties a square of its island."""
    return sum(len(island) - 1 for island in live_islands(position))
