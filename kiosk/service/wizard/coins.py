"""The page that learns coin codes: the builder drops a coin, and says what it is worth."""

from collections.abc import Sequence
from functools import partial

from hardware.device_names import device_text
from hardware.devices import acceptor_names
from hardware.signals import Coin, Signal, Unlisted
from kiosk.cabinet.outcome import CabinetEvent
from kiosk.cabinet.page_content import MOST_ROWS, LargeText, Page, Row, Tone
from kiosk.errors import printable
from kiosk.money import CREDIT, MOST_COIN_CREDITS, credits_text
from kiosk.service.coin_values import in_credits
from kiosk.service.menu_page import SAVE, Action, Key, MenuContext, MenuPage
from kiosk.service.questions import back_saying, worth
from kiosk.text import ngettext, sentence, tr

TITLE = tr("Learn the coins")
PROMPT = tr("Drop one of each new coin or bill. It is logged, not credited: take it back later.")
MOST_WAITING = 16  # more than this is noise on the line
PARTS = (1, 2, 5, 10, 20, 25, 50, CREDIT)
SHOWN_ROWS = MOST_ROWS - 2
NO_CODES = (
    tr("No acceptor in the config sends codes."),
    tr(
        "Add an [[acceptor]] with its protocol and port, restart, and come back. "
        "A pulse acceptor has nothing to learn: it credits every pulse."
    ),
)


class CoinWizard(MenuPage):
    def __init__(self, menu: MenuContext) -> None:
        super().__init__(menu)
        self._acceptors = menu.settings.acceptors
        self._learnt: dict[Unlisted, int] = {}
        self._waiting: list[Unlisted] = []
        self._amount = CREDIT
        self.takes_money = any(acceptor.sends_codes for acceptor in self._acceptors)
        menu.hardware.learn_coins(self.takes_money)

    def content(self) -> Page:
        if not self.takes_money:
            return Page(TITLE, NO_CODES)
        if self._waiting:
            return self._question(self._waiting[0])
        rows = [
            Row((sentence(self._name(coin)), worth(self.menu, amount)))
            for coin, amount in self._learnt.items()
        ]
        return Page(TITLE, (PROMPT,), rows=tuple(rows[-SHOWN_ROWS:]))

    def keys(self) -> Sequence[Key]:
        if self._waiting:
            steps = (Key(f"{by:+}", partial(self._add, by), repeats=True) for by in (-1, 1, 10))
            return Key(tr("Ignore"), self._next), *steps, Key(tr("OK"), self._keep)
        if not self._learnt:
            return [self.back_key]
        discard, undo = Key(tr("Discard"), self.menu.back), Key(tr("Undo"), self._learnt.popitem)
        return discard, undo, Key(), Key(), Key(SAVE, self._save)

    def deal(self) -> Action | None:
        return self._keep if self._waiting else None

    def on_signal(self, signal: Signal) -> None:
        if isinstance(signal, Coin):
            value = worth(self.menu, signal.amount)
            known = tr("That coin is known already, so it was credited: {value}.", value=value)
            self.menu.say(known, Tone.PLAIN)
        elif isinstance(signal, Unlisted) and len(self._waiting) < MOST_WAITING:
            coin = self._name(signal)
            self.menu.log("test", tr("Not credited, while learning coins: {coin}", coin=coin))
            self.menu.sound(CabinetEvent.COIN)
            if signal in self._learnt:
                value = worth(self.menu, self._learnt[signal])
                self.menu.say(tr("Same coin again: {value}.", value=value))
            elif signal not in self._waiting:
                self._waiting.append(signal)
                self.menu.say(*self._remark(self._waiting[0]))

    def close(self) -> None:
        self.menu.hardware.learn_coins(False)

    def _question(self, coin: Unlisted) -> Page:
        message, tone = self._remark(coin)
        more = len(self._waiting) - 1
        return Page(
            TITLE,
            (tr("That was {coin}.", coin=self._name(coin)), tr("What is it worth, in credits?")),
            LargeText(credits_text(self._amount)),
            position=ngettext("{n} more", "{n} more", more) if more else "",
            message=message,
            tone=tone,
        )

    def _remark(self, coin: Unlisted) -> tuple[str, Tone]:
        if advice := self._acceptors[coin.acceptor].advice_on_code(coin.code):
            return advice, Tone.BAD
        return worth(self.menu, self._amount), Tone.PLAIN

    def _name(self, coin: Unlisted) -> str:
        device = device_text(acceptor_names(self._acceptors)[coin.acceptor])
        code = printable(str(coin.code))
        if device[-1].isdigit():
            return tr("code {code} from {device}", code=code, device=device)
        return tr("code {code} from the {device}", code=code, device=device)

    def _add(self, by: int) -> None:
        """Below one credit, it goes through the parts of one."""
        if by < 0 and self._amount <= CREDIT:
            self._amount = max((part for part in PARTS if part < self._amount), default=1)
        elif by == 1 and self._amount < CREDIT:
            self._amount = min(part for part in PARTS if part > self._amount)
        else:
            self._amount = min(self._amount // CREDIT + by, MOST_COIN_CREDITS) * CREDIT

    def _keep(self) -> None:
        self._learnt[self._waiting[0]] = self._amount
        self._next()

    def _next(self) -> None:
        self._waiting, self._amount = self._waiting[1:], CREDIT

    def _save(self) -> None:
        learnt = [(coin, in_credits(amount)) for coin, amount in self._learnt.items()]
        self.menu.save({("acceptor", c.acceptor, "coins", str(c.code)): n for c, n in learnt})
        back_saying(self.menu, tr("The coins are saved."))
