"""Asks for each button in turn."""

from collections.abc import Sequence

from hardware.controls import same_control
from kiosk.buttons import Button
from kiosk.cabinet.page_content import LargeText, Page, Tone
from kiosk.service.lists import out_of
from kiosk.service.menu_page import BACK, Key
from kiosk.service.wizard.gestures import Control, pin_list, why_unusable
from kiosk.service.wizard.lamps import after_the_switches
from kiosk.service.wizard.learnt_panel import LearntPanel
from kiosk.service.wizard.steps import PanelWizard, WizardStep
from kiosk.settings.panel import NEEDED
from kiosk.text import joined, tr

SOFT_KEY = tr("If the panel has no such button, skip it. A Hold button is used instead.")
OPTIONAL = {
    Button.BET: SOFT_KEY,
    Button.MAX_BET: SOFT_KEY,
    Button.CASH_OUT: SOFT_KEY,
    Button.HIT: SOFT_KEY,
    Button.STAY: SOFT_KEY,
    Button.DRAW: tr("Skip it if Deal and Draw are one button, as on most panels."),
    Button.SERVICE: tr("It opens the service menu, so it belongs where no player can reach it."),
}
UNDO = tr("To go back a step, hold any button until the screen says to let go.")
FIRST_TIMEOUT = 60.0  # a player may have wandered in


class AskSwitch(WizardStep):
    def __init__(
        self, wizard: PanelWizard, learnt: LearntPanel | None = None, place: int = 0
    ) -> None:
        super().__init__(wizard, learnt)
        optional = (b for b in OPTIONAL if b is not Button.SERVICE or self.learnt.learns_service)
        self._order = (*NEEDED, *optional)
        self._place = place
        self._button = self._order[place]
        if not place:
            self.timeout = FIRST_TIMEOUT

    def content(self) -> Page:
        name = self._button.caption
        ask = tr("Press the button for {button}.", button=name)
        if self._button is Button.HOLD1:
            ask = tr("Press the button for {button}, the leftmost under the screen.", button=name)
        return Page(
            tr("Learn the buttons"),
            (ask, OPTIONAL.get(self._button, UNDO)),
            LargeText(name),
            position=out_of(self._place + 1, len(self._order)),
            message=self._low_pins(),
        )

    def keys(self) -> Sequence[Key]:
        if self._button in NEEDED:
            return ()
        wizard = self.wizard
        rest = Key(tr("Skip rest"), lambda: wizard.go(after_the_switches(wizard, self.learnt)))
        return Key(BACK, wizard.back), Key(), Key(), rest, Key(tr("Skip"), self._skip)

    def on_press(self, control: Control) -> None:
        name, switch = self._button.caption, control.caption
        others = [
            s.control for s in self.wizard.menu.settings.switches if s.wiring is control.wiring
        ]
        if not control.usable:
            self.wizard.say(why_unusable(control), Tone.BAD)
        elif any(same_control(control.control, other) for other in others):
            self.wizard.say(
                tr("That is {switch}, which is already in use.", switch=switch), Tone.BAD
            )
        elif (owner := self.learnt.button_on(control)) is None:
            self._go_on(self.learnt.with_switch(self._button, control))
            self.wizard.say(tr("{button} is on {switch}.", button=name, switch=switch))
        elif action := self.key_under(control).action:
            action()
        else:
            taken = tr("That is {button}, on {switch}.", button=owner.caption, switch=switch)
            advice = tr("{button} needs a switch of its own.", button=name)
            self.wizard.say(joined(" ", [taken, advice]), Tone.BAD)

    def _skip(self) -> None:
        self._go_on(self.learnt)
        # Named, in case the button that was asked for shares this switch.
        key, switch = Button.HOLD5.caption, self.learnt.switches[Button.HOLD5].caption
        name = self._button.caption
        skipped = tr("{key}, on {switch}, skipped {button}.", key=key, switch=switch, button=name)
        self.wizard.say(skipped, Tone.PLAIN)

    def _go_on(self, learnt: LearntPanel) -> None:
        if self._place + 1 < len(self._order):
            self.wizard.go(AskSwitch(self.wizard, learnt, self._place + 1))
        else:
            self.wizard.go(after_the_switches(self.wizard, learnt))

    def _low_pins(self) -> str:
        gestures = self.wizard.gestures
        if low := gestures.low_pins - gestures.switch_pins:
            return tr("Held low, by a lamp driver or a stuck switch: {pins}.", pins=pin_list(low))
        return ""
