"""Whose books a ledger or a backup holds."""

import sqlite3
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from kiosk.ledger import database, last_commit, revision
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.revision import Owner
from kiosk.ledger.schema import CASH


class Identity(Struct, frozen=True):
    owner: Owner | None = None  # the first release recorded none
    first_money: tuple[object, ...] | None = None  # the first row, or () if there is none yet
    unused: bool = False  # known to have had no money; free play is none

    def same_as(self, other: "Identity") -> bool | None:
        """Whether both are one cabinet's, or None if there is no telling."""
        if self.owner and other.owner:
            return self.owner.id == other.owner.id
        if self.first_money and other.first_money:
            return self.first_money == other.first_money
        return None


def identity_of(db: sqlite3.Connection) -> Identity:
    query = "SELECT at, book, meter, amount, source FROM money WHERE id = 1"
    found, first = revision.check(db), db.execute(query).fetchone()
    cash = db.execute(f"SELECT 1 {CASH} LIMIT 1").fetchone()
    return Identity(found.owner if found else None, first or (), unused=not cash)


def cabinet_id(configured: str | None, folder: Path) -> str:
    """The id that the config gives, or else the ledger's own. Empty before the first start."""
    if configured:
        return configured
    owner = identity_in(folder).owner
    return owner.id if owner else ""


def identity_in(folder: Path) -> Identity:
    """Whose a data folder's ledger is, as far as that can be known if it is damaged."""
    with suppress(LedgerError), database.reading_file(folder / FILE_NAME, upgraded=False) as db:
        return identity_of(db)
    last = last_commit.read(folder)
    return Identity(Owner(last.owner_id) if last else None)
