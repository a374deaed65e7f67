"""Drop a coin, and say what it is worth."""

from collections.abc import Sequence
from functools import partial

from hardware.devices import acceptor_names
from hardware.signals import Coin, Signal, Unlisted
from kiosk.cabinet.menu_page import MOST_ROWS, LargeText, Page, Row, Tone
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.errors import printable
from kiosk.money import CREDIT, MOST_COIN_CREDITS
from kiosk.service.asking import finish, worth
from kiosk.service.page_base import Act, Key, MenuContext, MenuPage

TITLE = "Learn the coins"
MOST_WAITING = 16  # more than this is noise on the line
SHOWN_ROWS = MOST_ROWS - 2
NO_CODES = (
    "No acceptor in the config sends codes.",
    "Add an [[acceptor]] with its protocol and port, restart, and come back. "
    "A pulse acceptor has nothing to learn: it credits every pulse.",
)


class CoinWizard(MenuPage):
    def __init__(self, desk: MenuContext) -> None:
        self._desk = desk
        self._acceptors = desk.settings.acceptors
        self._learnt: dict[Unlisted, int] = {}
        self._waiting: list[Unlisted] = []
        self._credits = 1
        self.takes_money = any(acceptor.sends_codes for acceptor in self._acceptors)
        desk.bench.learn_coins(self.takes_money)

    def page(self) -> Page:
        if not self.takes_money:
            return Page(TITLE, NO_CODES)
        if self._waiting:
            return self._question(self._waiting[0])
        rows = [
            Row((self._name(coin).capitalize(), self._worth(credits)))
            for coin, credits in self._learnt.items()
        ]
        text = "Drop one of each new coin or bill. It is logged, not credited: take it back later."
        return Page(TITLE, (text,), rows=tuple(rows[-SHOWN_ROWS:]))

    def keys(self) -> Sequence[Key]:
        if self._waiting:
            steps = (Key(f"{by:+}", partial(self._add, by), repeats=True) for by in (-1, 1, 10))
            return Key("Ignore", self._next), *steps, Key("OK", self._keep)
        if not self._learnt:
            return (Key("Back", self._desk.back),)
        discard, undo = Key("Discard", self._desk.back), Key("Undo", self._learnt.popitem)
        return discard, undo, Key(), Key(), Key("Save", self._save)

    def deal(self) -> Act | None:
        return self._keep if self._waiting else None

    def hear(self, signal: Signal) -> None:
        if isinstance(signal, Coin):
            value = self._worth(signal.credits)
            self._desk.say(f"That coin is known already, so it was credited: {value}.", Tone.PLAIN)
        elif isinstance(signal, Unlisted) and len(self._waiting) < MOST_WAITING:
            self._desk.log("test", f"Not credited, while learning coins: {self._name(signal)}")
            self._desk.sound(CabinetEvent.COIN)
            if signal in self._learnt:
                self._desk.say(f"That one again: {self._worth(self._learnt[signal])}.")
            elif signal not in self._waiting:
                self._waiting.append(signal)
                self._desk.say(*self._remark(self._waiting[0]))

    def close(self) -> None:
        self._desk.bench.learn_coins(False)

    def _question(self, coin: Unlisted) -> Page:
        message, tone = self._remark(coin)
        return Page(
            TITLE,
            (f"That was {self._name(coin)}.", "What is it worth, in credits?"),
            LargeText(str(self._credits)),
            position=f"{len(self._waiting) - 1} more" * (len(self._waiting) > 1),
            message=message,
            tone=tone,
        )

    def _remark(self, coin: Unlisted) -> tuple[str, Tone]:
        if advice := self._acceptors[coin.acceptor].advice_on_code(coin.code):
            return advice, Tone.BAD
        return self._worth(self._credits), Tone.PLAIN

    def _name(self, coin: Unlisted) -> str:
        device = acceptor_names(self._acceptors)[coin.acceptor]
        source = device if device[-1].isdigit() else f"the {device}"
        return f"code {printable(str(coin.code))} from {source}"

    def _worth(self, credits: int) -> str:
        return worth(self._desk.settings, credits * CREDIT)

    def _add(self, by: int) -> None:
        self._credits = min(max(1, self._credits + by), MOST_COIN_CREDITS)

    def _keep(self) -> None:
        self._learnt[self._waiting[0]] = self._credits
        self._next()

    def _next(self) -> None:
        self._waiting, self._credits = self._waiting[1:], 1

    def _save(self) -> None:
        learnt = self._learnt.items()
        self._desk.save({("acceptor", c.acceptor, "coins", str(c.code)): n for c, n in learnt})
        finish(self._desk, "The coins are saved.")
