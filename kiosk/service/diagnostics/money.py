"""Tests of the acceptors and the hopper."""

import itertools
from collections.abc import Sequence
from functools import partial

from hardware import signals
from kiosk.cabinet.page_content import MOST_ROWS, LargeText, Page, Row, Tone
from kiosk.errors import InputError
from kiosk.ledger.source_names import source_text
from kiosk.operator_actions import refuse_during_a_payout
from kiosk.service.lists import out_of
from kiosk.service.menu_page import Key, MenuPage
from kiosk.service.questions import worth
from kiosk.text import sentence, tr

# A driver never pays the same number twice, and players' payouts count up from 1.
TEST_BATCHES = itertools.count(-1, -1)


class CoinTest(MenuPage):
    takes_money = True
    _rows: tuple[Row, ...] = ()

    def content(self) -> Page:
        text = () if self._rows else (tr("Put in one coin of each kind."),)
        message = tr("Each coin is credited, as in play")
        return Page(tr("Coin Test"), text, rows=self._rows, message=message)

    def on_signal(self, signal: signals.Signal) -> None:
        if isinstance(signal, signals.Coin):
            device, amount = sentence(source_text(signal.device)), worth(self.menu, signal.amount)
            self._rows = (Row((device, amount)), *self._rows)[:MOST_ROWS]


class HopperTest(MenuPage):
    """Pays a few coins, which go back in the hopper. No credits move; the log has each order."""

    _number = _ordered = _paid = 0
    _sent = False

    def content(self) -> Page:
        text = (tr("Count the coins that come out, and put them back in the hopper."),)
        return Page(tr("Hopper Test"), text, LargeText(out_of(self._paid, self._ordered)))

    def keys(self) -> Sequence[Key]:
        pays = (Key(tr("Pay {coins}", coins=n), partial(self._order, n)) for n in (1, 10))
        return () if self.busy else [self.back_key, Key(), *pays]

    def on_signal(self, signal: signals.Signal) -> None:
        match signal:
            case signals.HopperReady(serial, count) if self.busy and not self._sent:
                self._sent = True
                batch = signals.Batch(self._number, self._ordered, serial, count)
                self.menu.hardware.dispense(batch)
            case signals.Paying(number, paid) if number == self._number:
                self._paid = paid
            case signals.Paid(number, paid) if number == self._number:
                self._paid = paid
                result = tr("The hopper paid {paid} of {total}", paid=paid, total=self._ordered)
                self._end(result, good=paid == self._ordered)
            case signals.HopperUnready(text) | signals.Doubtful(_, text) if self.busy:
                self._end(text, good=False)

    def _order(self, coins: int) -> None:
        refuse_during_a_payout(self.menu.cabinet)
        if not self.menu.log("test", tr("Hopper test: {coins} ordered", coins=coins)):
            raise InputError(tr("Nothing is paid out while nothing can be saved."))
        self._ordered, self._paid, self._sent, self.busy = coins, 0, False, True
        self._number = next(TEST_BATCHES)
        self.menu.hardware.read_hopper()

    def _end(self, result: str, good: bool) -> None:
        self.busy = False
        self.menu.log("test", tr("Hopper test: {result}", result=result))
        self.menu.say(result, Tone.GOOD if good else Tone.BAD)
