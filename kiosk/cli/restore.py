"""Puts a backup in place of the ledger, whose files are kept aside. Stop the cabinet first.

Credits in the backup may have been paid since, so they are held for the attendant.
"""

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from kiosk.cli.path_flags import data_folder
from kiosk.errors import InputError, inert
from kiosk.ledger import backup_search, database, last_commit, unsaved_coins
from kiosk.ledger.audit import Discrepancy, audit
from kiosk.ledger.dates import date_text
from kiosk.ledger.errors import Damaged
from kiosk.ledger.file_names import BACKUPS_NAME, FILE_NAME, INCOMING_NAME
from kiosk.ledger.ledger import Ledger
from kiosk.ledger.lock import Lock
from kiosk.ledger.restore import Restored, credits_on_the_machine, restore, set_aside
from kiosk.money import credits_phrase


def add_arguments(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    which = "a backup, or a folder of them (default: the last good one, if the ledger has a fault)"
    source.add_argument("file", metavar="FILE", nargs="?", help=which)
    source.add_argument("--new", action="store_true", help="start with empty books instead")


def run(options: Namespace) -> int:
    folder = data_folder(options)
    if options.file == "":
        raise InputError("FILE is empty; give it a path, or leave it out")
    if options.new:
        if not database.exists(folder):
            raise InputError(f"there is no ledger in {folder} to set aside")
        credits = credits_on_the_machine(folder)
        print(f"The books are new and empty. The old ones are kept in {set_aside(folder)}")
        if credits:
            print(f"They had {credits_phrase(credits)} on the machine.")
    elif not options.file and (folder / INCOMING_NAME).exists():
        Ledger(folder).close()
        print("Finished the restore that was cut short. `kiosk meters` lists what is held.")
    else:
        backup = Path(options.file) if options.file else _last_good(folder)
        print("\n".join(_report(restore(folder, backup))))
    return 0


def _last_good(folder: Path) -> Path:
    """The newest good backup. It is refused if the ledger is sound, as one must then be named."""
    backup = backup_search.last_good(folder)
    if backup is None:
        raise InputError(
            f"there is no good backup in {folder / BACKUPS_NAME}."
            " Name one from elsewhere, or start with empty books: kiosk restore --new"
        )
    Lock(folder, to_restore=True).close()  # refused before the long wait, not after
    try:
        audit(folder)
    except (Damaged, Discrepancy):
        return backup.path
    raise InputError(
        f"the ledger in {folder} is sound, so nothing was changed. To go back all the same,"
        f" name the backup. The latest, of {date_text(backup.made_at)}, is {backup.path}"
    )


def _report(restored: Restored) -> Iterator[str]:
    yield f"Restored the backup of {date_text(restored.backup.made_at)}: {restored.backup.path}"
    yield from _whose(restored)
    if restored.backup.path.name == FILE_NAME:
        yield from _left_behind(restored.backup.path.parent)
    if restored.kept:
        yield f"The ledger that it replaced is kept in {restored.kept}"
    if restored.credits_replaced:
        yield f"That ledger had {credits_phrase(restored.credits_replaced)} on the machine."
    for held in restored.held_payouts:
        amount = credits_phrase(held.amount)
        yield inert(f"Held for the attendant: No. {held.number}, {amount}. {held.reason}")
    if restored.owed_count:
        yield f"Attendant pays not cleared, which may have been paid since: {restored.owed_count}."
    yield f"The next attendant pay will be No. {restored.next_pay}."


def _whose(restored: Restored) -> Iterator[str]:
    owner, replaced = restored.backup.owner, restored.replaced
    yield f"These are the books of {owner}." if owner else "These books name no cabinet."
    if restored.same_books is not False:
        return
    if replaced.unused:
        yield f"They replace the unused books of {replaced.owner}."
        return
    this = f", not of this one, {replaced.owner}" if replaced.owner else ""
    yield f"Warning: this is a backup of another cabinet{this}."
    yield f"If that is a mistake: kiosk restore {shlex.quote(str(restored.kept))}"


def _left_behind(source: Path) -> Iterator[str]:
    """What a data folder knows that its ledger does not."""
    if last := last_commit.read(source):
        yield f"At the last commit in {source}, the machine had {credits_phrase(last.credits)}."
    if notice := unsaved_coins.left_out_notice(source):
        yield notice
