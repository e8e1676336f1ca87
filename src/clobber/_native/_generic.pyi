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

    def charge(self, nodes: int) -> None: ...

    @property
    def stopped(self) -> bool: ...

    @property
    def nodes(self) -> int: ...

    @property
    def elapsed(self) -> float: ...

def divide(grid: Grid, depth: int, threads: int, budget: Budget) -> list[tuple[tuple[int, int], int]]: ...

def replay(grid: Grid, line: Sequence[tuple[int, int]]) -> tuple[list[tuple[int, int]], int | None]: ...

HIDDEN: int = 32

ROWS: int = 1861

SCORE_PER_LOGIT: int = 256

WIN: int = 20000

MAX_DEPTH: int = 100

class Network:
    def __init__(self, weights: Sequence[int]) -> None: ...

class Memo:
    def __init__(self, memory: int) -> None: ...

class Search:
    def deepen(self, depth: int, lines: int, threads: int, budget: Budget) -> bool: ...

    def best(self, lines: int) -> list[tuple[int, list[tuple[int, int]]]]: ...

    def island_sizes(self) -> list[int]: ...

def search(grid: Grid, network: Network, memo: Memo, moves: Sequence[tuple[int, int]] | None) -> Search: ...

class Solver:
    def __init__(self, game: Game, memory: int, small: int) -> None: ...

    def win(self, grid: Grid, guide: Network, threads: int, budget: Budget) -> tuple[int, int] | None: ...

    def reach(self, grid: Grid, target: int, network: Network, threads: int, budget: Budget) -> tuple[int, int] | None: ...

class Samples:
    def __len__(self) -> int: ...

class Arithmetic:
    def __init__(self, game: Game, memory: int, small: int) -> None: ...

def self_play(starts: Sequence[Grid], games_each: int, network: Network, arithmetic: Arithmetic | None, exploration: float, trace_decay: float, seed: int, budget: Budget) -> Samples: ...

class Learner:
    def __init__(self, weights: Sequence[float]) -> None: ...

    def weights(self) -> list[float]: ...

    def rounded(self) -> list[int]: ...

    def fit(self, samples: Samples, rate: float, seed: int, budget: Budget) -> float: ...
