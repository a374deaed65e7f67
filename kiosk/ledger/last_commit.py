"""A note of the last commit, kept outside the database, which shows if that has gone backwards.

SQLite takes a bad frame in its write-ahead log for the end of the log, and silently drops every
commit from there on. The note is written after each commit, so it may lag but is never ahead.
"""

import sqlite3
from pathlib import Path

from msgspec import Struct

from kiosk.ledger import revision
from kiosk.ledger.checksummed_file import RecordFile
from kiosk.ledger.file_names import FILE_NAME, LAST_COMMIT_NAME, log_of
from kiosk.money import credits_phrase
from kiosk.text import ngettext, tr

SIZE = 512  # one sector, which a power cut does not tear
LOG_HEADER_BYTES, FRAME_HEADER_BYTES = 32, 24
TORN = tr("A power cut interrupted the last save.")


class LastCommit(Struct, frozen=True):
    owner_id: str
    commits: int
    inputs: int
    credits: int  # in the coin book
    paid_out: bool  # if it were lost, someone could be paid twice

    @property
    def as_revision(self) -> revision.Revision:
        return revision.Revision(revision.Owner(self.owner_id), self.commits, self.inputs)


def file_in(folder: Path) -> RecordFile:
    return RecordFile(folder / LAST_COMMIT_NAME, SIZE)


def read(folder: Path) -> LastCommit | None:
    """The note, or None if it is missing, unreadable or damaged, which harms no books."""
    try:
        record = next(iter(file_in(folder).read()), None)
    except OSError:
        return None
    return LastCommit(**record) if record else None


def commits_lost(last: LastCommit | None, db: sqlite3.Connection) -> int:
    """How far the ledger is behind the note. Read `last` first, as a cabinet may be running."""
    found = revision.read(db)
    if not last or not found or last.owner_id != found.owner.id:
        return 0
    return max(0, last.commits - found.commits)


def check(last: LastCommit | None, db: sqlite3.Connection, folder: Path) -> None:
    """Raises ValueError if commits are lost, but for a torn last one that paid nothing out."""
    lost = commits_lost(last, db)
    if last and lost and (lost > 1 or last.paid_out or not _log_is_cut_short(db, folder)):
        raise ValueError(
            ngettext(
                "it has gone backwards. Its last change is missing, and the machine had"
                " {credits} by then",
                "it has gone backwards. Its last {n} changes are missing, and the machine had"
                " {credits} by then",
                lost,
                credits=credits_phrase(last.credits),
            )
        )


def torn_report(last: LastCommit | None, db: sqlite3.Connection, credits: int) -> str:
    """What to say of a commit that `check` has let pass as torn, if that cost any credit."""
    if not last or not commits_lost(last, db) or last.credits == credits:
        return ""
    return tr(
        "A power cut interrupted the last save. The machine showed {shown}, and now has {credits}."
        " A ccTalk coin may be credited again: see the log.",
        shown=credits_phrase(last.credits),
        credits=credits_phrase(credits),
    )


def _log_is_cut_short(db: sqlite3.Connection, folder: Path) -> bool:
    """Whether it ends in mid-frame, as when the power goes on a card that acknowledges early."""
    log = log_of(folder / FILE_NAME)
    frame = FRAME_HEADER_BYTES + db.execute("PRAGMA page_size").fetchone()[0]
    frames = log.stat().st_size - LOG_HEADER_BYTES if log.exists() else 0
    return frames > 0 and frames % frame != 0
