"""Who may open the menu, and the pages that ask for a PIN or set one."""

import math
from collections.abc import Callable, Sequence
from functools import partial

from kiosk import operator_actions, pin_code
from kiosk.buttons import Button
from kiosk.cabinet.page_content import LargeText, Page, Tone
from kiosk.cabinet.state import ATTENDANT
from kiosk.errors import InputError
from kiosk.pin_code import DIGITS, LONGEST, SHORTEST, WrongTries
from kiosk.service import cash
from kiosk.service.lists import Item, link
from kiosk.service.menu_page import SOURCE, Action, Changes, Key, MenuContext, MenuPage
from kiosk.service.questions import Question, back_saying
from kiosk.settings.model import Settings
from kiosk.text import joined, ngettext, tr

UNTOUCHED_SECONDS = 20.0  # a player may have opened it by accident
TITLE, NEW_PIN, TO_GO_BACK = tr("Service"), tr("New PIN"), tr("Press Deal to go back")
ATTENDANT_PIN = tr("Attendant's PIN")
ATTENDANT_MAY = tr("This PIN can only clear attendant pays and record refills.")
NO_PIN = (
    tr("No PIN is set, so only the service button opens this menu."),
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
    """Opens the menu that the PIN is for, and makes whoever guesses wait."""

    untouched_seconds = UNTOUCHED_SECONDS

    def __init__(self, menu: MenuContext, tries: WrongTries, home: Callable[[], MenuPage]) -> None:
        super().__init__(menu, TITLE, tr("Enter the PIN on the Hold buttons."), self._check)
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
        menu = self.menu
        if pin_code.matches(typed, menu.settings.pin_hash):
            self._tries.forget()
            menu.open_instead(self._home())
        elif pin_code.matches(typed, menu.settings.attendant_pin_hash):
            self._tries.take_back()
            menu.cabinet.log("service", ATTENDANT, tr("The attendant's menu was opened"))
            menu.open_instead(cash.attendants_page(menu))
        else:
            menu.log("service", tr("A wrong PIN was entered"))
            raise InputError(tr("That is not the PIN."))


def guards_money(settings: Settings) -> bool:
    """Whether the menu can make money. If so, a way in that anyone can try needs a PIN."""
    return bool(settings.hopper) or not settings.cabinet.free_play


def has_a_service_button(menu: MenuContext) -> bool:
    """Whether one has just been used. The default panel lists one, fitted or not."""
    panel = menu.settings.panel
    return Button.SERVICE in {*panel.buttons, *panel.joystick} and not menu.opened_by_anyone


def first_page(menu: MenuContext, tries: WrongTries, home: Callable[[], MenuPage]) -> MenuPage:
    if menu.settings.pin_hash:
        return PinCheck(menu, tries, home)
    if menu.opened_by_anyone and guards_money(menu.settings):
        refusal = Question(menu, TITLE, NO_PIN)
        refusal.untouched_seconds = UNTOUCHED_SECONDS
        return refusal
    return home()


def change_pin(menu: MenuContext) -> MenuPage:
    def remove() -> Settings:
        if guards_money(menu.settings) and not has_a_service_button(menu):
            why = tr("To remove the PIN, open this menu with the service button.")
            raise InputError(why)
        return operator_actions.set_pin(menu.cabinet, SOURCE, menu.config, None)

    if not menu.settings.pin_hash:
        return new_pin(menu, {})
    both = [tr("Removing this PIN also removes the attendant's PIN.")]
    text = both if menu.settings.attendant_pin_hash else []
    return _change_or_remove(menu, tr("PIN"), text, lambda: new_pin(menu, {}), remove)


def new_pin(menu: MenuContext, with_it: Changes) -> MenuPage:
    """Asks for the operator's PIN, and saves it together with any changes that need one."""
    save = partial(operator_actions.set_pin, menu.cabinet, SOURCE, menu.config, also=with_it)
    why = tr("To turn free play off, first set a PIN.") if with_it else ""
    return _ask_twice(menu, NEW_PIN, why, save)


def attendant_pin_row(menu: MenuContext) -> Item:
    if not menu.settings.pin_hash:
        return Item(ATTENDANT_PIN, None, about=operator_actions.NO_OPERATOR_PIN)
    value = tr("On") if menu.settings.attendant_pin_hash else tr("Off")
    return link(menu, ATTENDANT_PIN, _change_attendant_pin, ATTENDANT_MAY, value)


def _change_attendant_pin(menu: MenuContext) -> MenuPage:
    save = partial(operator_actions.set_attendant_pin, menu.cabinet, SOURCE, menu.config)
    ask = partial(_ask_twice, menu, ATTENDANT_PIN, ATTENDANT_MAY, save)
    if not menu.settings.attendant_pin_hash:
        return ask()
    return _change_or_remove(menu, ATTENDANT_PIN, [ATTENDANT_MAY], ask, partial(save, None))


def _change_or_remove(
    menu: MenuContext,
    title: str,
    text: Sequence[str],
    ask: Callable[[], MenuPage],
    remove: Callable[[], Settings],
) -> MenuPage:
    def removed() -> None:
        menu.adopt(remove())
        back_saying(menu, tr("The PIN is removed"))

    change = Key(tr("Change"), lambda: menu.open_instead(ask()))
    return Question(menu, title, [tr("A PIN is set."), *text], change, Key(tr("Remove"), removed))


def _ask_twice(
    menu: MenuContext, title: str, why: str, save: Callable[[str], Settings]
) -> MenuPage:
    def first(typed: str) -> None:
        if len(typed) < SHORTEST:
            raise InputError(
                ngettext(
                    "A PIN needs at least {n} digit. Start again.",
                    "A PIN needs at least {n} digits. Start again.",
                    SHORTEST,
                )
            )
        menu.open_instead(
            PinPad(menu, title, tr("Enter the same PIN again."), partial(second, typed))
        )

    def second(before: str, typed: str) -> None:
        menu.open_instead(_ask_twice(menu, title, why, save))  # where any refusal is shown
        if typed != before:
            raise InputError(tr("The two PINs did not match. Start again."))
        menu.adopt(save(typed))
        back_saying(menu, tr("The PIN is set"))

    how = tr(
        "Enter {least} to {most} digits on the Hold buttons. Six or more is safer.",
        least=SHORTEST,
        most=LONGEST,
    )
    return PinPad(menu, title, joined(" ", [why, how]), first)
