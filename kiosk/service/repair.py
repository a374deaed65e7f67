"""What the attendant is offered when the ledger cannot be opened."""

from functools import partial

from kiosk.ledger import restore
from kiosk.ledger.backup_file import Backup
from kiosk.ledger.backup_search import last_good
from kiosk.ledger.dates import date_text
from kiosk.ledger.errors import Damaged, LedgerError
from kiosk.service import restore_pages, system_pages
from kiosk.service.lists import Item, ListPage, link
from kiosk.service.menu_page import Key, MenuContext
from kiosk.service.questions import Question, WaitPage, wait_for, worth
from kiosk.text import joined, sentence, tr

KEPT = tr("The damaged ledger is kept aside, as it is.")
RESTORE, NEW_BOOKS, START = tr("Restore"), tr("New Books"), tr("Start")
NO_BACKUP = tr("There is no good backup here."), tr("If you have one on a USB stick, restore that.")


class Repair(ListPage):
    def __init__(self, fault: LedgerError, menu: MenuContext) -> None:
        self._fault = fault
        self._mended = False
        super().__init__(menu, tr("Repair"), self._rows, back=tr("Exit"))

    def _rows(self) -> list[Item]:
        if self._mended:  # a second repair would set the good ledger aside
            return [Item(tr("Start play"), self.menu.back, "", tr("The ledger is repaired"), START)]
        damaged = isinstance(self._fault, Damaged)  # one from a newer release is left in place
        about = KEPT if damaged else sentence(self._fault.text)
        return [
            Item(tr("Restore the last good backup"), self._look if damaged else None, about=about),
            Item(tr("Start new books"), self._offer_new_books if damaged else None, about=about),
            restore_pages.row(self.menu),
            link(
                self.menu, tr("System"), system_pages.page, tr("Set the date, restart or shut down")
            ),
        ]

    def _look(self) -> None:
        self.menu.open(WaitPage(self.menu, RESTORE, tr("Looking for a good backup.")))
        self.menu.in_background(partial(last_good, self.menu.data), self._offer_backup)

    def _offer_backup(self, backup: Backup | None) -> None:
        menu = self.menu
        if backup is None:
            menu.open_instead(Question(menu, RESTORE, NO_BACKUP))
            return
        found = tr("The last good backup is of {date}.", date=date_text(backup.made_at))
        text = [joined(" ", [found, KEPT]), restore_pages.WILL_BE_HELD]
        go_back = partial(wait_for, menu, RESTORE, tr("Restoring."), partial(self._restore, backup))
        menu.open_instead(Question(menu, RESTORE, text, Key(RESTORE, go_back)))

    def _restore(self, backup: Backup) -> list[str]:
        restored = restore.restore(self.menu.data, backup.path)
        self._mended = True
        text: list[str] = [tr("The backup is in place. Leave this menu to start play.")]
        if held := sum(payout.amount for payout in restored.held_payouts):
            amount = worth(self.menu, held)
            text.append(tr("Held for you under Pays and cash: {amount}.", amount=amount))
        return text

    def _offer_new_books(self) -> None:
        text = [joined(" ", [tr("Every meter and the credits start from zero."), KEPT])]
        start = partial(wait_for, self.menu, NEW_BOOKS, tr("Starting."), self._start_new_books)
        self.menu.open(Question(self.menu, NEW_BOOKS, text, Key(START, start)))

    def _start_new_books(self) -> list[str]:
        restore.set_aside(self.menu.data)
        self._mended = True
        return [tr("The new books are ready. Leave this menu to start play.")]
