"""The pages that restore books and settings from a USB stick."""

from contextlib import suppress
from functools import partial

from kiosk import system_actions
from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import Book
from kiosk.errors import InputError, printable
from kiosk.ledger.dates import date_text
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.identity import identity_in
from kiosk.ledger.lock import Lock
from kiosk.ledger.meter_reader import Meters
from kiosk.ledger.restore import credits_on_the_machine
from kiosk.ledger.state_reader import meters_in
from kiosk.money import credits_phrase
from kiosk.operator_actions import refuse_during_a_payout
from kiosk.recovery import stick_restore
from kiosk.recovery.stick_restore import Fetched
from kiosk.recovery.stick_search import StickCopy
from kiosk.service.lists import Item, ListPage, link
from kiosk.service.menu_page import Key, MenuContext, MenuPage
from kiosk.service.questions import Question, WaitPage, attempt, not_done
from kiosk.text import joined, ngettext, tr

TITLE, RESTORE = tr("Restore from USB Stick"), tr("Restore")
WILL_BE_HELD = tr(
    "The backup's credits may have been paid out since, so they will be held for you to settle."
)
CHECKING = tr("Checking the copy. Leave the stick in.")
NEEDS_A_PIN = tr("These books hold money, so a restore needs the service button or a PIN.")


def row(menu: MenuContext) -> Item:
    return link(menu, tr("Restore from USB stick"), _first_page, tr("Books, settings or both"))


def anyone_may_restore(menu: MenuContext) -> bool:
    """Whether it is safe with no PIN and no service button, as the books have had no money."""
    meters = _meters(menu)
    return not meters.total(Meter.COIN_IN) and not meters.total(Meter.SERVICE_IN)


def whose(copy: StickCopy) -> str:
    name = printable(copy.identity.owner.name) if copy.identity.owner else ""
    if name and copy.cabinet_id:
        return tr("{name} ({id})", name=name, id=printable(copy.cabinet_id))
    return printable(copy.cabinet_id or str(copy.backup or copy.config))


def found_text(copy: StickCopy) -> str:
    date = date_text(copy.made_at)
    return tr("This is the copy of {cabinet}, made on {date}.", cabinet=whose(copy), date=date)


def what_changes(menu: MenuContext, fetched: Fetched, books: bool, settings: bool) -> list[str]:
    """The paragraphs to read before a restore."""
    text = [found_text(fetched.copy)]
    if books:
        credits = credits_phrase(fetched.credits)
        has = tr("Its books have {credits} on the machine.", credits=credits)
        text += [joined(" ", [has, WILL_BE_HELD if fetched.credits else ""]), _books_lost(menu)]
    if settings and fetched.settings:
        pins = {(one.pin_hash, one.attendant_pin_hash) for one in (fetched.settings, menu.settings)}
        pin = tr("The PINs will be those in the copy.") if len(pins) > 1 else ""
        text.append(joined(" ", [tr("The present settings are kept aside."), pin]))
    return text


def restore(menu: MenuContext, fetched: Fetched, books: bool, settings: bool) -> None:
    """Makes the restore due, and ends this run of the cabinet so that it can be done."""
    refuse_during_a_payout(menu.cabinet)
    asked = joined(" ", [tr("A restore was asked for."), found_text(fetched.copy)])
    if not menu.log("service", asked) and _ledger_is_held(menu):
        raise InputError(tr("Not done, as nothing can be saved."))
    stick_restore.make_due(fetched, menu.config, menu.data, books, settings)
    menu.open(WaitPage(menu, TITLE, tr("Restoring.")))
    menu.end_run()


def fetch(menu: MenuContext, copy: StickCopy) -> Fetched:
    """Slow. Raises InputError unless some part of the copy can be restored."""
    fetched = system_actions.fetch_from_stick(copy, menu.config, menu.data, menu.settings)
    if fetched.books_fault and fetched.settings_fault:
        stick_restore.discard(menu.config, menu.data)
        raise InputError(joined(" ", [fetched.books_fault, fetched.settings_fault]))
    return fetched


