"""Asks whether it may drive the spare pins, then lights each and asks which lamp it is."""

from collections.abc import Sequence
from functools import partial

from kiosk.buttons import Button
from kiosk.cabinet.page_content import LargeText, Page, Tone
from kiosk.service.lists import out_of
from kiosk.service.menu_page import BACK, Key
from kiosk.service.wizard.gestures import Control, pin_list
from kiosk.service.wizard.learnt_panel import LearntPanel, pins_for_lamps
from kiosk.service.wizard.review import Review
from kiosk.service.wizard.steps import PanelWizard, WizardStep
from kiosk.text import tr

TITLE = tr("Learn the lamps")


def after_the_switches(wizard: PanelWizard, learnt: LearntPanel) -> WizardStep:
    possible = learnt.wires and pins_for_lamps(wizard.menu.settings, learnt, wizard.gestures)
    return ConfirmLamps(wizard, learnt) if possible else Review(wizard, learnt)


class ConfirmLamps(WizardStep):
    def content(self) -> Page:
        pins, low = self._pins()
        plan = tr(
            "To find the lamps, these pins will be driven high in turn: {pins}.",
            pins=pin_list(pins),
        )
        ask = tr(
            "Are they all either wired to a lamp driver or unconnected?"
            " Anything else could be damaged."
        )
        warning = tr(
            "Held low now: {pins}."
            " The cause may be a lamp driver, or a stuck switch that would short the pin.",
            pins=pin_list(low),
        )
        return Page(TITLE, (plan, ask, warning) if low else (plan, ask))

    def keys(self) -> Sequence[Key]:
        pins, low = self._pins()
        others = [pin for pin in pins if pin not in low]
        # Not where Skip was, so that one press too many cannot confirm it unread.
        return (
            Key(BACK, self.wizard.back),
            Key(tr("Yes, all"), partial(self._light, pins)) if low else Key(),
            Key(tr("Yes, not low") if low else tr("Yes"), partial(self._light, others)),
            Key(),
            Key(tr("No lamps"), partial(self._light, [])),
        )

    def _pins(self) -> tuple[list[int], list[int]]:
        pins = pins_for_lamps(self.wizard.menu.settings, self.learnt, self.wizard.gestures)
        return pins, [pin for pin in pins if pin in self.wizard.gestures.low_pins]

    def _light(self, pins: list[int]) -> None:
        self.wizard.go(_next_lamp(self.wizard, self.learnt, pins, 0))


class AskLamp(WizardStep):
    timeout = 4.0
    counts_down = True

    def __init__(
        self, wizard: PanelWizard, learnt: LearntPanel, pins: list[int], place: int
    ) -> None:
        super().__init__(wizard, learnt)
        self._pins = pins
        self._place = place

    @property
    def driven_pin(self) -> int | None:
        pin = self._pins[self._place]
        return None if pin in self.wizard.gestures.switch_pins else pin

    def content(self) -> Page:
        left = self.wizard.seconds_left
        wait = tr(
            "If none is lit, wait {seconds} s. For the previous pin, hold any button.", seconds=left
        )
        text, pin = (tr("Press the button that is lit."), wait), pin_list([self._pins[self._place]])
        return Page(TITLE, text, LargeText(pin), position=out_of(self._place + 1, len(self._pins)))

    def on_press(self, control: Control) -> None:
        button = self.learnt.button_on(control)
        pin, say = self._pins[self._place], self.wizard.say
        if button is None or control.pin is None:
            name = control.caption
            why = tr(
                "Only buttons learnt on pins have lamps, and {switch} is not one.", switch=name
            )
            say(why, Tone.BAD)
            return
        self._go_on(self.learnt.with_lamp(button, pin))
        if (old := self.learnt.lamps.get(button)) is None:
            say(tr("{button}'s lamp is on GPIO {pin}.", button=button.caption, pin=pin))
        else:
            moved = tr(
                "{button}'s lamp is now on GPIO {pin}, not GPIO {old}.",
                button=button.caption,
                pin=pin,
                old=old,
            )
            say(moved, Tone.BAD)

    def expire(self) -> None:
        self._go_on(self.learnt)

    def _go_on(self, learnt: LearntPanel) -> None:
        self.wizard.go(_next_lamp(self.wizard, learnt, self._pins, self._place + 1))


def _next_lamp(wizard: PanelWizard, learnt: LearntPanel, pins: list[int], place: int) -> WizardStep:
    unlit = learnt.wires.keys() - learnt.lamps.keys() - {Button.SERVICE}
    return (
        AskLamp(wizard, learnt, pins, place)
        if unlit and place < len(pins)
        else Review(wizard, learnt)
    )
