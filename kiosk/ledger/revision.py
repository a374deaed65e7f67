"""The end of the saved state: whose books these are, which commit this is, and a checksum.

A state saved by the first release has none of them, and gains them when a cabinet opens it.
"""

import json
import os
import sqlite3
import zlib

import msgspec
from msgspec import Struct

from kiosk.errors import printable, quoted


class Owner(Struct, frozen=True):
    """The cabinet that keeps a ledger."""

    id: str  # made once, at random
    name: str = ""  # this and the host are those of its last start
    host: str = ""

    @classmethod
    def new(cls) -> "Owner":
        return cls(os.urandom(4).hex())

    def __str__(self) -> str:
        named = f" ({quoted(self.name)} on {printable(self.host)})" if self.name else ""
        return f"cabinet {printable(self.id)}{named}"


class Revision(Struct, frozen=True):
    """One commit's place in the life of a ledger."""

    owner: Owner
    commits: int = 0
    inputs: int = 0  # the number of the last coin or other device input that the books hold


def attach(state: str, revision: Revision) -> str:
    """The JSON object `state`, with the revision and a checksum as its last two keys."""
    body = f'{state[:-1]},"revision":{msgspec.json.encode(revision).decode()}'
    return f'{body},"crc":{zlib.crc32(body.encode())}}}'


def detach(saved: str) -> str:
    """Undoes `attach`."""
    state, found, _ = saved.rpartition(',"revision":{"owner":')
    return state + "}" if found else saved


def saved_in(db: sqlite3.Connection) -> str:
    row = db.execute("SELECT saved FROM state").fetchone()
    if row is None or not isinstance(row[0], str):
        raise ValueError("the saved state is missing")
    return row[0].rstrip(" ")


def read(db: sqlite3.Connection) -> Revision | None:
    try:
        saved = json.loads(saved_in(db))
        if "revision" not in saved and "crc" not in saved:
            return None
        stored = saved["revision"]
        owner = Owner(*(str(stored["owner"][key]) for key in ("id", "name", "host")))
        return Revision(owner, int(stored["commits"]), int(stored["inputs"]))
    except (json.JSONDecodeError, LookupError, TypeError) as error:
        raise ValueError(f"the saved state cannot be read ({error})") from None


def checksum_holds(saved: str) -> bool:
    """Whether the text has a checksum, and is as it was saved."""
    body, _, checksum = saved.rpartition(',"crc":')
    return checksum == f"{zlib.crc32(body.encode())}}}"


def check(db: sqlite3.Connection) -> Revision | None:
    """As `read`, but raises ValueError if the state has changed since it was saved."""
    found = read(db)
    if found and not checksum_holds(saved_in(db)):
        raise ValueError("the saved state does not match its checksum")
    return found


def renew_checksum(db: sqlite3.Connection) -> None:
    """Gives the saved state a new checksum, once a migration has rewritten it."""
    if revision := read(db):
        state = json.loads(saved_in(db))
        del state["revision"], state["crc"]
        db.execute(
            "UPDATE state SET saved = ?", (attach(msgspec.json.encode(state).decode(), revision),)
        )
