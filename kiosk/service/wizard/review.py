"""Shows what was learnt, and saves it."""

from collections.abc import Sequence
from itertools import zip_longest

from hardware.panel import DEFAULT_WIRING
from hardware.signals import Wiring
from kiosk.buttons import Button
from kiosk.cabinet.page_content import Page, Row, Tone
from kiosk.errors import InputError
from kiosk.service.menu_page import BACK, SAVE, Key
from kiosk.service.wizard.gestures import Control
from kiosk.service.wizard.learnt_panel import LearntPanel, needs_a_hidden_switch
from kiosk.service.wizard.steps import PanelWizard, WizardStep
from kiosk.text import joined, tr

LOCKED_OUT = tr("No service switch and no PIN: to open the service menu, first run kiosk pin.")


class Review(WizardStep):
    def __init__(self, wizard: PanelWizard, learnt: LearntPanel) -> None:
        super().__init__(wizard, _with_default_service(learnt, wizard.gestures.switch_pins))

    def content(self) -> Page:
        cells = [(button.caption, self._place_of(button)) for button in self.learnt.switches]
        half = (len(cells) + 1) // 2
        pairs = zip_longest(cells[:half], cells[half:], fillvalue=("", ""))
        rows = tuple(Row(left + right) for left, right in pairs)
        message, tone = (LOCKED_OUT, Tone.BAD) if self._locks_out() else ("", Tone.PLAIN)
        return Page(tr("Save this panel?"), rows=rows, prose=True, message=message, tone=tone)

    def keys(self) -> Sequence[Key]:
        back, discard = Key(BACK, self.wizard.back), Key(tr("Discard"), self.wizard.leave)
        return back, Key(), discard, Key(), Key(SAVE, self._save)

    def _place_of(self, button: Button) -> str:
        switch, lamp = self.learnt.switches[button].caption, self.learnt.lamps.get(button)
        return switch if lamp is None else tr("{switch}, lamp {pin}", switch=switch, pin=lamp)

    def _locks_out(self) -> bool:
        settings, switch = self.wizard.menu.settings, self.learnt.switches.get(Button.SERVICE)
        return needs_a_hidden_switch(settings) and (switch is None or switch.wiring is Wiring.KEY)

    def _save(self) -> None:
        if stuck := self.wizard.stuck_switch(among=self.learnt.switches.values()):
            raise InputError(joined(" ", [stuck, tr("Fix that switch before saving.")]))
        menu = self.wizard.menu
        self.wizard.save(self.learnt.changes(menu.settings.panel.backend, menu.hardware.has_pins))


def _with_default_service(learnt: LearntPanel, pressed: set[int]) -> LearntPanel:
    """A default panel keeps its service switch, so a passer-by cannot lock the operator out."""
    pin = DEFAULT_WIRING[Button.SERVICE].pin
    usual = all(
        button in DEFAULT_WIRING and DEFAULT_WIRING[button].pin == control.pin
        for button, control in learnt.switches.items()
    )
    if learnt.learns_service or not usual or pin in pressed:
        return learnt
    return learnt.with_switch(Button.SERVICE, Control(Wiring.PIN, str(pin)))
