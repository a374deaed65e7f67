"""What can be wrong with a ledger or its folder, in words that name the file and the fix."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from kiosk.errors import InputError
from kiosk.ledger.file_names import LEDGER_FILES, LOCK_NAME, UNSAVED_NAME
from kiosk.text import Text, tr

_NOT_DAMAGE = ("CANTOPEN", "READONLY", "PERM", "BUSY", "LOCKED", "FULL", "IOERR", "PROTOCOL")
FULL_UNDER_BYTES = 64 * 1024


class LedgerError(InputError):
    """A ledger or a backup cannot be used."""


class Damaged(LedgerError):
    def __init__(self, path: Path, cause: object) -> None:
        self.cause = words_of(cause)
        super().__init__(
            tr(
                "the ledger {path} is damaged: {cause}. It has been left as it is. Run"
                " `kiosk restore` to go back to the last good backup, or `kiosk restore --new`"
                " for empty books.",
                path=str(path),
                cause=self.cause,
            )
        )


class CommitFailed(Exception):
    """A commit that must not be shown. Until another succeeds, a restart may yet find it."""


class MeterFull(CommitFailed):
    """The commit was refused, as the ledger cannot count so high. The disk is sound."""


class LedgerTaken(CommitFailed):
    """The commit was refused, as the files in the folder are no longer this cabinet's."""


def is_damage(error: Exception) -> bool:
    if isinstance(error, OSError | CommitFailed):
        return False
    return not cause_of(error).startswith(_NOT_DAMAGE)


def cause_of(error: Exception) -> str:
    """SQLite's name for the error, such as "BUSY", or nothing."""
    return str(getattr(error, "sqlite_errorname", "")).removeprefix("SQLITE_")


def words_of(error: object) -> str:
    """What an error says: our own Text, or else the system's English."""
    for words in (error, *getattr(error, "args", ())):
        if isinstance(words, Text):
            return words
    return str(getattr(error, "strerror", None) or error)


def unusable_file(folder: Path) -> Path | None:
    """One of the cabinet's files that this user cannot write to, in a folder that they can."""
    if os.access(folder, os.W_OK):
        for path in (folder / name for name in (LOCK_NAME, *LEDGER_FILES, UNSAVED_NAME)):
            if os.path.lexists(path) and not (
                path.is_file() and os.access(path, os.R_OK | os.W_OK)
            ):
                return path
    return None


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Tells a folder that cannot be used from a file whose contents make no sense."""
    try:
        yield
    except (OSError, sqlite3.Error, ValueError, CommitFailed) as error:
        if is_damage(error):
            raise Damaged(path, error) from None
        if culprit := unusable_file(path.parent):
            raise LedgerError(
                tr(
                    "cannot use {path}: {cause}."
                    " It must be a plain file that this user may read and write.",
                    path=str(culprit),
                    cause=words_of(error),
                )
            ) from None
        raise LedgerError(
            tr(
                "cannot use the data folder {folder}: {cause}."
                " It must be a folder that this user may write to, on a disk with free space.",
                folder=str(path.parent),
                cause=_disk_fault(path.parent, error),
            )
        ) from None


def _disk_fault(folder: Path, error: Exception) -> str:
    """The error's words, saying so if the disk is full, which SQLite may call an I/O error."""
    from shutil import disk_usage  # slow to load

    with suppress(OSError):
        if disk_usage(folder).free < FULL_UNDER_BYTES:
            return tr("the disk is full ({cause})", cause=words_of(error))
    return words_of(error)
