from collections.abc import Callable, Sequence
import enum


class Stopped(Exception):
    pass

class Game(enum.Enum):
    CLOBBER = 0

    CANNIBAL = 1

    SANJEGO = 2

    SANJEGO_ENEMY = 3

class Grid:
    def __init__(self, game: Game, files: int, ranks: int, cells: Sequence[int]) -> None: ...

class Budget:
    def __init__(self, seconds: float | None, nodes: int | None, poll: Callable[[int, float], bool]) -> None: ...

    @property
    def stopped(self) -> bool: ...

    @property
    def nodes(self) -> int: ...

    @property
    def elapsed(self) -> float: ...
