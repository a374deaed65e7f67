"""The pages that a start may show to whoever is there. None of them leads into the menu."""

import sys
from collections.abc import Sequence
from functools import partial

from kiosk.cabinet.page_content import Page, Tone
from kiosk.ledger.log import FAULT
from kiosk.recovery import notices
from kiosk.recovery.notices import StartNotice
from kiosk.service import wizard
from kiosk.service.menu_page import Action, Key, MenuContext, MenuPage
from kiosk.settings.default_paths import is_installed_data
from kiosk.text import tr

GOOD_SECONDS, BAD_SECONDS = 20.0, 60.0


def begin(menu: MenuContext, offers_to_learn: bool, watched: bool) -> None:
    """Logs the waiting notices, shows them if a person is watching, and then makes the offer."""
    waiting = notices.waiting(menu.data)
    lines = [(notice, line) for notice in waiting for line in notice.lines]
    for _, line in lines:
        print(f"kiosk: {line}", file=sys.stderr)
    kinds = {True: "setting", False: FAULT}
    if all(menu.cabinet.log(kinds[notice.good], notice.source, line) for notice, line in lines):
        notices.clear(menu.data)
    then: Action = partial(_offer, menu) if offers_to_learn else lambda: None
    if waiting and watched:
        menu.open(NoticePage(menu, waiting, then))
    else:
        then()


class NoticePage(MenuPage):
    """Says what became of a restore or a config, until a press or for a short while."""

    def __init__(self, menu: MenuContext, waiting: Sequence[StartNotice], then: Action) -> None:
        super().__init__(menu)
        self._lines = tuple(line for notice in waiting for line in notice.lines)
        self._good = all(notice.good for notice in waiting)
        self._ends_at = menu.now + (GOOD_SECONDS if self._good else BAD_SECONDS)
        self._then = then

    def content(self) -> Page:
        message, tone = (tr("Done"), Tone.GOOD) if self._good else (tr("Not done"), Tone.BAD)
        return Page(tr("Service"), self._lines, message=message, tone=tone)

    def keys(self) -> Sequence[Key]:
        return [Key(tr("Continue"), self._leave)]

    def deal(self) -> Action:
        return self._leave

    def tick(self) -> None:
        if self.menu.now >= self._ends_at:
            self._leave()

    def _leave(self) -> None:
        self.menu.back()
        self._then()


def _offer(menu: MenuContext) -> None:
    menu.open(wizard.offer(menu))
    if is_installed_data(menu.data):
        menu.in_background(partial(_look_for_a_stick, menu), lambda offer: offer())


def _look_for_a_stick(menu: MenuContext) -> Action:
    from kiosk.service import stick_offer  # slow to load, so not before the first frame

    copy = stick_offer.find(menu)
    return partial(stick_offer.offer, menu, copy) if copy else lambda: None
