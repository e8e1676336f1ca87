"""The turns and mirrors that leave a position as it is."""

from itertools import product

from clobber.rules import Move, Position, Square

Symmetry = dict[Square, Square]
"""Where each stone goes."""


def symmetries(position: Position) -> list[Symmetry]:
    """The identity first. Empty squares round the stones do not count."""
    stones = {position.square(index): cell for index, cell in enumerate(position.cells) if cell}
    left = min((square.file for square in stones), default=0)
    bottom = min((square.rank for square in stones), default=0)
    found = []
    for turned, across, along in product((False, True), (1, -1), (1, -1)):
        images = [(across * file, along * rank)[:: -1 if turned else 1] for file, rank in stones]
        files = left - min((image[0] for image in images), default=0)
        ranks = bottom - min((image[1] for image in images), default=0)
        symmetry = {
            square: Square(file + files, rank + ranks)
            for square, (file, rank) in zip(stones, images, strict=True)
        }
        if all(stones.get(image) == stones[square] for square, image in symmetry.items()):
            found.append(symmetry)
    return found


def image_of(move: Move, symmetry: Symmetry) -> Move:
    """Where a move goes. A pass stays a pass."""
    if move.from_square and move.to_square:
        return Move(symmetry[move.from_square], symmetry[move.to_square])
    return move
