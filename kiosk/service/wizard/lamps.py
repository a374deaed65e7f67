"""Asks leave to drive the spare pins, then lights each and asks which lamp it is."""

from collections.abc import Sequence
from functools import partial

from kiosk.buttons import Button
from kiosk.cabinet.menu_page import LargeText, Page, Tone
from kiosk.service.page_base import Key
from kiosk.service.wizard.draft import Draft, pins_for_lamps
from kiosk.service.wizard.review import Review
from kiosk.service.wizard.touches import Control, pin_list
from kiosk.service.wizard.walk import Step, Walk


def after_the_switches(walk: Walk, draft: Draft) -> Step:
    possible = draft.wires and pins_for_lamps(walk.desk.settings, draft, walk.touches)
    return ConfirmLamps(walk, draft) if possible else Review(walk, draft)


class ConfirmLamps(Step):
    def page(self) -> Page:
        pins, low = self._pins()
        text = [
            f"To find the lamps, these pins will be driven high in turn: {pin_list(pins)}.",
            "Does each go to a lamp driver, or to nothing? Anything else on one could be harmed.",
        ]
        if low:
            text.append(
                f"Held low now: {pin_list(low)}. A driver's input does that, but so does a stuck "
                "switch, which would short the pin."
            )
        return Page("Learn the lamps", tuple(text))

    def keys(self) -> Sequence[Key]:
        pins, low = self._pins()
        others = [pin for pin in pins if pin not in low]
        # Not where Skip was, so that one press too many cannot confirm it unread.
        return (
            Key("Back", self.walk.back),
            Key("Yes, all", partial(self._light, pins)) if low else Key(),
            Key("Yes, not low" if low else "Yes", partial(self._light, others)),
            Key(),
            Key("No lamps", partial(self._light, [])),
        )

    def _pins(self) -> tuple[list[int], list[int]]:
        pins = pins_for_lamps(self.walk.desk.settings, self.draft, self.walk.touches)
        return pins, [pin for pin in pins if pin in self.walk.touches.low_pins]

    def _light(self, pins: list[int]) -> None:
        self.walk.go(_next_lamp(self.walk, self.draft, pins, 0))


class AskLamp(Step):
    timeout = 4.0
    counts_down = True

    def __init__(self, walk: Walk, draft: Draft, pins: list[int], place: int) -> None:
        super().__init__(walk, draft)
        self._pins = pins
        self._place = place

    @property
    def driven_pin(self) -> int | None:
        pin = self._pins[self._place]
        return None if pin in self.walk.touches.switch_pins else pin

    def page(self) -> Page:
        wait = f"If none is, wait {self.walk.seconds_left} s. To go back a pin, hold any button."
        return Page(
            "Learn the lamps",
            ("Press the button that is lit.", wait),
            LargeText(f"GPIO {self._pins[self._place]}"),
            position=f"{self._place + 1} of {len(self._pins)}",
        )

    def pressed(self, control: Control) -> None:
        button = self.draft.button_on(control)
        pin, say = self._pins[self._place], self.walk.say
        if button is None or control.pin is None:
            say(f"Only buttons learnt on pins have lamps, and {control} is not one.", Tone.BAD)
            return
        self._go_on(self.draft.with_lamp(button, pin))
        if (earlier := self.draft.lamps.get(button)) is None:
            say(f"{button.caption}'s lamp is on GPIO {pin}.")
        else:
            say(f"{button.caption}'s lamp is now on GPIO {pin}, not GPIO {earlier}.", Tone.BAD)

    def expire(self) -> None:
        self._go_on(self.draft)

    def _go_on(self, draft: Draft) -> None:
        self.walk.go(_next_lamp(self.walk, draft, self._pins, self._place + 1))


def _next_lamp(walk: Walk, draft: Draft, pins: list[int], place: int) -> Step:
    unlit = draft.wires.keys() - draft.lamps.keys() - {Button.SERVICE}
    return AskLamp(walk, draft, pins, place) if unlit and place < len(pins) else Review(walk, draft)
