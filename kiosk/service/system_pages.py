"""The pages for the computer's own jobs: the date, a copy to a USB stick, and the power."""

import calendar
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from hardware.system.requests import YEARS
from kiosk import system_actions
from kiosk.cabinet.page_content import LargeText, Page
from kiosk.ledger import unsaved_coins
from kiosk.ledger.dates import TO_THE_MINUTE, date_text
from kiosk.operator_actions import Recorder
from kiosk.service.lists import Item, ListPage, link
from kiosk.service.menu_page import CANCEL, SOURCE, Action, Key, MenuContext, MenuPage
from kiosk.service.questions import Question, wait_for
from kiosk.system_actions import SlowPart
from kiosk.text import tr

PowerAction = Callable[[Recorder, str, Path], SlowPart]

# For each field: what is asked, its last character as written, and its range.
FIELDS = {
    "year": (tr("Set the year."), 3, YEARS[0], YEARS[-1]),
    "month": (tr("Set the month."), 6, 1, 12),
    "day": (tr("Set the day."), 9, 1, 31),
    "hour": (tr("Set the hour."), 12, 0, 23),
    "minute": (tr("Set the minute."), 15, 0, 59),
}


def page(menu: MenuContext) -> MenuPage:
    def items() -> Iterator[Item]:
        now = date_text(time.time())
        yield link(menu, tr("Date and time"), ClockPage, tr("Most Pis forget it"), now)
        yield link(menu, tr("Copy to USB stick"), _copy, tr("The meters, a backup and the config"))
        about = tr("The cabinet comes back as it is now.")
        yield _power(menu, tr("Restart"), tr("Restart"), about, system_actions.restart)
        about = tr("Credits and any open round are kept.")
        yield _power(menu, tr("Shut down"), tr("Shut Down"), about, system_actions.shut_down)

    return ListPage(menu, tr("System"), lambda: list(items()))


class ClockPage(MenuPage):
    """Sets the date and time, one field after another."""

    def __init__(self, menu: MenuContext) -> None:
        super().__init__(menu)
        earliest = datetime(YEARS[0], 1, 1)
        self._when = max(earliest, datetime.now().replace(second=0, microsecond=0))
        self._fields = list(FIELDS)

    def content(self) -> Page:
        prompt, cursor, _, _ = FIELDS[self._fields[0]]
        entry = LargeText(self._when.strftime(TO_THE_MINUTE), cursor)
        return Page(tr("Date and Time"), (prompt,), entry)

    def keys(self) -> Sequence[Key]:
        return [
            Key(CANCEL, self.menu.back),
            Key(tr("Less"), partial(self._add, -1), repeats=True),
            Key(tr("More"), partial(self._add, 1), repeats=True),
            Key(tr("Next"), lambda: self._fields.append(self._fields.pop(0))),
            Key(tr("Set"), self._set),
        ]

    def deal(self) -> Action:
        return self._set

    def _add(self, by: int) -> None:
        parts = {field: getattr(self._when, field) for field in FIELDS}
        field = self._fields[0]
        _, _, least, most = FIELDS[field]
        if field == "day":
            most = calendar.monthrange(parts["year"], parts["month"])[1]
        parts[field] = least + (parts[field] + by - least) % (most - least + 1)
        parts["day"] = min(parts["day"], calendar.monthrange(parts["year"], parts["month"])[1])
        self._when = datetime(*parts.values())

    def _set(self) -> None:
        menu = self.menu
        ask = system_actions.set_clock(menu.cabinet, SOURCE, menu.data, self._when)
        done = tr("The clock is set to {date}.", date=self._when.strftime(TO_THE_MINUTE))
        wait_for(menu, tr("Date and Time"), tr("Setting the clock."), partial(_saying, ask, done))


def _copy(menu: MenuContext) -> MenuPage:
    title, currency = tr("Copy to USB Stick"), menu.settings.cabinet.currency

    def work() -> list[str]:
        folder = system_actions.copy_to_stick(menu.data, menu.config, currency)
        copied = tr("Copied to the folder {folder}.", folder=folder)
        said = copied, tr("You can take the stick out."), unsaved_coins.left_out_notice(menu.data)
        return list(filter(None, said))

    copy = Key(tr("Copy"), partial(wait_for, menu, title, tr("Copying. Leave the stick in."), work))
    return Question(menu, title, [tr("Put a USB stick in, then press Copy.")], copy)


def _power(menu: MenuContext, label: str, title: str, about: str, action: PowerAction) -> Item:
    def go() -> None:
        ask = action(menu.cabinet, SOURCE, menu.data)
        done = tr("The screen will go dark in a moment.")
        wait_for(menu, title, tr("Asking the system."), partial(_saying, ask, done))

    return link(menu, label, lambda _: Question(menu, title, [about], Key(label, go)), about)


def _saying(ask: SlowPart, done: str) -> list[str]:
    ask()
    return [done]
