"""What the attendant is offered when the ledger cannot be opened."""

from functools import partial

from kiosk.ledger import restore
from kiosk.ledger.backup_search import last_good
from kiosk.ledger.dates import date_text
from kiosk.ledger.errors import Damaged, LedgerError
from kiosk.ledger.snapshot import Backup
from kiosk.service import upkeep
from kiosk.service.asking import Question, Working, slowly, worth
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.page_base import MenuContext
from kiosk.text import sentence

KEPT = "The damaged ledger is kept aside, as it is."
RESTORE, NEW_BOOKS = "Restore", "New Books"


class Repair(Chooser):
    def __init__(self, fault: LedgerError, desk: MenuContext) -> None:
        self._fault = fault
        self._mended = False
        super().__init__(desk, "Repair", self._rows, back="Exit")

    def _rows(self) -> list[Item]:
        if self._mended:  # a second repair would set the good ledger aside
            return [Item("Start play", self._desk.back, about="The ledger is mended", verb="Start")]
        damaged = isinstance(self._fault, Damaged)  # one from a newer release is left in place
        about = KEPT if damaged else sentence(str(self._fault))
        return [
            Item("Restore the last good backup", self._look if damaged else None, about=about),
            Item("Start new books", self._offer_new_books if damaged else None, about=about),
            Item("System", opener(self._desk, upkeep.sheet), about="The date, and the power"),
        ]

    def _look(self) -> None:
        self._desk.open(Working(self._desk, RESTORE, "Looking for a good backup."))
        self._desk.later(partial(last_good, self._desk.data), self._offer_backup)

    def _offer_backup(self, backup: Backup | None) -> None:
        desk = self._desk
        if backup is None:
            text = ["There is no good backup here.", "kiosk restore takes one from a USB stick."]
            desk.instead(Question(desk, RESTORE, text, {}))
            return
        text = [
            f"The last good backup is of {date_text(backup.made_at)}. {KEPT}",
            "Credits in it may have been paid since, so they will be held for you to settle.",
        ]
        go_back = partial(slowly, desk, RESTORE, "Restoring.", partial(self._restore, backup))
        desk.instead(Question(desk, RESTORE, text, {RESTORE: go_back}))

    def _restore(self, backup: Backup) -> list[str]:
        held = sum(
            each.amount for each in restore.restore(self._desk.data, backup.path).held_payouts
        )
        self._mended = True
        text = ["The backup is in place. Leave this menu to start play."]
        if held:
            text.append(f"Held for you under Pays and cash: {worth(self._desk.settings, held)}.")
        return text

    def _offer_new_books(self) -> None:
        text = [f"Every meter and the credits start from zero. {KEPT}"]
        start = partial(slowly, self._desk, NEW_BOOKS, "Starting.", self._start_new_books)
        self._desk.open(Question(self._desk, NEW_BOOKS, text, {"Start": start}))

    def _start_new_books(self) -> list[str]:
        restore.set_aside(self._desk.data)
        self._mended = True
        return ["The new books are ready. Leave this menu to start play."]
