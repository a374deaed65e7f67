"""The rows and pages that record a refill of the hopper, or a count of it."""

from functools import partial

from hardware.cctalk.settings import MOST_HOPPER_COINS
from kiosk import operator_actions
from kiosk.cabinet.attendant import check_hopper_is_settled
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import Book
from kiosk.errors import InputError
from kiosk.ledger.meter_reader import Meters
from kiosk.ledger.state_reader import meters_in
from kiosk.service.collection import MONEY_CAME_IN
from kiosk.service.lists import Item, link
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.service.questions import NumberPage, NumberRange, back_saying, worth
from kiosk.text import joined, ngettext, tr

COINS = NumberRange(0, MOST_HOPPER_COINS)


def refill_row(menu: MenuContext, meters: Meters, by: str) -> Item:
    if not menu.settings.hopper:
        return Item(tr("Hopper refill"), None, about=tr("There is no hopper"))
    page = partial(_refill, meters, by)
    return link(menu, tr("Hopper refill"), page, tr("Record coins put in the hopper"))


def level_row(menu: MenuContext, meters: Meters) -> Item:
    value, tone = tr("Not counted"), Tone.PLAIN
    if meters.hopper_level_known:
        value = ngettext("{n} coin", "{n} coins", meters.hopper_level // _coin(menu))
        tone = Tone.BAD if meters.hopper_level < menu.settings.setup.hopper_low else Tone.PLAIN
    about = tr("Count the coins in the hopper, and set its level")
    return link(menu, tr("Hopper level"), _count, about, value, tone)


def _coin(menu: MenuContext) -> int:
    assert menu.settings.hopper
    return menu.settings.hopper.coin


def _should_hold(menu: MenuContext, meters: Meters) -> str:
    if not meters.hopper_level_known:
        return ""
    return ngettext(
        "The hopper should hold {n} coin, worth {amount}.",
        "The hopper should hold {n} coins, worth {amount}.",
        meters.hopper_level // _coin(menu),
        amount=worth(menu, meters.hopper_level),
    )


def _refill(meters: Meters, by: str, menu: MenuContext) -> MenuPage:
    def record(coins: int) -> None:
        operator_actions.refill(menu.cabinet, coins * _coin(menu), by)
        back_saying(menu, tr("Recorded {amount}", amount=worth(menu, coins * _coin(menu))))

    how_many = tr("How many coins did you put in the hopper?")
    about = joined(" ", [_should_hold(menu, meters), how_many])
    return NumberPage(menu, tr("Hopper Refill"), about, COINS, 0, record, tr("Record"))


def _count(menu: MenuContext, start: int | None = None) -> MenuPage:
    def record(coins: int) -> None:
        if meters_in(menu.data)[Book.COIN].hopper_balance != meters.hopper_balance:
            menu.open_instead(_count(menu, coins))
            raise InputError(MONEY_CAME_IN)
        operator_actions.set_hopper_level(menu.cabinet, coins * _coin(menu))
        back_saying(menu, tr("Recorded {amount}", amount=worth(menu, coins * _coin(menu))))

    check_hopper_is_settled(menu.cabinet.state.of(Book.COIN))
    meters = meters_in(menu.data)[Book.COIN]
    about = joined(" ", [_should_hold(menu, meters), tr("How many coins are in the hopper?")])
    start = meters.hopper_level // _coin(menu) if start is None else start
    return NumberPage(menu, tr("Hopper Level"), about, COINS, start, record, tr("Record"))