def _first_page(menu: MenuContext) -> MenuPage:
    if menu.opened_by_anyone and not menu.settings.pin_hash and not anyone_may_restore(menu):
        return Question(menu, TITLE, [NEEDS_A_PIN])

    def look() -> None:
        menu.open(WaitPage(menu, TITLE, tr("Looking at the stick.")))
        search = partial(system_actions.copies_on_stick, menu.data)
        attempt(menu, search, offer, partial(not_done, menu, TITLE))

    def offer(copies: list[StickCopy]) -> None:
        menu.back()
        if len(copies) == 1:
            _check(menu, copies[0])
        else:
            menu.open_instead(ListPage(menu, TITLE, lambda: [_row_of(menu, c) for c in copies]))

    text = tr("Put the USB stick in, then press Look."), tr("Nothing changes until you confirm.")
    return Question(menu, TITLE, text, Key(tr("Look"), look))


def _row_of(menu: MenuContext, copy: StickCopy) -> Item:
    place = printable(str(copy.backup or copy.config), 100)
    return Item(whose(copy), partial(_check, menu, copy), date_text(copy.made_at), place)


def _check(menu: MenuContext, copy: StickCopy) -> None:
    def offer(fetched: Fetched) -> None:
        menu.open_instead(PartsPage(menu, fetched))

    menu.open(WaitPage(menu, TITLE, CHECKING))
    attempt(menu, partial(fetch, menu, copy), offer, partial(not_done, menu, TITLE))


class PartsPage(ListPage):
    """Asks which parts of a fetched copy to restore. One that cannot be says why."""

    def __init__(self, menu: MenuContext, fetched: Fetched) -> None:
        self._fetched = fetched
        super().__init__(menu, TITLE, self._rows)

    def close(self) -> None:
        stick_restore.discard(self.menu.config, self.menu.data)

    def _rows(self) -> list[Item]:
        return [
            self._row(tr("Books and settings"), books=True, settings=True),
            self._row(tr("Books only"), books=True, settings=False),
            self._row(tr("Settings only"), books=False, settings=True),
        ]

    def _row(self, label: str, books: bool, settings: bool) -> Item:
        menu, fetched = self.menu, self._fetched
        if fault := (books and fetched.books_fault) or (settings and fetched.settings_fault):
            return Item(label, None, about=fault)

        def confirm(as_read: list[str]) -> None:
            if what_changes(menu, fetched, books, settings) != as_read:
                menu.back()
                ask()
                raise InputError(tr("Money has just come in. Read this page again."))
            restore(menu, fetched, books, settings)

        def ask() -> None:
            text = what_changes(menu, fetched, books, settings)
            go = Key(RESTORE, partial(confirm, text))
            own = identity_in(menu.data)
            if fetched.copy.identity.same_as(own) is False and not own.unused:
                warning = tr("This is a copy of another cabinet.")
                menu.open(Question(menu, label, text, go, tone=Tone.BAD, message=warning))
            else:
                menu.open(Question(menu, label, text, go))

        return Item(label, ask, about=found_text(fetched.copy))


def _ledger_is_held(menu: MenuContext) -> bool:
    """By a cabinet whose play has stopped, or by another, which would go on playing."""
    with suppress(LedgerError):
        Lock(menu.data).close()
        return False
    return True


def _books_lost(menu: MenuContext) -> str:
    """What is in the present books that the restored ones will not have."""
    text: list[str] = [tr("The present books are kept aside.")]
    if credits := credits_on_the_machine(menu.data):
        text.append(tr("They have {credits} on the machine.", credits=credits_phrase(credits)))
    meters = _meters(menu)
    if waiting := meters.owed_count + len(meters.held_payouts):
        text.append(
            ngettext(
                "{n} pay is waiting in them: settle it first.",
                "{n} pays are waiting in them: settle those first.",
                waiting,
            )
        )
    return joined(" ", text)


def _meters(menu: MenuContext) -> Meters:
    with suppress(LedgerError):  # as on the repair page, where new books are on offer too
        return meters_in(menu.data)[Book.COIN]
    return Meters()
