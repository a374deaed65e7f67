"""The page that changes what each coin is worth."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial

from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.money import CREDIT, MOST_COIN_CREDITS, credits_text
from kiosk.service.lists import CHANGE, Item, ListPage
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.service.questions import NumberPage, NumberRange, back_saying, worth
from kiosk.text import tr

STEPS = (CREDIT, 10 * CREDIT, 100 * CREDIT, CREDIT // 2, CREDIT // 10, 1)


def page(menu: MenuContext) -> MenuPage:
    about = tr("The credits that this coin adds.")

    def save(path: KeyPath, amount: int) -> None:
        menu.save({path: in_credits(amount)})
        back_saying(menu, tr("Saved"))

    def ask(label: str, path: KeyPath, now: int) -> None:
        menu.open(ask_worth(menu, label, about, now, partial(save, path)))

    def items() -> list[Item]:
        found = []
        for place, acceptor in enumerate(menu.settings.acceptors):
            for coin in acceptor.coin_values():
                label = tr("Acceptor {number}, {coin}", number=place + 1, coin=coin.label)
                change = partial(ask, label, ("acceptor", place, *coin.key), coin.amount)
                found.append(Item(label, change, worth(menu, coin.amount), about, CHANGE))
        return found or [Item(tr("No coins are known yet"), None, about=tr("Use Learn coins"))]

    return ListPage(menu, tr("Coin Values"), items)


def ask_worth(
    menu: MenuContext, title: str, about: str, now: int, save: Callable[[int], None]
) -> MenuPage:
    def done(amount: int) -> None:
        if not amount:
            raise InputError(tr("The value must be above 0. For part of a credit, press Step."))
        save(amount)

    allowed = NumberRange(0, MOST_COIN_CREDITS * CREDIT, STEPS, credits_text, partial(worth, menu))
    return NumberPage(menu, title, about, allowed, now, done)


def in_credits(amount: int) -> int | Decimal:
    """An amount, as the config writes it."""
    return Decimal(amount) / CREDIT if amount % CREDIT else amount // CREDIT
