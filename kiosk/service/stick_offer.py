"""Offers a new cabinet the copy on a USB stick. It has no panel yet, so any button answers."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from kiosk import system_actions
from kiosk.cabinet.page_content import Page, Tone
from kiosk.errors import InputError
from kiosk.ledger.identity import identity_in
from kiosk.recovery import stick_restore
from kiosk.recovery.stick_restore import Fetched
from kiosk.recovery.stick_search import StickCopy
from kiosk.service import restore_pages, wizard
from kiosk.service.access import guards_money
from kiosk.service.menu_page import MenuContext
from kiosk.service.questions import WaitPage, attempt
from kiosk.service.restore_pages import CHECKING, TITLE
from kiosk.service.wizard.gestures import Control
from kiosk.service.wizard.steps import PanelWizard, WizardStep
from kiosk.text import tr

PAUSES = (0.0, 3.0, 3.0)  # in seconds, before each look, as a stick is slow to appear at boot
GO_ON = tr("To go on without restoring, press any button or key.")


class Ask(WizardStep):
    """Text, and what a hold does. A press, or waiting, goes back to the wizard's offer."""

    timeout = 60.0
    counts_down = True
    hold_prompt = tr("Let go now.")

    def __init__(
        self, page: Page, held: Callable[[], object] | None, panel_wizard: PanelWizard
    ) -> None:
        super().__init__(panel_wizard)
        self._page = page
        self._held = held

    def content(self) -> Page:
        return self._page

    def on_press(self, control: Control) -> None:
        self.expire()

    def on_hold(self) -> None:
        (self._held or self.expire)()

    def expire(self) -> None:
        menu = self.wizard.menu
        stick_restore.discard(menu.config, menu.data)
        menu.back()
        menu.open(wizard.offer(menu))


def find(menu: MenuContext) -> StickCopy | None:
    """The newest copy, unless this cabinet has anything to guard. Slow."""
    guarded = menu.settings.pin_hash or guards_money(menu.settings)
    if guarded or not restore_pages.anyone_may_restore(menu):
        return None
    for pause in PAUSES:
        time.sleep(pause)
        with suppress(InputError):
            newest = system_actions.copies_on_stick(menu.data)[0]
            own = newest.identity.same_as(identity_in(menu.data))  # on a stick left in to copy to
            return None if own else newest
    return None


def offer(menu: MenuContext, copy: StickCopy) -> None:
    """Takes the place of the wizard's offer."""

    def check() -> None:
        menu.back()
        menu.open(WaitPage(menu, TITLE, CHECKING))
        attempt(menu, partial(restore_pages.fetch, menu, copy), partial(_confirm, menu), refuse)

    def refuse(why: str) -> None:
        _ask(menu, [why], None, Tone.BAD)

    hold = tr("To check this copy and see its contents, hold any button or key down.")
    others = tr("The service menu lists any other copies on the stick.")
    _ask(menu, [restore_pages.found_text(copy), hold, others], check)


def _confirm(menu: MenuContext, fetched: Fetched) -> None:
    parts = not fetched.books_fault, not fetched.settings_fault
    text = restore_pages.what_changes(menu, fetched, *parts)
    text += filter(None, (fetched.books_fault, fetched.settings_fault))
    text.append(tr("To restore this copy, hold any button or key down."))
    _ask(menu, text, partial(restore_pages.restore, menu, fetched, *parts))


def _ask(
    menu: MenuContext,
    text: Sequence[str],
    held: Callable[[], object] | None,
    tone: Tone = Tone.PLAIN,
) -> None:
    menu.back()  # first, as a wizard that closes lets go of the pins
    page = Page(TITLE, tuple(text), message=GO_ON, tone=tone)
    menu.open(PanelWizard(menu, partial(Ask, page, held)))
