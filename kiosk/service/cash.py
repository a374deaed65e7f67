"""Pays to hand over, held payouts and service credits, and the attendant's own menu."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from kiosk import operator_actions
from kiosk.cabinet.inputs import OPERATOR
from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import ATTENDANT, Book, HeldPayout
from kiosk.ledger.dates import date_text
from kiosk.ledger.meter_reader import Meters, Pay
from kiosk.ledger.state_reader import meters_in
from kiosk.money import CREDIT, MOST_COIN_CREDITS, credits_text
from kiosk.service import collection, hopper
from kiosk.service.lists import Item, ListPage, link
from kiosk.service.menu_page import Key, MenuContext, MenuPage
from kiosk.service.questions import NumberPage, NumberRange, Question, back_saying, worth
from kiosk.text import joined, tr

MOST_PAYS_FIRST = 5


def waiting(menu: MenuContext) -> int:
    """How many pays and held payouts need the attendant."""
    meters = _meters(menu)
    return meters.owed_count + len(meters.held_payouts)


def page(menu: MenuContext) -> MenuPage:
    def items() -> list[Item]:
        meters = _meters(menu)
        held, owed, fixed = (rows(menu, meters) for rows in (_held_rows, _pay_rows, _fixed_rows))
        if meters.owed_count > MOST_PAYS_FIRST:  # they would bury the other rows
            return [*held, *fixed, *owed]
        return [*held, *owed, *fixed]

    return ListPage(menu, tr("Pays and Cash"), items)


def attendants_page(menu: MenuContext) -> MenuPage:
    """All that the attendant's PIN opens. Settling a held payout can make money, so it cannot."""

    def items() -> list[Item]:
        meters, why = _meters(menu), tr("Only the operator can settle this")
        held = (replace(row, action=None, about=why) for row in _held_rows(menu, meters))
        owed = [*_pay_rows(menu, meters, ATTENDANT)] or [Item(tr("No pay is owed"), None)]
        return [*owed, hopper.refill_row(menu, meters, ATTENDANT), *held]

    return ListPage(menu, tr("Attendant"), items, back=tr("Exit"))


def _held_rows(menu: MenuContext, meters: Meters) -> Iterator[Item]:
    for held in meters.held_payouts:
        label, amount = tr("Held payout No. {number}", number=held.number), worth(menu, held.amount)
        yield link(menu, label, partial(_held, held), held.reason, amount, Tone.BAD)


def _pay_rows(menu: MenuContext, meters: Meters, by: str = OPERATOR) -> Iterator[Item]:
    for pay in meters.owed:
        label = tr("Attendant pay No. {number}", number=pay.number)
        about = tr("Booked {date}", date=date_text(pay.at))
        yield link(menu, label, partial(_pay, pay, by), about, worth(menu, pay.amount), Tone.BAD)


def _fixed_rows(menu: MenuContext, meters: Meters) -> Iterator[Item]:
    about = tr("Add credits that do not count as coin in")
    yield link(menu, tr("Service credits"), _service_credits, about)
    about = tr("Count the cash box, and record that it was emptied")
    yield link(
        menu, tr("Collection"), collection.CollectionPage, about, worth(menu, meters.cash_box)
    )
    yield hopper.refill_row(menu, meters, OPERATOR)
    if menu.settings.hopper:
        yield hopper.level_row(menu, meters)
    about = tr("What the box should have held, and what was counted")
    yield link(menu, tr("Past collections"), collection.history, about)


def _meters(menu: MenuContext) -> Meters:
    return meters_in(menu.data)[Book.COIN]


def _amounts_up_to(menu: MenuContext, most: int = MOST_COIN_CREDITS * CREDIT) -> NumberRange:
    steps = [step * CREDIT for step in (1, 10, 100, 1000) if step * CREDIT <= most]
    if most % CREDIT:
        steps += [CREDIT // 10, 1]
    return NumberRange(0, most, steps, credits_text, partial(worth, menu))


def _pay(pay: Pay, by: str, menu: MenuContext) -> MenuPage:
    def clear() -> None:
        operator_actions.clear_pay(menu.cabinet, pay.number, by)
        back_saying(menu, tr("Pay No. {number} is cleared", number=pay.number))

    title = tr("Attendant Pay No. {number}", number=pay.number)
    hand_over = tr("Hand the player {amount}.", amount=worth(menu, pay.amount))
    booked = tr("Booked {date}.", date=date_text(pay.at))
    return Question(menu, title, [hand_over, booked], Key(tr("Paid"), clear))


def _held(held: HeldPayout, menu: MenuContext) -> MenuPage:
    title = tr("Held Payout No. {number}", number=held.number)

    def settle(paid: int, to_meter: bool) -> None:
        operator_actions.settle_held_payout(menu.cabinet, held.number, paid, to_meter)
        back_saying(menu, tr("Payout No. {number} is settled", number=held.number))

    def ask_about_the_rest(paid: int) -> None:
        to_meter, by_hand = partial(settle, paid, True), partial(settle, paid, False)
        if paid == held.amount:
            rest, answers = tr("Nothing more is owed."), [Key(tr("Settle"), by_hand)]
        else:
            owed = worth(menu, held.amount - paid)
            rest = tr(
                "Still owed: {amount}. Add it to the credit meter, or pay by hand?", amount=owed
            )
            answers = [Key(tr("To meter"), to_meter), Key(tr("By hand"), by_hand)]
        text = [tr("Already paid: {amount}.", amount=worth(menu, paid)), rest]
        menu.open_instead(Question(menu, title, text, *answers))

    how_much = tr("How much of {amount} has been paid already?", amount=worth(menu, held.amount))
    about, amounts = joined(" ", [held.reason, how_much]), _amounts_up_to(menu, held.amount)
    return NumberPage(menu, title, about, amounts, 0, ask_about_the_rest, tr("Next"))


def _service_credits(menu: MenuContext) -> MenuPage:
    def add(amount: int) -> None:
        operator_actions.add_service_credit(menu.cabinet, amount)
        back_saying(menu, tr("Added {amount}", amount=worth(menu, amount)))

    about = tr("Service credits can be played and cashed out, but do not count as coin in.")
    if menu.settings.cabinet.free_play:
        about = joined(" ", [about, tr("They can be used once free play is off.")])
    return NumberPage(menu, tr("Service Credits"), about, _amounts_up_to(menu), 0, add, tr("Add"))
