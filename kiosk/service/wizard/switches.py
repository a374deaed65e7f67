"""Asks for each button in turn."""

from collections.abc import Sequence

from kiosk.buttons import Button
from kiosk.cabinet.menu_page import LargeText, Page, Tone
from kiosk.service.page_base import Key
from kiosk.service.wizard.draft import Draft
from kiosk.service.wizard.lamps import after_the_switches
from kiosk.service.wizard.touches import Control, pin_list
from kiosk.service.wizard.walk import Step, Walk
from kiosk.settings.panel import NEEDED

SOFT_KEY = "If there is none, skip it: a Hold button will stand in."
OPTIONAL = {
    Button.BET: SOFT_KEY,
    Button.MAX_BET: SOFT_KEY,
    Button.CASH_OUT: SOFT_KEY,
    Button.HIT: SOFT_KEY,
    Button.STAY: SOFT_KEY,
    Button.DRAW: "Skip it if Deal and Draw are one button, as on most panels.",
    Button.SERVICE: "It opens the service menu, so it belongs where no player can reach it.",
}
UNDO = "To go back a step, hold any button until the screen says to let go."
FIRST_PATIENCE = 60.0  # a player may have wandered in


class AskSwitch(Step):
    def __init__(self, walk: Walk, draft: Draft | None = None, place: int = 0) -> None:
        super().__init__(walk, draft)
        optional = (b for b in OPTIONAL if b is not Button.SERVICE or self.draft.learns_service)
        self._order = (*NEEDED, *optional)
        self._place = place
        self._button = self._order[place]
        if not place:
            self.timeout = FIRST_PATIENCE

    def page(self) -> Page:
        which = ", the leftmost under the screen" * (self._button is Button.HOLD1)
        return Page(
            "Learn the buttons",
            (
                f"Press the button for {self._button.caption}{which}.",
                OPTIONAL.get(self._button, UNDO),
            ),
            LargeText(self._button.caption),
            position=f"{self._place + 1} of {len(self._order)}",
            message=self._low_pins(),
        )

    def keys(self) -> Sequence[Key]:
        if self._button in NEEDED:
            return ()
        rest = Key("Skip rest", lambda: self.walk.go(after_the_switches(self.walk, self.draft)))
        return Key("Back", self.walk.back), Key(), Key(), rest, Key("Skip", self._skip)

    def pressed(self, control: Control) -> None:
        if (owner := self.draft.button_on(control)) is None:
            self._go_on(self.draft.with_switch(self._button, control))
            self.walk.say(f"{self._button.caption} is on {control}.")
        elif act := self.key_under(control).act:
            act()
        else:
            advice = f"{self._button.caption} needs a switch of its own."
            self.walk.say(f"That is {owner.caption}, on {control}. {advice}", Tone.BAD)

    def _skip(self) -> None:
        self._go_on(self.draft)
        # Named, in case the button that was asked for shares this switch.
        key = f"{Button.HOLD5.caption}, on {self.draft.switches[Button.HOLD5]},"
        self.walk.say(f"{key} skipped {self._button.caption}.", Tone.PLAIN)

    def _go_on(self, draft: Draft) -> None:
        if self._place + 1 < len(self._order):
            self.walk.go(AskSwitch(self.walk, draft, self._place + 1))
        else:
            self.walk.go(after_the_switches(self.walk, draft))

    def _low_pins(self) -> str:
        touches = self.walk.touches
        if low := touches.low_pins - touches.switch_pins:
            return f"Held low, by a lamp driver or a stuck switch: {pin_list(low)}."
        return ""
