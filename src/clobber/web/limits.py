"""What one visitor, and all of them together, may ask for. docs/limits.md lists these."""

import time
from dataclasses import dataclass, field

MESSAGE_BYTES = 2**20
HEAD_BYTES = 16 * 2**10
PASTED_CHARACTERS = 200_000
POSITION_CHARACTERS = 5_000
NAME_CHARACTERS = 30
TREE_MOVES = 2_000
CLOCK_SECONDS = 3 * 3600
INCREMENT_SECONDS = 180
LISTED_GAMES = 50

SOCKETS = 1_000
SOCKETS_AN_ADDRESS = 64
OPEN_REQUESTS = 16
UNSENT_MESSAGES = 1_000
WAITING_JOBS = 500

MOVE_SECONDS = 1.0
ROUND_SECONDS = 1.0
ANALYSIS_ROUNDS = 20
REVIEW_SECONDS = 15.0
ISLAND_STONES = (16, 40)
"""The largest island in a first round of values, and in a second. Only thin ones get so far."""


@dataclass(frozen=True)
class Rate:
    """So many at once, and then so many a second."""

    burst: int
    per_second: float


FETCHES = Rate(2_000, 200)
"""Files and new sockets, for an address. A first visit takes about 45."""
MESSAGES = Rate(120, 40)
"""For a socket. Every `MESSAGE_UNIT` bytes count as one more."""
MESSAGE_UNIT = 16 * 2**10
NEW_GAMES = Rate(500, 1)
"""For an address."""


@dataclass
class Meter:
    """A token bucket for each of many keys."""

    rate: Rate
    _full_at: dict[str, float] = field(default_factory=dict)

    def allows(self, key: str = "", count: int = 1) -> bool:
        """Take `count` tokens, if there are so many."""
        now = time.monotonic()
        if len(self._full_at) > 10 * SOCKETS:
            self._full_at = {other: at for other, at in self._full_at.items() if at > now}
        full_at = max(now, self._full_at.get(key, now)) + count / self.rate.per_second
        if full_at - now > self.rate.burst / self.rate.per_second:
            return False
        self._full_at[key] = full_at
        return True
