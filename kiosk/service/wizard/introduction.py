"""The last page that the old panel works, before the wizard takes its pins."""

from collections.abc import Sequence

from kiosk.cabinet.menu_page import Page
from kiosk.service.page_base import Act, Key, MenuContext, MenuPage
from kiosk.service.wizard.switches import AskSwitch
from kiosk.service.wizard.walk import Walk


class Introduction(MenuPage):
    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk

    def page(self) -> Page:
        pins = "pins, " * self._desk.bench.has_pins
        text = (
            f"Press each button as it is named. It may be on {pins}a USB encoder or a keyboard.",
            "To undo a step, hold any button until the screen says to let go.",
            "The panel stays as it is until you save at the end.",
        )
        return Page("Learn the panel", text)

    def keys(self) -> Sequence[Key]:
        return Key("Back", self._desk.back), Key(), Key(), Key(), Key("Start", self._start)

    def deal(self) -> Act:
        return self._start

    def _start(self) -> None:
        self._desk.instead(Walk(self._desk, AskSwitch))
