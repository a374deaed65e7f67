"""What the attendant is offered when the ledger cannot be opened."""

from functools import partial

from kiosk.errors import sentence
from kiosk.ledger import backups
from kiosk.ledger.backups import Backup
from kiosk.ledger.database import Damaged, LedgerError
from kiosk.ledger.dates import date_text
from kiosk.service import upkeep
from kiosk.service.asking import Question, Working, slowly, worth
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.sheet import Desk, Sheet

KEPT = "The damaged ledger is kept aside, as it is."


def repair(fault: LedgerError, desk: Desk) -> Sheet:
    about = sentence(str(fault))
    damaged = isinstance(fault, Damaged)  # a ledger from a newer release must be left in place
    items = [
        Item(
            "Restore the last good backup",
            partial(_look, desk) if damaged else None,
            about=KEPT if damaged else about,
        ),
        Item(
            "Start new books",
            opener(desk, _afresh) if damaged else None,
            about=KEPT if damaged else about,
        ),
        Item("System", opener(desk, upkeep.sheet), about="The date, restart and shut down"),
    ]
    return Chooser(desk, "Repair", lambda: items, back="Exit")


def _look(desk: Desk) -> None:
    desk.open(Working(desk, "Restore", "Looking for a good backup."))
    desk.later(
        partial(backups.last_good, desk.data), lambda found: desk.instead(_offer(desk, found))
    )


def _offer(desk: Desk, backup: Backup | None) -> Sheet:
    if backup is None:
        text = ["There is no good backup here.", "kiosk restore takes one from a USB stick."]
        return Question(desk, "Restore", text, {})

    def work() -> list[str]:
        held = sum(each.amount for each in backups.restore(desk.data, backup.path).held)
        waiting = f"Held for you under Pays and cash: {worth(desk.settings, held)}."
        return ["The backup is in place. Leave this menu to start play.", *[waiting] * bool(held)]

    text = [
        f"The last good backup is of {date_text(backup.made_at)}. {KEPT}",
        "Credits in the backup may have been paid since, so they will be held for you to settle.",
    ]
    return Question(
        desk, "Restore", text, {"Restore": partial(slowly, desk, "Restore", "Restoring.", work)}
    )


def _afresh(desk: Desk) -> Sheet:
    title = "New Books"

    def work() -> list[str]:
        backups.set_aside(desk.data)
        return ["The new books are ready. Leave this menu to start play."]

    text = [f"Every meter and the credits start from zero. {KEPT}"]
    return Question(desk, title, text, {"Start": partial(slowly, desk, title, "Starting.", work)})
