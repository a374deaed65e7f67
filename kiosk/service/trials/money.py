"""Tests of the acceptors and the hopper."""

import itertools
from collections.abc import Sequence
from functools import partial

from hardware import signals
from kiosk.cabinet.menu_page import MOST_ROWS, LargeText, Page, Row, Tone
from kiosk.errors import InputError
from kiosk.money import CREDIT
from kiosk.service.asking import refuse_during_a_payout, worth
from kiosk.service.page_base import Key, MenuContext, MenuPage

# A driver never pays the same number twice, and players' payouts count up from 1.
TEST_BATCHES = itertools.count(-1, -1)


class CoinTest(MenuPage):
    takes_money = True

    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        self._rows: list[Row] = []

    def page(self) -> Page:
        text = () if self._rows else ("Put in one coin of each kind.",)
        message = "Each coin is credited, as in play"
        return Page("Coin Test", text, rows=tuple(self._rows), message=message)

    def keys(self) -> Sequence[Key]:
        return [Key("Back", self._desk.back)]

    def hear(self, signal: signals.Signal) -> None:
        if isinstance(signal, signals.Coin):
            amount = worth(self._desk.settings, signal.credits * CREDIT)
            self._rows = [Row((signal.device.capitalize(), amount)), *self._rows][:MOST_ROWS]


class HopperTest(MenuPage):
    """It moves no credits. The coins go back in the hopper, and the log has each order."""

    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        self._number = self._ordered = self._paid = 0
        self._sent = False

    def page(self) -> Page:
        text = ("Count the coins that come out, and put them back in the hopper.",)
        return Page("Hopper Test", text, LargeText(f"{self._paid} of {self._ordered}"))

    def keys(self) -> Sequence[Key]:
        if self.busy:
            return ()
        pays = (Key(f"Pay {coins}", partial(self._order, coins)) for coins in (1, 10))
        return [Key("Back", self._desk.back), Key(), *pays]

    def hear(self, signal: signals.Signal) -> None:
        match signal:
            case signals.HopperReady(serial, count) if self.busy and not self._sent:
                self._sent = True
                self._desk.bench.dispense(signals.Batch(self._number, self._ordered, serial, count))
            case signals.Paying(number, paid) if number == self._number:
                self._paid = paid
            case signals.Paid(number, paid) if number == self._number:
                self._paid = paid
                self._end(f"The hopper paid {paid} of {self._ordered}", paid == self._ordered)
            case signals.HopperUnready(text) | signals.Doubtful(_, text) if self.busy:
                self._end(text, good=False)

    def _order(self, coins: int) -> None:
        refuse_during_a_payout(self._desk)
        if not self._desk.log("test", f"Hopper test: {coins} ordered"):
            raise InputError("Nothing is paid out while nothing can be saved.")
        self._ordered, self._paid, self._sent, self.busy = coins, 0, False, True
        self._number = next(TEST_BATCHES)
        self._desk.bench.read_hopper()

    def _end(self, words: str, good: bool) -> None:
        self.busy = False
        self._desk.log("test", f"Hopper test: {words}")
        self._desk.say(words, Tone.GOOD if good else Tone.BAD)
