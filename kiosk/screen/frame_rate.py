"""How much of the effects a computer has time for, judged by its own frames."""

from kiosk.screen.clock import FRAME_SECONDS, Clock

SLOW_SECONDS = 1.5 * FRAME_SECONDS
SLOW_FRAMES = 4  # more than there were quick ones meanwhile
QUICK_FRAMES = 600  # in a row
THINNEST = 1 / 4


class FrameRate:
    """Halves the effects after a few slow frames, and doubles them again after many quick ones.

    A wait for the display's refresh is at most one frame, so it never counts as slow.
    """

    def __init__(self) -> None:
        self.effects = 1.0
        self._slow = self._quick = 0

    def note(self, seconds: float, clock: Clock) -> None:
        if clock.due > clock.now + FRAME_SECONDS:  # nothing is moving
            return
        self._slow = self._slow + 1 if seconds > SLOW_SECONDS else max(0, self._slow - 1)
        self._quick = 0 if seconds > SLOW_SECONDS else self._quick + 1
        if self._slow >= SLOW_FRAMES:
            self.effects, self._slow = max(THINNEST, self.effects / 2), 0
        elif self._quick >= QUICK_FRAMES:
            self.effects, self._quick = min(1, self.effects * 2), 0
