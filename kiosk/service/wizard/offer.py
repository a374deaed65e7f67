"""The first pages of a cabinet with no saved panel. Any button can answer them."""

from hardware.panel import DEFAULT_WIRING
from kiosk.cabinet.page_content import LargeText, Page, Tone
from kiosk.service.wizard.gestures import Control, pin_list
from kiosk.service.wizard.learnt_panel import LearntPanel, needs_a_hidden_switch
from kiosk.service.wizard.steps import WizardStep
from kiosk.service.wizard.switches import AskSwitch
from kiosk.settings.model import Backend
from kiosk.text import joined, tr

DEFAULT_LAMPS = frozenset(wire.lamp for wire in DEFAULT_WIRING.values() if wire.lamp is not None)


class Offer(WizardStep):
    timeout = 20.0
    counts_down = True
    hold_prompt = tr("Let go now to use the default pins.")

    def content(self) -> Page:
        text = (
            tr("The buttons are not set up yet."),
            tr("To set them up, press any button or key."),
            tr("To use the default pins, hold any button or key down."),
        )
        later = tr("If you wait, play starts. This page returns after a restart.")
        countdown = LargeText(str(self.wizard.seconds_left))
        return Page(tr("Set up the panel"), text, countdown, message=later)

    def on_press(self, control: Control) -> None:
        harmless = not needs_a_hidden_switch(self.wizard.menu.settings)  # anyone may be answering
        self.wizard.go(AskSwitch(self.wizard, LearntPanel(learns_service=harmless)))

    def on_hold(self) -> None:
        self.wizard.go(ConfirmDefaults(self.wizard))


class ConfirmDefaults(WizardStep):
    timeout = 60.0
    hold_prompt = tr("Let go now to save the default pins.")

    def content(self) -> Page:
        text = (
            tr("By default, the lamp outputs are {pins}.", pins=pin_list(DEFAULT_LAMPS)),
            tr("Check that each is wired to a lamp driver or left unconnected."),
            tr("To confirm, hold any button or key down. To go back, tap one."),
        )
        return Page(tr("Default pins"), text)

    def on_press(self, control: Control) -> None:
        self.wizard.back()

    def on_hold(self) -> None:
        if switches := DEFAULT_LAMPS & self.wizard.gestures.switch_pins:
            pins = pin_list(switches)
            cause = tr("There is a switch on {pins}, where a default lamp goes.", pins=pins)
            self.wizard.back()
            self.wizard.say(joined(" ", [cause, tr("Set up the buttons instead.")]), Tone.BAD)
        else:
            self.wizard.save({("panel", "backend"): Backend.GPIO})
