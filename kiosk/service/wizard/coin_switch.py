"""The page that learns a coin switch or a credit button, while the panel goes on working."""

from functools import partial

from hardware.controls import same_control, split_encoder
from hardware.pins import Level
from hardware.signals import Signal, SwitchChanged, Wiring
from kiosk.cabinet.page_content import Page, Tone
from kiosk.money import CREDIT
from kiosk.service.coin_values import ask_worth, in_credits
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.service.questions import back_saying
from kiosk.service.wizard.gestures import Control, Gesture, GestureReader, why_unusable
from kiosk.service.wizard.learnt_panel import pins_to_probe
from kiosk.settings.model import Settings
from kiosk.text import joined, tr

TITLE = tr("Learn a coin switch")
PROMPT = (
    tr("Drop a coin past the switch, or press the credit button."),
    tr("That switch will add credits, so keep it out of players' reach."),
)


class CoinSwitchWizard(MenuPage):
    def __init__(self, menu: MenuContext) -> None:
        super().__init__(menu)
        self._gestures = GestureReader(menu.now)
        self.resume()

    def content(self) -> Page:
        return Page(TITLE, PROMPT)

    def on_signal(self, signal: Signal) -> None:
        if not isinstance(signal, SwitchChanged):
            return
        if self._gestures.on_signal(signal, self.menu.now) is not Gesture.PRESS:
            return
        control = self._gestures.together[0]
        if refusal := _refusal(self.menu.settings, control):
            self.menu.say(refusal, Tone.BAD)
            return
        self.close()  # its pin must be free for the driver
        about = joined(" ", [tr("That was {coin}.", coin=control.caption), tr("What is it worth?")])
        self.menu.open(ask_worth(self.menu, TITLE, about, CREDIT, partial(self._save, control)))

    def resume(self) -> None:
        settings, hardware = self.menu.settings, self.menu.hardware
        if hardware.has_pins:
            taken = (pin for wire in settings.panel.buttons.values() for pin in wire.pins)
            hardware.probe(pins_to_probe(settings).difference(taken))

    def close(self) -> None:
        self.menu.hardware.probe(None)

    def _save(self, control: Control, amount: int) -> None:
        settings = self.menu.settings
        encoder, plain = split_encoder(control.control)
        numbered = any(split_encoder(name)[0] for name in settings.controls(Wiring.JOYSTICK))
        name = control.control if numbered or encoder > 1 else plain
        table = {
            "protocol": "switch",
            control.wiring.value: name if control.pin is None else control.pin,
            "credits": in_credits(amount),
            "active": Level.HIGH if control.active is Level.HIGH else None,
        }
        self.menu.save({("acceptor", len(settings.acceptors)): table})
        self.menu.back()
        back_saying(self.menu, tr("The coins are saved."))


def _refusal(settings: Settings, control: Control) -> str:
    """Why it cannot be the coin switch. Empty if it can."""
    if not control.usable:
        return why_unusable(control)
    used = settings.controls(control.wiring)
    if control.wiring is Wiring.KEY and not settings.panel.saved:  # the keys are the panel
        used += (key for action, key in settings.keys.items() if action in settings.panel.wired)
    if any(same_control(control.control, name) for name in used):
        return tr("That is {switch}, which is already in use.", switch=control.caption)
    return ""
