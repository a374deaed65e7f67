"""Shows what was learnt, and saves it."""

from collections.abc import Sequence
from itertools import zip_longest

from hardware.panel import DEFAULT_WIRING
from hardware.signals import Wiring
from kiosk.buttons import Button
from kiosk.cabinet.menu_page import Page, Row, Tone
from kiosk.errors import InputError
from kiosk.service.page_base import Key
from kiosk.service.wizard.draft import Draft, needs_a_hidden_switch
from kiosk.service.wizard.touches import Control
from kiosk.service.wizard.walk import Step, Walk

LOCKED_OUT = "No service switch and no PIN: to open the service menu, first run kiosk pin."


class Review(Step):
    def __init__(self, walk: Walk, draft: Draft) -> None:
        super().__init__(walk, _with_the_default_service_switch(draft, walk.touches.switch_pins))

    def page(self) -> Page:
        cells = [(button.caption, self._place_of(button)) for button in self.draft.switches]
        half = (len(cells) + 1) // 2
        pairs = zip_longest(cells[:half], cells[half:], fillvalue=("", ""))
        rows = tuple(Row(left + right) for left, right in pairs)
        message, tone = (LOCKED_OUT, Tone.BAD) if self._locks_out() else ("", Tone.PLAIN)
        return Page("Save this panel?", rows=rows, prose=True, message=message, tone=tone)

    def keys(self) -> Sequence[Key]:
        back, discard = Key("Back", self.walk.back), Key("Discard", self.walk.leave)
        return back, Key(), discard, Key(), Key("Save", self._save)

    def _place_of(self, button: Button) -> str:
        lamp = f", lamp {self.draft.lamps[button]}" if button in self.draft.lamps else ""
        return f"{self.draft.switches[button]}{lamp}"

    def _locks_out(self) -> bool:
        settings, switch = self.walk.desk.settings, self.draft.switches.get(Button.SERVICE)
        return needs_a_hidden_switch(settings) and (switch is None or switch.wiring is Wiring.KEY)

    def _save(self) -> None:
        if stuck := self.walk.stuck_switch(among=self.draft.switches.values()):
            raise InputError(f"{stuck} Mend it first.")
        desk = self.walk.desk
        self.walk.save(self.draft.changes(desk.settings.panel.backend, desk.bench.has_pins))


def _with_the_default_service_switch(draft: Draft, pressed: set[int]) -> Draft:
    """A panel on the default pins keeps it, so that a passer-by cannot lock the operator out."""
    pin = DEFAULT_WIRING[Button.SERVICE].pin
    usual = all(
        button in DEFAULT_WIRING and DEFAULT_WIRING[button].pin == control.pin
        for button, control in draft.switches.items()
    )
    if draft.learns_service or not usual or pin in pressed:
        return draft
    return draft.with_switch(Button.SERVICE, Control(Wiring.PIN, str(pin)))
