"""The stones that can no longer matter."""

from clobber.rules import Position


def idle_stones(position: Position) -> list[int]:
    """Their places in `cells`. Without them, every game from here would end the same way."""
    cells = position.cells
    frozen: list[int] = []
    for island in position.islands():
        places = list(map(position.index, island))
        has_one_colour = len({cells[place] > 0 for place in places}) == 1
        if len(places) == 1 or (has_one_colour and not position.game.takes_own):
            frozen += places
    if position.game.has_towers:
        # A tower that cannot move still counts for the score, until a taller one joins it.
        heights = [0, *(cells[place] for place in frozen)]
        tallest = max(heights), min(heights)
        frozen = [place for place in frozen if cells[place] not in tallest]
    return sorted(frozen)
