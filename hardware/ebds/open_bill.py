"""The ledger's record of the bill that is on its way to the stacker.

EBDS has no counter, so a repeated "stacked" looks like a new one. Instead a bill is opened in a
bookmark before it is stacked, and closed by the bookmark that its credit carries. Only an open
bill is credited, so none is credited twice.

A device repeats its last reply until the host toggles the ack bit. While a bill is open, the
bookmark also names the bit of the next poll, and that poll waits until the bookmark is on disk.
So the next start can ask for the very reply that this run was about to read, and loses none.
"""

import re
from collections.abc import Callable

from hardware.acceptor import DriverContext
from hardware.signals import Bookmark, Coin

SAVE_SECONDS = 2.0  # after which the disk is no longer waited for
MOST_WRITES = 100  # one a poll, after which the bill is stuck, and must not wear the disk


class OpenBill:
    """At most one bill. Its bookmark is a running number, the bill's type or 0, and an ack bit."""

    def __init__(self, context: DriverContext, clock: Callable[[], float]) -> None:
        self._name, self._emit = context.name, context.emit
        self._clock = clock
        self._bookmark = self._saved = context.bookmarks.get(context.name, "")
        found = re.fullmatch("([0-9]{1,18}) ([0-7]) ([01])", self._bookmark)
        self._number, self.code, self.ack = map(int, found.groups()) if found else (0, 0, 0)
        self._written_at, self._writes = clock(), 0
        self._was_saved = False

    def note_saved(self, bookmark: str) -> None:
        self._saved = bookmark

    @property
    def on_disk(self) -> bool:
        """Whether a bill is open, and the next start would know of it."""
        return bool(self.code) and (self._was_saved or self._saved == self._bookmark)

    @property
    def saving(self) -> bool:
        """Whether the last bookmark is still worth waiting for."""
        return self._saved != self._bookmark and self._clock() < self._written_at + SAVE_SECONDS

    @property
    def overdue(self) -> bool:
        """Whether a bill is open that is stuck, or that could not be saved."""
        unsaved = not self.on_disk and not self.saving
        return bool(self.code) and (unsaved or self._writes >= MOST_WRITES)

    def open(self, code: int, next_ack: int) -> None:
        self.code, self.ack = code, next_ack
        self._writes, self._was_saved = 0, False
        self._emit(Bookmark(self._name, self._next_bookmark()))

    def record_ack(self, next_ack: int) -> None:
        if self.code and next_ack != self.ack and not self.overdue:
            self.ack, self._was_saved = next_ack, self.on_disk
            self._emit(Bookmark(self._name, self._next_bookmark()))

    def close(self, credit: int = 0) -> None:
        self.code = 0
        bookmark = self._next_bookmark()
        self._emit(
            Coin.worth(self._name, credit, bookmark) if credit else Bookmark(self._name, bookmark)
        )

    def _next_bookmark(self) -> str:
        self._number += 1
        self._writes += 1
        self._bookmark, self._written_at = f"{self._number} {self.code} {self.ack}", self._clock()
        return self._bookmark
