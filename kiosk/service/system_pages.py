"""The pages for the computer's own jobs: the date, a USB stick, the release and the power."""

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
from kiosk.recovery import config_files, previous_release
from kiosk.service import about_page, restore_pages
from kiosk.service.lists import Item, ListPage, link
from kiosk.service.menu_page import CANCEL, SOURCE, Action, Key, MenuContext, MenuPage
from kiosk.service.questions import Question, wait_for
from kiosk.settings import default_paths
from kiosk.system_actions import SlowPart
from kiosk.text import tr

PowerAction = Callable[[Recorder, str, Path], SlowPart]
GOING_DARK = tr("The screen will go dark in a moment.")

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
        yield link(
            menu,
            tr("Date and time"),
            ClockPage,
            tr("Most Pis lose the time when switched off"),
            now,
        )
        yield link(menu, tr("Copy to USB stick"), _copy, tr("The meters, a backup and the config"))
        yield restore_pages.row(menu)
        about = tr("Credits and any open round are kept.")
        yield _power(menu, tr("Restart"), tr("Restart"), about, system_actions.restart)
        about = tr("Credits and any open round are kept.")
        yield _power(menu, tr("Shut down"), tr("Shut Down"), about, system_actions.shut_down)
        if default_paths.is_installed_data(menu.data):
            yield _roll_back(menu)
        about = tr("The version, the id, the host name and the address")
        yield link(menu, tr("About"), about_page.page, about)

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
    title, cabinet = tr("Copy to USB Stick"), menu.settings.cabinet

    def work() -> list[str]:
        folder, left_out = system_actions.copy_to_stick(
            menu.data, menu.config, cabinet.currency, cabinet.id
        )
        copied = tr("Copied to the folder {folder}.", folder=folder)
        notices = config_files.left_out_notice(left_out), unsaved_coins.left_out_notice(menu.data)
        return [copied, tr("You can take the stick out."), *filter(None, notices)]

    copy = Key(tr("Copy"), partial(wait_for, menu, title, tr("Copying. Leave the stick in."), work))
    return Question(menu, title, [tr("Put a USB stick in, then press Copy.")], copy)


def _power(menu: MenuContext, label: str, title: str, about: str, action: PowerAction) -> Item:
    def go() -> None:
        ask = action(menu.cabinet, SOURCE, menu.data)
        wait_for(menu, title, tr("Please wait."), partial(_saying, ask, GOING_DARK))

    return link(menu, label, lambda _: Question(menu, title, [about], Key(label, go)), about)


def _roll_back(menu: MenuContext) -> Item:
    label, title = tr("Roll back the upgrade"), tr("Roll Back")
    if not (release := previous_release.find(default_paths.INSTALLED_HOME)):
        return Item(label, None, about=previous_release.NONE_KEPT)

    def go() -> None:
        ask = system_actions.roll_back(menu.cabinet, SOURCE, menu.config, menu.data, release)
        wait_for(menu, title, tr("Trying the previous release."), partial(_saying, ask, GOING_DARK))

    about = tr("The previous release is {release}.", release=previous_release.describe(release))
    text = (
        about,
        tr("If that release fails to run, the present one is put back."),
        tr("The books and the settings stay as they are."),
        tr("To return to the present release, upgrade again."),
    )
    return link(menu, label, lambda _: Question(menu, title, text, Key(tr("Roll back"), go)), about)


def _saying(ask: SlowPart, done: str) -> list[str]:
    ask()
    return [done]
