"""Decides whether a press was meant, so that a double tap never draws away a dealt royal."""

import math

from kiosk.buttons import Button
from kiosk.cabinet.messages import Focus, Press
from kiosk.screen.playback import Playback

SECONDS_TO_SEE = 0.15


class PressGate:
    def __init__(self) -> None:
        self._seen: Focus | None = None
        self._seen_since = math.inf

    def presented(self, focus: Focus | None, now: float) -> None:
        """A frame is on screen. None means that it hides what the buttons would act on."""
        if focus != self._seen:
            self._seen, self._seen_since = focus, now

    def admit(self, playback: Playback, button: Button, at: float) -> Press | None:
        focus = playback.view.focus
        had_time = self._seen == focus and at - self._seen_since >= SECONDS_TO_SEE
        acts = had_time or playback.counting(at) or playback.holds_a_card_on_show(button)
        playback.finish(at)
        return Press(button, focus) if acts else None
