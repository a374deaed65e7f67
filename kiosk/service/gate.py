"""Who may open the menu, and the sheets that ask for a PIN or set one."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from kiosk.buttons import Button
from kiosk.cabinet.menu_page import LargeText, Page, Tone
from kiosk.errors import InputError
from kiosk.service import pin
from kiosk.service.asking import Question, finish
from kiosk.service.page_base import Act, Changes, Key, MenuContext, MenuPage
from kiosk.settings.model import Settings

UNTOUCHED_SECONDS = 20.0  # a player may have opened it by accident
NO_PIN = (
    "This way into the service menu needs a PIN, and none has been set.",
    "Use the service button, or set a PIN with the command: kiosk pin",
)


class PinPad(MenuPage):
    def __init__(
        self, desk: MenuContext, title: str, about: str, done: Callable[[str], object]
    ) -> None:
        self._desk = desk
        self._title = title
        self._about = about
        self._done = done
        self._typed = ""

    def page(self) -> Page:
        message = "Press Deal when you have finished" if self._typed else "Press Deal to go back"
        return Page(self._title, (self._about,), LargeText("*" * len(self._typed)), message=message)

    def keys(self) -> Sequence[Key]:
        room = len(self._typed) < pin.LONGEST
        return [Key(digit, partial(self._type, digit) if room else None) for digit in pin.DIGITS]

    def deal(self) -> Act:
        return self._enter if self._typed else self._desk.back

    def _type(self, digit: str) -> None:
        self._typed += digit

    def _enter(self) -> None:
        typed, self._typed = self._typed, ""
        self._done(typed)


class Gate(PinPad):
    untouched_seconds = UNTOUCHED_SECONDS

    def __init__(
        self, desk: MenuContext, pin_hash: str, tries: pin.Tries, home: Callable[[], MenuPage]
    ) -> None:
        super().__init__(desk, "Service", "Enter the PIN on the Hold buttons.", self._check)
        self._pin_hash = pin_hash
        self._tries = tries
        self._home = home

    def page(self) -> Page:
        if not (wait := self._wait):
            return super().page()
        text = (f"Too many wrong tries. Try again in {wait} second{'s' * (wait > 1)}.",)
        return Page(self._title, text, message="Press Deal to go back", tone=Tone.BAD)

    def keys(self) -> Sequence[Key]:
        return [Key("Back", self._desk.back)] if self._wait else super().keys()

    @property
    def _wait(self) -> int:
        return math.ceil(self._tries.seconds_to_wait(self._desk.now))

    def _check(self, typed: str) -> None:
        self._tries.count(self._desk.now)  # first, so that a cut on seeing the answer gains nothing
        if not pin.matches(typed, self._pin_hash):
            self._desk.log("service", "A wrong PIN was entered")
            raise InputError("That is not the PIN.")
        self._tries.forget()
        self._desk.instead(self._home())


def guards_money(settings: Settings) -> bool:
    """If so, a way in that anyone can try needs a PIN."""
    return bool(settings.hopper) or not settings.cabinet.free_play


def has_a_service_button(desk: MenuContext) -> bool:
    """The default panel lists one, fitted or not, so it counts only when it has just been used."""
    panel = desk.settings.panel
    return Button.SERVICE in {*panel.buttons, *panel.joystick} and not desk.opened_by_anyone


def first_sheet(desk: MenuContext, tries: pin.Tries, home: Callable[[], MenuPage]) -> MenuPage:
    settings = desk.settings
    if settings.pin_hash:
        return Gate(desk, settings.pin_hash, tries, home)
    if desk.opened_by_anyone and guards_money(settings):
        refusal = Question(desk, "Service", NO_PIN, {})
        refusal.untouched_seconds = UNTOUCHED_SECONDS
        return refusal
    return home()


def new_pin(desk: MenuContext, with_it: Changes | None = None) -> MenuPage:
    def first(typed: str) -> None:
        if len(typed) < pin.SHORTEST:
            raise InputError(f"A PIN takes at least {pin.SHORTEST} presses. Start again.")
        desk.instead(PinPad(desk, "New PIN", "Enter it once more.", partial(second, typed)))

    def second(before: str, typed: str) -> None:
        if typed != before:
            desk.instead(new_pin(desk, with_it))
            raise InputError("Those two were not the same. Start again.")
        desk.save({pin.KEY: pin.hashed(typed), **(with_it or {})})
        finish(desk, "The PIN is set")

    about = f"Press {pin.SHORTEST} to {pin.LONGEST} Hold buttons. Six or more is safer."
    why = "In coin mode, the way that you came in needs a PIN. " * bool(with_it)
    return PinPad(desk, "New PIN", why + about, first)
