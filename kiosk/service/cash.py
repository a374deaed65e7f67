"""The attendant's chores: pays to hand over, held payouts, service credits and the cash box."""

from collections.abc import Iterator
from functools import partial

from kiosk.cabinet.inputs import ClearPay, Collect, Input, Refill, ResolveHeld, ServiceCredit
from kiosk.cabinet.menu_page import Tone
from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.state import Book, HeldPayout
from kiosk.ledger.books import Meters, Pay, meters_in
from kiosk.ledger.dates import date_text
from kiosk.money import CREDIT
from kiosk.service.asking import Number, Question, Scale, credits_scale, finish, worth
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.page_base import MenuContext, MenuPage

MOST_PAYS_FIRST = 5
MOST_REFILL_COINS = 100_000


def waiting(desk: MenuContext) -> int:
    meters = _meters(desk)
    return meters.owed_count + len(meters.held_payouts)


def sheet(desk: MenuContext) -> MenuPage:
    def items() -> list[Item]:
        meters = _meters(desk)
        held = _held_rows(desk, meters)
        owed = _pay_rows(desk, meters)
        chores = _chores(desk, meters)
        if meters.owed_count > MOST_PAYS_FIRST:  # they would bury the chores
            return [*held, *chores, *owed]
        return [*held, *owed, *chores]

    return Chooser(desk, "Pays and Cash", items)


def _held_rows(desk: MenuContext, meters: Meters) -> Iterator[Item]:
    for held in meters.held_payouts:
        label, amount = f"Held payout No. {held.number}", worth(desk.settings, held.amount)
        yield Item(label, opener(desk, partial(_held, held)), amount, held.reason, tone=Tone.BAD)


def _pay_rows(desk: MenuContext, meters: Meters) -> Iterator[Item]:
    for pay in meters.owed:
        label, amount = f"Attendant pay No. {pay.number}", worth(desk.settings, pay.amount)
        about = f"Booked {date_text(pay.at)}"
        yield Item(label, opener(desk, partial(_pay, pay)), amount, about, tone=Tone.BAD)


def _chores(desk: MenuContext, meters: Meters) -> Iterator[Item]:
    about = "Add credits, booked apart from cash"
    yield Item("Service credits", opener(desk, _service_credits), about=about)
    taken = worth(desk.settings, meters.since_collection.total(Meter.COIN_IN))
    about = "Record that the cash box was emptied"
    yield Item("Collection", opener(desk, _collection), taken, about)
    if desk.settings.hopper:
        yield Item("Hopper refill", opener(desk, _refill), about="Record coins put in the hopper")
    else:
        yield Item("Hopper refill", None, about="There is no hopper")


def _meters(desk: MenuContext) -> Meters:
    return meters_in(desk.data)[Book.COIN]


def _book(desk: MenuContext, chore: Input, words: str) -> None:
    desk.book(chore)
    finish(desk, words)


def _pay(pay: Pay, desk: MenuContext) -> MenuPage:
    text = [f"Hand the player {worth(desk.settings, pay.amount)}.", f"Booked {date_text(pay.at)}."]
    clear = partial(_book, desk, ClearPay(pay.number), f"Pay No. {pay.number} is cleared")
    return Question(desk, f"Attendant Pay No. {pay.number}", text, {"Paid": clear})


def _held(held: HeldPayout, desk: MenuContext) -> MenuPage:
    title, amount = f"Held Payout No. {held.number}", partial(worth, desk.settings)

    def the_rest(paid: int) -> None:
        def settle(to_meter: bool) -> None:
            chore = ResolveHeld(held.number, paid, to_meter)
            _book(desk, chore, f"Payout No. {held.number} is settled")

        if paid == held.amount:
            text, answers = "Nothing more is owed.", {"Settle": partial(settle, False)}
        else:
            text = f"Still owed: {amount(held.amount - paid)}. Put it on the meter, or pay by hand?"
            answers = {"To meter": partial(settle, True), "By hand": partial(settle, False)}
        desk.instead(Question(desk, title, [f"Already paid: {amount(paid)}.", text], answers))

    about = f"{held.reason} How much of {amount(held.amount)} has been paid already?"
    return Number(
        desk, title, about, credits_scale(desk.settings, 0, held.amount), 0, the_rest, "Next"
    )


def _service_credits(desk: MenuContext) -> MenuPage:
    def add(amount: int) -> None:
        _book(desk, ServiceCredit(amount), f"Added {worth(desk.settings, amount)}")

    about = "These can be played and cashed out, and are booked apart from coins."
    about += " They wait until free play is turned off." * desk.settings.cabinet.free_play
    return Number(desk, "Service Credits", about, credits_scale(desk.settings, 0), 0, add, "Add")


def _collection(desk: MenuContext) -> MenuPage:
    meters, amount = _meters(desk), partial(worth, desk.settings)
    since = "the start" if meters.collected_at is None else date_text(meters.collected_at)
    taken, paid = map(meters.since_collection.total, (Meter.COIN_IN, Meter.CASH_OUT))
    text = [
        f"Since {since}: {amount(taken)} in, and {amount(paid)} out.",
        "Collecting starts the period's meters again from zero. Lifetime meters are never reset.",
    ]
    collect = partial(_book, desk, Collect(), "The collection is recorded")
    return Question(desk, "Collection", text, {"Collect": collect})


def _refill(desk: MenuContext) -> MenuPage:
    assert desk.settings.hopper
    coin = desk.settings.hopper.credits_per_coin * CREDIT

    def record(coins: int) -> None:
        _book(desk, Refill(coins * coin), f"Recorded {worth(desk.settings, coins * coin)}")

    about = "How many coins did you put in the hopper?"
    return Number(desk, "Hopper Refill", about, Scale(0, MOST_REFILL_COINS), 0, record, "Record")
