"""Tests of each part of the machine."""

import itertools
from collections import Counter
from collections.abc import Collection, Sequence
from functools import partial

from hardware import signals
from kiosk.buttons import Button
from kiosk.cabinet.messages import Notice
from kiosk.cabinet.page import MOST_ROWS, Entry, Page, Pattern, Row, Tone
from kiosk.errors import InputError
from kiosk.money import CREDIT
from kiosk.service.asking import refuse_during_a_payout, worth
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.sheet import Act, Desk, Key, Sheet

PRESSES_TO_LEAVE = 3
STUCK_SECONDS = 5.0
LAMP_SECONDS = 1.0
# A driver never pays the same number twice, and players' payouts count up from 1.
TEST_BATCHES = itertools.count(-1, -1)
SOUNDS = {"Coin": Notice.COIN, "Cash out": Notice.CASHED_OUT, "Game over": Notice.GAME_OVER}


def sheet(desk: Desk) -> Sheet:
    hopper = opener(desk, HopperTest) if desk.settings.hopper else None
    items = [
        Item("Switches", opener(desk, SwitchTest), about="Press each button, and see it named"),
        Item("Lamps", opener(desk, LampTest), about="Lights each lamp in turn"),
        Item("Coins", opener(desk, CoinTest), about="Shows each coin as it goes in"),
        Item("Hopper", hopper, about="Pays out a few coins" if hopper else "There is no hopper"),
        Item("Sound", opener(desk, SoundTest), about="Plays some of the cabinet's sounds"),
        Item("Screen", opener(desk, ScreenTest), about="Test patterns. Deal shows the next."),
    ]
    return Chooser(desk, "Tests", lambda: items)


def _wired(desk: Desk) -> list[Button]:
    return [button for button in Button if button in desk.settings.setup.wired]


class SwitchTest(Sheet):
    takes_buttons = True
    untouched_seconds = 30.0

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._buttons = _wired(desk)
        self._presses: Counter[str] = Counter()
        self._latest: list[str] = []

    def page(self) -> Page:
        cells = [(button.caption, self._state_of(button)) for button in self._buttons]
        down = (len(cells) + 1) // 2
        rows = tuple(Row(sum(cells[row::down], ())) for row in range(down))
        if stuck := [button.caption for button in self._buttons if self._stuck(button)]:
            message, tone = f"Stuck down: {', '.join(stuck)}", Tone.BAD
        else:
            message, tone = f"To leave, press one button {PRESSES_TO_LEAVE} times", Tone.PLAIN
        return Page("Switch Test", rows=rows, prose=True, message=message, tone=tone)

    def keys(self) -> Sequence[Key]:
        return ()

    def lamps(self) -> Collection[Button]:
        return [button for button in self._buttons if button in self._desk.held_down]

    def hear(self, signal: signals.Signal) -> None:
        if isinstance(signal, signals.Pressed):
            self._presses[signal.button] += 1
            self._latest = [*self._latest, signal.button][-PRESSES_TO_LEAVE:]
            self._desk.sound(Notice.BUTTON)
        leaving = self._latest == self._latest[:1] * PRESSES_TO_LEAVE
        if leaving and self._latest and signal == signals.Released(self._latest[0]):
            self._desk.back()

    def _stuck(self, button: Button) -> bool:
        now = self._desk.now
        return now - self._desk.held_down.get(button, now) >= STUCK_SECONDS

    def _state_of(self, button: Button) -> str:
        if button in self._desk.held_down:
            return "STUCK" if self._stuck(button) else "DOWN"
        return f"works ({self._presses[button]})" if self._presses[button] else "not yet pressed"


class LampTest(Sheet):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._buttons = [button for button in _wired(desk) if button is not Button.SERVICE]
        self._began = desk.now
        self._steady: Collection[Button] | None = None

    def page(self) -> Page:
        lit = list(self.lamps())
        name = lit[0].caption if len(lit) == 1 else "All" if lit else "None"
        return Page("Lamp Test", ("This should be lit, and nothing else:",), Entry(name))

    def keys(self) -> Sequence[Key]:
        shows = {"In turn": None, "All on": self._buttons, "All off": ()}
        keys = (Key(label, partial(self._show, lamps)) for label, lamps in shows.items())
        return [Key("Back", self._desk.back), *keys]

    def lamps(self) -> Collection[Button]:
        if self._steady is not None or not self._buttons:
            return self._steady or ()
        turn = int((self._desk.now - self._began) / LAMP_SECONDS)
        return [self._buttons[turn % len(self._buttons)]]

    def _show(self, lamps: Collection[Button] | None) -> None:
        self._steady, self._began = lamps, self._desk.now


class CoinTest(Sheet):
    takes_money = True

    def __init__(self, desk: Desk) -> None:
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


class HopperTest(Sheet):
    """It moves no credits. The coins go back in the hopper, and the log has each order."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._number = self._ordered = self._paid = 0
        self._sent = False

    def page(self) -> Page:
        text = ("Count the coins that come out, and put them back in the hopper.",)
        return Page("Hopper Test", text, Entry(f"{self._paid} of {self._ordered}"))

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


class SoundTest(Sheet):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk

    def page(self) -> Page:
        text = (
            f"Each key plays a sound. The volume is {self._desk.settings.sound.volume} of 100.",
            "If you hear nothing, kiosk doctor lists the sound cards.",
        )
        return Page("Sound Test", text)

    def keys(self) -> Sequence[Key]:
        sounds = (Key(name, partial(self._desk.sound, notice)) for name, notice in SOUNDS.items())
        return [Key("Back", self._desk.back), Key(), *sounds]


class ScreenTest(Sheet):
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._patterns = list(Pattern)

    def page(self) -> Page:
        return Page("Screen Test", figure=self._patterns[0])

    def keys(self) -> Sequence[Key]:
        return [Key("Back", self._desk.back), Key(), Key(), Key(), Key("Next", self._next)]

    def deal(self) -> Act:
        return self._next

    def _next(self) -> None:
        if len(self._patterns) > 1:
            self._patterns.pop(0)
        else:
            self._desk.back()
