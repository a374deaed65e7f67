"""Restores books and settings from a USB stick: fetched, made due, and finished at a start."""

from contextlib import closing, suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from kiosk.cabinet.state import Book
from kiosk.errors import InputError
from kiosk.ledger import backup_file, database, replacement, restore, state_reader
from kiosk.ledger.backups import writing_in
from kiosk.ledger.dates import date_text
from kiosk.ledger.errors import Damaged, LedgerError
from kiosk.ledger.file_names import INCOMING_NAME
from kiosk.ledger.lock import Lock
from kiosk.money import credits_phrase
from kiosk.recovery import notices, synced_files
from kiosk.recovery.incoming_config import IncomingConfig
from kiosk.recovery.stick_search import StickCopy
from kiosk.settings.default_paths import RESTORE_DUE_NAME, restore_is_due
from kiosk.settings.model import Settings
from kiosk.text import sentence, tr

FETCHED_NAME = "from-stick.db"
SOURCE = "USB stick"
NO_BOOKS, NO_SETTINGS = tr("This copy has no books."), tr("This copy has no settings.")


class Fetched(Struct, frozen=True):
    """A copy that is now on the cabinet's own disk. A part with a fault cannot be restored."""

    copy: StickCopy
    credits: int  # on the machine, in its books
    books_fault: str
    settings: Settings | None
    settings_fault: str


class _Due(Struct, frozen=True):
    made_at: int
    books: bool
    settings: bool
    times_replaced: int  # of the ledger so far, which shows if the books are done
    kept_name: str
    credits_replaced: int


def fetch(stick: Path, copy: StickCopy, config: Path, data: Path, present: Settings) -> Fetched:
    """Copies and checks both parts. Settings with no PIN are given the present ones. Slow."""
    discard(config, data)
    credits, settings = 0, None
    books_fault: str = "" if copy.backup else NO_BOOKS
    settings_fault: str = "" if copy.config else NO_SETTINGS
    try:
        if copy.backup:
            credits = _fetch_books(stick / copy.backup, data / FETCHED_NAME)
    except Damaged as fault:
        books_fault = tr("The backup is damaged: {cause}. Try another.", cause=fault.cause)
    except LedgerError as fault:
        books_fault = sentence(fault.text)
    try:
        if copy.config:
            settings = _incoming(config).prepare(stick / copy.config, present)
    except InputError as fault:
        first, several, _ = fault.text.partition("\n")
        settings_fault = sentence(first if several else fault.text)
    return Fetched(copy, credits, books_fault, settings, settings_fault)


def discard(config: Path, data: Path) -> None:
    """Removes what was fetched, unless it is due to be restored."""
    if not restore_is_due(data):
        _incoming(config).discard()
        with suppress(OSError):
            (data / FETCHED_NAME).unlink()


def make_due(fetched: Fetched, config: Path, data: Path, books: bool, settings: bool) -> None:
    """Decides the restore. Nothing may be played from now until `finish` has run."""
    times, kept_name = replacement.times_replaced(data), _incoming(config).name_to_keep()
    credits = restore.credits_on_the_machine(data) or 0
    due = _Due(fetched.copy.made_at, books, settings, times, kept_name, credits)
    with writing_in(data):
        try:
            synced_files.write(data / RESTORE_DUE_NAME, msgspec.json.encode(due))
        except OSError:
            (data / RESTORE_DUE_NAME).unlink(missing_ok=True)  # it may be only the sync that failed
            raise


def finish(config: Path, data: Path) -> None:
    """Does the restore that is due. While it raises InputError, the cabinet must not start."""
    with closing(Lock(data)), writing_in(data):
        saved = (data / RESTORE_DUE_NAME).read_bytes()
    try:
        due = msgspec.json.decode(saved, type=_Due)
        lines, good = _restore_books(due, data) if due.books else [], True
    except (LedgerError, msgspec.DecodeError) as error:
        why = error.text if isinstance(error, LedgerError) else str(error)
        lines, good = [tr("The restore failed, and nothing was changed."), sentence(why)], False
    if good and due.settings:
        _incoming(config).put_in_place(due.kept_name)
        lines.append(tr("The settings of {date} are restored.", date=date_text(due.made_at)))
    with suppress(OSError):  # a full disk must not keep the restore due for ever
        notices.leave(data, SOURCE, lines, good)
    with writing_in(data):
        synced_files.remove(data / RESTORE_DUE_NAME)
    discard(config, data)


def _incoming(config: Path) -> IncomingConfig:
    return IncomingConfig(config, "stick")


def _fetch_books(backup: Path, fetched: Path) -> int:
    with database.reading_file(backup, upgraded=False) as source:
        backup_file.write(source, fetched, spare=backup.stat().st_size)  # restoring makes another
    backup_file.checked(fetched)
    with (
        database.reading_file(fetched, upgraded=False) as stored,
        database.without_history(stored, fetched) as db,
    ):
        return state_reader.read_state(db).of(Book.COIN).credits


def _restore_books(due: _Due, data: Path) -> list[str]:
    """Raises LedgerError only if the old books are still in place."""
    lines: list[str] = [tr("The books of {date} are restored.", date=date_text(due.made_at))]

    def decided() -> bool:
        swapping = (data / INCOMING_NAME).exists()  # which opening the ledger will finish
        return swapping or replacement.times_replaced(data) != due.times_replaced

    held, replaced = 0, due.credits_replaced
    try:
        if not decided():
            restored = restore.restore(data, data / FETCHED_NAME)
            held = sum(payout.amount for payout in restored.held_payouts)
            replaced = restored.credits_replaced or 0
    except LedgerError:
        if not decided():
            raise
    if held:
        lines.append(tr("Held for you under Pays and cash: {amount}.", amount=credits_phrase(held)))
    if replaced:
        credits = credits_phrase(replaced)
        lines.append(tr("The books that were set aside had {credits}.", credits=credits))
    return lines
