"""Chooses the look of the cabinet's lights, from each view as the front end shows it.

Such a view has no win until the last card has landed, and then only as much as has been counted
up. A demo never reaches it. So the lights can say nothing that the screen has not.
"""

from hardware.signals import Emit
from hardware.wled.driver import WledDriver
from hardware.wled.looks import LightSettings, Look
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.cabinet.win_tier import WinTier
from kiosk.engine.table import Table
from kiosk.loop.recorded_cabinet import HOPPER_LOW

WIN_LOOKS = {
    WinTier.NONE: Look.PLAY,
    WinTier.BLINK: Look.SMALL_WIN,
    WinTier.SHINE: Look.MEDIUM_WIN,
    WinTier.SHOWER: Look.BIG_WIN,
    WinTier.JACKPOT: Look.JACKPOT,
}


class Lights:
    """A listener. It cheers a win until the next deal, or until the player leaves the table."""

    def __init__(self, emit: Emit) -> None:
        self.look: Look | None = None
        self._emit = emit
        self._driver: WledDriver | None = None
        self._left: Table | None = None  # whose win is old news when play returns to it

    def configure(self, settings: LightSettings | None, still: bool) -> None:
        """Opens the controller, or with None puts it out and closes it."""
        if self._driver and self._driver.settings != settings:
            self._driver.close()
            self._driver = None
        if self._driver:
            self._driver.still = still
        elif settings:
            self._driver = WledDriver(settings, still, lambda: self.look, self._emit)
            self._driver.start()

    def follow(self, view: View) -> None:
        if view.in_round:
            self._left = None
        elif view.table and view.mode not in (Mode.PLAY, Mode.GAME_OVER):
            self._left = view.table
        self.look = self._look(view)

    def _look(self, view: View) -> Look:
        if view.blanked:
            return Look.DARK
        out_of_order = view.page and view.page.tone is Tone.BAD and not view.lit
        if set(view.faults) - {HOPPER_LOW} or out_of_order:  # that may stand for days
            return Look.TILT
        if view.mode is Mode.ATTRACT:
            return Look.ATTRACT
        if view.in_round or view.table == self._left:
            return Look.PLAY
        return WIN_LOOKS[WinTier.on(view.table, view.win)]
