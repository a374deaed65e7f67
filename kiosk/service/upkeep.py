"""The computer's own jobs: the date, a copy to a USB stick, and the power."""

import calendar
import time
from collections.abc import Callable, Sequence
from datetime import datetime
from functools import partial

from hardware.system import System
from hardware.system.requests import YEARS
from kiosk.cabinet.menu_page import LargeText, Page
from kiosk.ledger import backups, files, unsaved_coins
from kiosk.ledger.books import meters_in
from kiosk.ledger.dates import TO_THE_MINUTE, date_text, stamp
from kiosk.ledger.meters_csv import meters_csv
from kiosk.service.asking import Question, refuse_during_a_payout, slowly
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.page_base import Act, Key, MenuContext, MenuPage
from kiosk.settings import places

# For each field: its last character as written, and its range.
FIELDS = {
    "year": (3, YEARS[0], YEARS[-1]),
    "month": (6, 1, 12),
    "day": (9, 1, 31),
    "hour": (12, 0, 23),
    "minute": (15, 0, 59),
}


def sheet(desk: MenuContext) -> MenuPage:
    def items() -> list[Item]:
        return [
            Item(
                "Date and time",
                opener(desk, SetClock),
                date_text(time.time()),
                "Most Pis forget it",
            ),
            Item(
                "Copy to USB stick",
                opener(desk, _copy),
                about="The meters, a backup and the config",
            ),
            _power(desk, "Restart", System.restart, "The cabinet comes back as it is now."),
            _power(desk, "Shut down", System.shut_down, "Credits and any open round are kept."),
        ]

    return Chooser(desk, "System", items)


def system_of(desk: MenuContext) -> System:
    return System(installed=places.is_installed_data(desk.data))


class SetClock(MenuPage):
    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        earliest = datetime(YEARS[0], 1, 1)
        self._when = max(earliest, datetime.now().replace(second=0, microsecond=0))
        self._fields = list(FIELDS)

    def page(self) -> Page:
        field = self._fields[0]
        entry = LargeText(self._when.strftime(TO_THE_MINUTE), FIELDS[field][0])
        return Page("Date and Time", (f"Set the {field}.",), entry)

    def keys(self) -> Sequence[Key]:
        return [
            Key("Cancel", self._desk.back),
            Key("Less", partial(self._add, -1), repeats=True),
            Key("More", partial(self._add, 1), repeats=True),
            Key("Next", lambda: self._fields.append(self._fields.pop(0))),
            Key("Set", self.deal()),
        ]

    def deal(self) -> Act:
        return self._set

    def _add(self, by: int) -> None:
        parts = {field: getattr(self._when, field) for field in FIELDS}
        field = self._fields[0]
        _, least, most = FIELDS[field]
        if field == "day":
            most = calendar.monthrange(parts["year"], parts["month"])[1]
        parts[field] = least + (parts[field] + by - least) % (most - least + 1)
        parts["day"] = min(parts["day"], calendar.monthrange(parts["year"], parts["month"])[1])
        self._when = datetime(*parts.values())

    def _set(self) -> None:
        desk, when = self._desk, self._when

        def work() -> list[str]:
            system_of(desk).set_clock(when)
            return [f"The clock is set to {when:{TO_THE_MINUTE}}."]

        desk.log("setting", f"The clock was asked to go to {when:{TO_THE_MINUTE}}")
        slowly(desk, "Date and Time", "Setting the clock.", work)


def _copy(desk: MenuContext) -> MenuPage:
    title, currency = "Copy to USB Stick", desk.settings.cabinet.currency

    def work() -> list[str]:
        with system_of(desk).usb_stick() as stick:
            folder = files.unused(stick, f"card-cabinet-{stamp(time.time())}")
            folder.mkdir()
            (folder / "meters.csv").write_bytes(meters_csv(meters_in(desk.data), currency).encode())
            backups.back_up(desk.data, folder / "backup.db")
            if desk.config.exists():
                (folder / "cabinet.toml").write_bytes(desk.config.read_bytes())
        said = [f"Copied to the folder {folder.name}.", "You can take the stick out."]
        return [*said, notice] if (notice := unsaved_coins.left_out_notice(desk.data)) else said

    copy = partial(slowly, desk, title, "Copying. Leave the stick in.", work)
    return Question(desk, title, ["Put a USB stick in, then press Copy."], {"Copy": copy})


def _power(desk: MenuContext, label: str, job: Callable[[System], None], about: str) -> Item:
    def work() -> list[str]:
        job(system_of(desk))
        return ["The screen will go dark in a moment."]

    def go() -> None:
        refuse_during_a_payout(desk)
        desk.log("service", f"{label} was asked for")
        slowly(desk, label.title(), "Asking the system.", work)

    return Item(
        label, lambda: desk.open(Question(desk, label.title(), [about], {label: go})), about=about
    )
