"""The time of one frame. Whatever reads it also says when the next frame is needed."""

import math

from msgspec import Struct

FRAME_SECONDS = 1 / 60


class Clock(Struct):
    now: float
    due: float = math.inf

    def wake_at(self, moment: float) -> None:
        self.due = min(self.due, moment)

    def reached(self, moment: float) -> bool:
        if self.now < moment:
            self.wake_at(moment)
        return self.now >= moment

    def progress(self, start: float, seconds: float) -> float:
        """From 0 to 1, asking for every frame in between."""
        if not self.reached(start):
            return 0
        if self.now >= start + seconds:
            return 1
        self.wake_at(self.now + FRAME_SECONDS)
        return (self.now - start) / seconds

    def beat(self, period: float, start: float = 0) -> int:
        """How many whole periods have passed."""
        count = max(0, math.floor((self.now - start) / period))
        self.wake_at(start + (count + 1) * period)
        return count


def eased(progress: float) -> float:
    """Quick at first, and gentle at the end."""
    return 1 - (1 - min(max(progress, 0), 1)) ** 3
