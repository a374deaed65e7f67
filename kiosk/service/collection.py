"""The pages of a collection: what the box should hold, the count, and past collections."""

import math
from collections.abc import Iterator, Sequence
from decimal import ROUND_UP, Decimal
from functools import partial

from kiosk import operator_actions
from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.page_content import MOST_ROWS, Page, Row, Tone
from kiosk.cabinet.state import Book
from kiosk.errors import InputError
from kiosk.ledger import cash_box, database
from kiosk.ledger.cash_box import CashBox, Collection
from kiosk.ledger.dates import date_text
from kiosk.ledger.meter_reader import BILL, Meters
from kiosk.ledger.state_reader import meters_in
from kiosk.money import CREDIT, MOST_COIN_CREDITS, Currency, credits_phrase, credits_text
from kiosk.service.history import RecallPager
from kiosk.service.lists import out_of, paged
from kiosk.service.menu_page import CANCEL, Key, MenuContext, MenuPage
from kiosk.service.questions import NumberPage, NumberRange, Question, back_saying, worth
from kiosk.text import figure, tr

TITLE, COLLECT = tr("Collection"), tr("Collect")
MONEY_CAME_IN = tr("Money has just come in. Make sure that it is counted.")
MOST_LISTED = 200
STEPS = (100, 1000, 10_000, 1, 10)  # in cents, or with no currency in hundredths of a credit


class CollectionPage(MenuPage):
    """What the box should hold. Nothing is recorded unless that is still what was shown."""

    def __init__(self, menu: MenuContext, last_count: int | None = None) -> None:
        super().__init__(menu)
        self._box = _contents(menu)
        self._since = _since(menu, meters_in(menu.data)[Book.COIN])
        self._rows = tuple(_box_rows(menu, self._box))
        self._parts, self._at = math.ceil(len(self._rows) / MOST_ROWS), 0
        self._last_count = last_count

    def content(self) -> Page:
        holds = tr("The cash box should hold {amount}.", amount=worth(self.menu, self._box.total))
        return Page(
            TITLE,
            (holds, self._since),
            headings=(tr("In the box"), tr("How many"), tr("Worth")) if self._rows else (),
            rows=self._rows[self._at * MOST_ROWS :][:MOST_ROWS],
            position=out_of(self._at + 1, self._parts) if self._parts > 1 else "",
            message=tr("Count the cash, or collect without counting. Both start a new period."),
        )

    def keys(self) -> Sequence[Key]:
        turn = Key(tr("Next"), self._turn) if self._parts > 1 else Key()
        # Once there is a count, a second tap on Collect must not throw it away.
        skip = partial(self._collect, None) if self._last_count is None else None
        return [
            Key(CANCEL, self.menu.back),
            turn,
            Key(tr("Count"), self._count),
            Key(COLLECT, skip),
        ]

    def _turn(self) -> None:
        self._at = (self._at + 1) % self._parts

    def _count(self) -> None:
        menu, total, currency = self.menu, self._box.total, self.menu.settings.cabinet.currency
        expected = _cents(currency, total)
        allowed = NumberRange(
            0,
            expected + _cents(currency, MOST_COIN_CREDITS * CREDIT),
            [step for step in STEPS if step >= _cents(currency, 1)] or [_cents(currency, CREDIT)],
            credits_text,
            Currency(currency.symbol, Decimal(1)).text if currency else credits_phrase,
        )
        start = expected if self._last_count is None else self._last_count
        about = tr("How much is in the cash box?")
        menu.open_instead(NumberPage(menu, TITLE, about, allowed, start, self._confirm, tr("Next")))

    def _confirm(self, cents: int) -> None:
        menu, total, currency = self.menu, self._box.total, self.menu.settings.cabinet.currency
        over = max(-total, _amount(currency, cents - _cents(currency, total)))
        verdict = tr("The count is right.")
        if over > 0:
            verdict = tr("The box is over by {amount}.", amount=worth(menu, over))
        elif over < 0:
            verdict = tr("The box is short by {amount}.", amount=worth(menu, -over))
        expected = tr("Expected: {amount}.", amount=worth(menu, total))
        text = [expected, tr("Counted: {amount}.", amount=worth(menu, total + over)), verdict]
        self._last_count = cents
        keys = Key(tr("Change"), self._count), Key(COLLECT, partial(self._collect, total + over))
        menu.open_instead(Question(menu, TITLE, text, *keys))

    def _collect(self, counted: int | None) -> None:
        if _contents(self.menu) != self._box:
            self.menu.open_instead(CollectionPage(self.menu, self._last_count))
            raise InputError(MONEY_CAME_IN)
        operator_actions.collect(self.menu.cabinet, counted)
        back_saying(self.menu, tr("The collection is recorded"))


def history(menu: MenuContext) -> MenuPage:
    with database.reading(menu.data) as db:
        rows = tuple(_history_row(menu, made) for made in cash_box.collections(db, MOST_LISTED))
    title, headings = tr("Past Collections"), (tr("Expected"), tr("Counted"), tr("Difference"))
    if not rows:
        return paged(menu, Page(title, (tr("No collection is on record."),)))
    pager = paged(menu, Page(title, headings=(tr("Date"), *headings), rows=rows))
    pager.turn_labels = RecallPager.turn_labels
    return pager


def _history_row(menu: MenuContext, made: Collection) -> Row:
    total, over = made.expected.total, made.difference
    known = date_text(made.at), _cash(menu, total)
    if over is None:
        return Row((*known, tr("Not counted"), ""))
    difference = tr("+{amount}", amount=_cash(menu, over)) if over > 0 else _cash(menu, over)
    return Row((*known, _cash(menu, total + over), difference), Tone.BAD if over else Tone.PLAIN)


def _contents(menu: MenuContext) -> CashBox:
    with database.reading(menu.data) as db:
        return cash_box.contents(db)


def _box_rows(menu: MenuContext, box: CashBox) -> Iterator[Row]:
    currency = menu.settings.cabinet.currency
    for each in box.denominations:
        value = currency.text(each.value) if currency else credits_phrase(each.value)
        name = tr("Bills of {value}", value=value)
        if each.kind != BILL:
            name = tr("Coins of {value}", value=value)
        yield Row((name, figure(each.count), _cash(menu, each.amount)))
    if box.unlisted:
        yield Row((tr("Not listed by coin"), "", _cash(menu, box.unlisted)))


def _since(menu: MenuContext, meters: Meters) -> str:
    period = meters.since_collection
    taken, paid = (worth(menu, period.total(meter)) for meter in (Meter.COIN_IN, Meter.CASH_OUT))
    if meters.collected_at is None:
        return tr("Since the start: {taken} in, and {paid} out.", taken=taken, paid=paid)
    date = date_text(meters.collected_at)
    return tr("Since {date}: {taken} in, and {paid} out.", date=date, taken=taken, paid=paid)


def _cash(menu: MenuContext, amount: int) -> str:
    """An amount as whoever counts it would say it: in money, if the config has a currency."""
    currency = menu.settings.cabinet.currency
    return currency.text(amount) if currency else credits_text(amount)


def _cents(currency: Currency | None, amount: int) -> int:
    """An amount in the unit that the count is entered in."""
    return int(currency.value(amount) * 100) if currency else amount


def _amount(currency: Currency | None, cents: int) -> int:
    """Undoes `_cents`. It rounds away from 0, as money is shown rounded towards it."""
    return int((cents / currency.credit_value).to_integral_value(ROUND_UP)) if currency else cents
