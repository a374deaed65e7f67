"""Whether a player has had time to see, so that a double tap never draws away a dealt royal."""

import math

from kiosk.cabinet.inputs import Focus

SECONDS_TO_SEE = 0.15


class PressGate:
    def __init__(self) -> None:
        self._seen: Focus | None = None
        self._seen_since = math.inf

    def presented(self, focus: Focus | None, now: float) -> None:
        """A frame is on show. None means that it hides what the buttons would act on."""
        if focus != self._seen:
            self._seen, self._seen_since = focus, now

    def had_time(self, focus: Focus, at: float) -> bool:
        return self._seen == focus and at - self._seen_since >= SECONDS_TO_SEE
