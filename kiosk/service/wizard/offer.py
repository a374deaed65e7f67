"""The first pages of a cabinet with no saved panel. Any button can answer them."""

from hardware.panel import DEFAULT_WIRING
from kiosk.cabinet.menu_page import LargeText, Page, Tone
from kiosk.service.wizard.draft import Draft, needs_a_hidden_switch
from kiosk.service.wizard.switches import AskSwitch
from kiosk.service.wizard.touches import Control, pin_list
from kiosk.service.wizard.walk import Step
from kiosk.settings.model import Backend

DEFAULT_LAMPS = frozenset(wire.lamp for wire in DEFAULT_WIRING.values() if wire.lamp is not None)


class Offer(Step):
    timeout = 20.0
    counts_down = True
    on_letting_go = "take the default pins"

    def page(self) -> Page:
        text = (
            "This cabinet does not know its buttons yet.",
            "To teach it, press any button or key.",
            "To take the default pins, hold one down.",
        )
        later = "Otherwise play starts, and you will be asked again at the next start."
        return Page("Set up the panel", text, LargeText(str(self.walk.seconds_left)), message=later)

    def pressed(self, control: Control) -> None:
        harmless = not needs_a_hidden_switch(self.walk.desk.settings)  # anyone may be answering
        self.walk.go(AskSwitch(self.walk, Draft(learns_service=harmless)))

    def held(self) -> None:
        self.walk.go(ConfirmDefaults(self.walk))


class ConfirmDefaults(Step):
    timeout = 60.0
    on_letting_go = "save the default pins"

    def page(self) -> Page:
        text = (
            f"The default panel drives {pin_list(DEFAULT_LAMPS)}.",
            "Does each of them go to a lamp driver, or to nothing?",
            "If so, hold any button or key down. If not, press one.",
        )
        return Page("Default pins", text)

    def pressed(self, control: Control) -> None:
        self.walk.back()

    def held(self) -> None:
        if switches := DEFAULT_LAMPS & self.walk.touches.switch_pins:
            cause = f"There is a switch on {pin_list(switches)}, where a default lamp goes."
            self.walk.back()
            self.walk.say(f"{cause} Learn the panel instead.", Tone.BAD)
        else:
            self.walk.save({("panel", "backend"): Backend.GPIO})
