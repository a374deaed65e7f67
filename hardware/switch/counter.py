"""Tells the coins that pass a switch from its bounce, its chatter and its sticking."""

import math
from collections import deque
from enum import Enum, auto

QUIET_SECONDS = 0.045  # open for this long, it has stopped bouncing
MOST_BOUNCES = 6
STUCK_SECONDS = 2.0
MOST_COINS = {1.0: 7, 10.0: 40, 60.0: 150}  # in so many seconds: more than a hand can put in
RECOVERY_SECONDS = 3.0


class Trouble(Enum):
    STUCK = auto()
    CHATTERING = auto()


class CoinCounter:
    """A coin counts once the switch has closed, opened and come to rest. In trouble, none does."""

    def __init__(self) -> None:
        self.trouble: Trouble | None = None
        self._active = False
        self._changed_at = -math.inf
        self._closings = 0  # since it was last at rest
        self._coins_at: deque[float] = deque(maxlen=max(MOST_COINS.values()))

    @property
    def due(self) -> float | None:
        """When `coin_by` next has something to decide."""
        if self._active:
            return None if self.trouble else self._changed_at + STUCK_SECONDS
        if self.trouble:
            return self._changed_at + RECOVERY_SECONDS
        return self._changed_at + QUIET_SECONDS if self._closings else None

    def change(self, active: bool, at_rest: bool, at: float) -> None:
        if active == self._active:
            return
        self._active, self._changed_at = active, at
        self._closings = 0 if at_rest else self._closings + active
        if self._closings > MOST_BOUNCES:
            self.trouble = Trouble.CHATTERING

    def coin_by(self, now: float) -> bool:
        """Whether a coin has just been completed, if nothing has changed up to this time."""
        if self.due is None or now < self.due:
            return False
        self._closings = 0
        if self._active or self.trouble:
            self.trouble = Trouble.STUCK if self._active else None
            self._coins_at.clear()
            return False
        for seconds, most in MOST_COINS.items():
            if sum(self._changed_at - at < seconds for at in self._coins_at) >= most:
                self.trouble = Trouble.CHATTERING
                return False
        self._coins_at.append(self._changed_at)
        return True
