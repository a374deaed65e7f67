"""Who may open the menu, and the pages that ask for a PIN or set one."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from kiosk import operator_actions, pin_code
from kiosk.buttons import Button
from kiosk.cabinet.page_content import LargeText, Page, Tone
from kiosk.errors import InputError
from kiosk.pin_code import DIGITS, LONGEST, SHORTEST, WrongTries
from kiosk.service.menu_page import SOURCE, Action, Changes, Key, MenuContext, MenuPage
from kiosk.service.questions import Question, back_saying
from kiosk.settings.model import Settings
from kiosk.text import joined, ngettext, tr

UNTOUCHED_SECONDS = 20.0  # a player may have opened it by accident
TITLE, NEW_PIN, TO_GO_BACK = tr("Service"), tr("New PIN"), tr("Press Deal to go back")
NO_PIN = (
    tr("This way into the service menu needs a PIN, and none has been set."),
    tr("Use the service button, or set a PIN with the command: kiosk pin"),
)


class PinPad(MenuPage):
    """Takes a PIN on the Hold buttons, and shows only its length."""

    def __init__(
        self, menu: MenuContext, title: str, about: str, done: Callable[[str], object]
    ) -> None:
        super().__init__(menu)
        self._title = title
        self._about = about
        self._done = done
        self._typed = ""

    def content(self) -> Page:
        message = tr("Press Deal when you have finished") if self._typed else TO_GO_BACK
        return Page(self._title, (self._about,), LargeText("*" * len(self._typed)), message=message)

    def keys(self) -> Sequence[Key]:
        room = len(self._typed) < LONGEST
        return [Key(digit, partial(self._type, digit) if room else None) for digit in DIGITS]

    def deal(self) -> Action:
        return self._enter if self._typed else self.menu.back

    def _type(self, digit: str) -> None:
        self._typed += digit

    def _enter(self) -> None:
        typed, self._typed = self._typed, ""
        self._done(typed)


class PinCheck(PinPad):
    """Opens the menu for the right PIN, and makes whoever guesses wait."""

    untouched_seconds = UNTOUCHED_SECONDS

    def __init__(
        self, menu: MenuContext, pin_hash: str, tries: WrongTries, home: Callable[[], MenuPage]
    ) -> None:
        super().__init__(menu, TITLE, tr("Enter the PIN on the Hold buttons."), self._check)
        self._pin_hash = pin_hash
        self._tries = tries
        self._home = home

    def content(self) -> Page:
        if not (seconds := self._wait):
            return super().content()
        text = ngettext(
            "Too many wrong tries. Try again in {n} second.",
            "Too many wrong tries. Try again in {n} seconds.",
            seconds,
        )
        return Page(TITLE, (text,), message=TO_GO_BACK, tone=Tone.BAD)

    def keys(self) -> Sequence[Key]:
        return [self.back_key] if self._wait else super().keys()

    @property
    def _wait(self) -> int:
        return math.ceil(self._tries.seconds_to_wait(self.menu.now))

    def _check(self, typed: str) -> None:
        self._tries.count(self.menu.now)  # first, so that a cut on seeing the answer gains nothing
        if not pin_code.matches(typed, self._pin_hash):
            self.menu.log("service", tr("A wrong PIN was entered"))
            raise InputError(tr("That is not the PIN."))
        self._tries.forget()
        self.menu.open_instead(self._home())


def guards_money(settings: Settings) -> bool:
    """Whether the menu can make money. If so, a way in that anyone can try needs a PIN."""
    return bool(settings.hopper) or not settings.cabinet.free_play


def has_a_service_button(menu: MenuContext) -> bool:
    """Whether one has just been used. The default panel lists one, fitted or not."""
    panel = menu.settings.panel
    return Button.SERVICE in {*panel.buttons, *panel.joystick} and not menu.opened_by_anyone


def first_page(menu: MenuContext, tries: WrongTries, home: Callable[[], MenuPage]) -> MenuPage:
    if menu.settings.pin_hash:
        return PinCheck(menu, menu.settings.pin_hash, tries, home)
    if menu.opened_by_anyone and guards_money(menu.settings):
        refusal = Question(menu, TITLE, NO_PIN)
        refusal.untouched_seconds = UNTOUCHED_SECONDS
        return refusal
    return home()


def change_pin(menu: MenuContext) -> MenuPage:
    def remove() -> None:
        if guards_money(menu.settings) and not has_a_service_button(menu):
            why = tr("Without the service button, the PIN is the only way into this menu.")
            raise InputError(why)
        menu.adopt(operator_actions.set_pin(menu.cabinet, SOURCE, menu.config, None))
        back_saying(menu, tr("The PIN is removed"))

    if not menu.settings.pin_hash:
        return new_pin(menu, {})
    change = Key(tr("Change"), lambda: menu.open_instead(new_pin(menu, {})))
    return Question(menu, tr("PIN"), [tr("A PIN is set.")], change, Key(tr("Remove"), remove))


def new_pin(menu: MenuContext, with_it: Changes) -> MenuPage:
    """Asks for a PIN twice, and saves it together with any changes that need one."""

    def first(typed: str) -> None:
        if len(typed) < SHORTEST:
            raise InputError(
                ngettext(
                    "A PIN takes at least {n} press. Start again.",
                    "A PIN takes at least {n} presses. Start again.",
                    SHORTEST,
                )
            )
        menu.open_instead(PinPad(menu, NEW_PIN, tr("Enter it once more."), partial(second, typed)))

    def second(before: str, typed: str) -> None:
        if typed != before:
            menu.open_instead(new_pin(menu, with_it))
            raise InputError(tr("Those two were not the same. Start again."))
        menu.adopt(operator_actions.set_pin(menu.cabinet, SOURCE, menu.config, typed, with_it))
        back_saying(menu, tr("The PIN is set"))

    why = tr("In coin mode, the way that you came in needs a PIN.") if with_it else ""
    how = tr(
        "Press {least} to {most} Hold buttons. Six or more is safer.", least=SHORTEST, most=LONGEST
    )
    return PinPad(menu, NEW_PIN, joined(" ", [why, how]), first)
