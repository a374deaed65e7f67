"""Finds the backup to restore: the data folder's last good one, or one at a path."""

import os
import shlex
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from kiosk.ledger import backup_file, backups, database, file_checks, log, revision
from kiosk.ledger.backup_file import Backup
from kiosk.ledger.errors import Damaged, LedgerError
from kiosk.ledger.file_names import BACKUPS_NAME, FILE_NAME
from kiosk.ledger.identity import Identity, identity_in, identity_of
from kiosk.settings.default_paths import APP

BACKUP_NAME = "backup.db"  # in the folder that the service menu copies to a stick
PLACES = "*.db", "[!.]*/*.db", f"[!.]*/{APP}-*/{BACKUP_NAME}"
MOST_IN_A_FOLDER = 1000


class Candidate(Struct, frozen=True):
    path: Path
    identity: Identity
    made_at: int
    commits: int  # 0 from the first release
    last_restore: object  # commits can be compared only between backups that share this


def last_good(folder: Path) -> Backup | None:
    """The newest in the data folder that passes its check now."""
    for path in backups.numbered(folder):
        with suppress(LedgerError):
            return _checked(path)
    return None


def named(folder: Path, path: Path) -> Backup:
    """The backup at a path: a file, a folder of backups, or a folder that was set aside."""
    if os.path.isdir(path):  # noqa: PTH112
        if not os.path.lexists(path / FILE_NAME):
            return _newest_in(path, folder)
        path /= FILE_NAME
    if not os.access(path, os.R_OK):
        raise LedgerError(f"there is no backup at {path} that this user may read. Name its file.")
    if _is_the_ledger(path, folder):
        raise LedgerError(f"{path} is the ledger itself. Name a backup of it.")
    try:
        return _checked(path)
    except Damaged as fault:
        fix = "Try another backup."
        if backups.numbered(path.parent):
            fix = f"Try its backups: kiosk restore {shlex.quote(str(path.parent / BACKUPS_NAME))}"
        raise LedgerError(
            f"{path} cannot be restored: {fault.cause}. Nothing was changed. {fix}"
        ) from None


def paths_in(place: Path) -> list[Path]:
    """Every file that may be a backup, in a folder or on a stick."""
    found = {path for pattern in PLACES for path in place.glob(pattern)}
    return sorted(filter(os.path.isfile, found))


def newest_first(paths: Iterable[Path], own: Identity) -> list[Candidate]:
    """Those that can be read, unchecked: this cabinet's, and then each other cabinet's."""
    cabinets = _by_cabinet(_candidates(paths))
    cabinets.sort(key=lambda its: (not its[0].identity.same_as(own), -max(c.made_at for c in its)))
    return [candidate for its in cabinets for candidate in _in_order(its)]


def _is_the_ledger(path: Path, folder: Path) -> bool:
    return (folder / FILE_NAME).exists() and path.samefile(folder / FILE_NAME)


def _newest_in(place: Path, folder: Path) -> Backup:
    """This cabinet's newest good one. Among other cabinets', it does not guess."""
    paths = [path for path in paths_in(place) if not _is_the_ledger(path, folder)]
    if len(paths) > MOST_IN_A_FOLDER:
        raise LedgerError(f"{place} holds over {MOST_IN_A_FOLDER:,} .db files. Name the backup.")
    found, own = _candidates(paths), identity_in(folder)
    cabinets = _by_cabinet([one for one in found if one.identity.same_as(own)] or found)
    good = [backup for backup in map(_newest_good, cabinets) if backup]
    if not good:
        raise LedgerError(f"there is no good backup in {place}. Name another folder, or a file.")
    if len(good) > 1:
        listed = (f"{b.path} is the newest of {b.owner or 'an unnamed cabinet'}" for b in good)
        heading = f"{place} holds backups of several cabinets. Name the file to restore:"
        raise LedgerError("\n".join([heading, *sorted(listed)]))
    return good[0]


def _by_cabinet(found: list[Candidate]) -> list[list[Candidate]]:
    cabinets: list[list[Candidate]] = []
    for candidate in found:
        for its in cabinets:
            if any(candidate.identity.same_as(other.identity) for other in its):
                its.append(candidate)
                break
        else:
            cabinets.append([candidate])
    return cabinets


def _candidates(paths: Iterable[Path]) -> list[Candidate]:
    found = []
    for path in paths:
        with suppress(LedgerError), database.reading_file(path, upgraded=False) as db:
            saved = revision.read(db)
            query = "SELECT id, at, text FROM log WHERE kind = ? ORDER BY id DESC"
            restore = db.execute(query, (log.RESTORE,)).fetchone()
            commits = saved.commits if saved else 0
            found.append(
                Candidate(path, identity_of(db), backup_file.date_of(db), commits, restore)
            )
    return found


def _newest_good(its: list[Candidate]) -> Backup | None:
    for candidate in _in_order(its):
        with suppress(LedgerError):
            return _checked(candidate.path)
    return None


def _in_order(left: list[Candidate]) -> Iterator[Candidate]:
    """Newest first by the clock, unless commit numbers show that the clock was wrong."""
    while left:
        latest = max(left, key=lambda one: (one.made_at, one.commits))
        if latest.commits:
            comparable = (one for one in left if one.last_restore == latest.last_restore)
            latest = max(comparable, key=lambda one: (one.commits, one.made_at))
        yield latest
        left.remove(latest)


def _checked(path: Path) -> Backup:
    backup = backup_file.checked(path)
    file_checks.check_header(path)
    return backup
