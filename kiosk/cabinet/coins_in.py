"""Money coming in, and how much more may."""

from msgspec.structs import replace

from kiosk.cabinet.inputs import MOCK_SOURCE, Insert
from kiosk.cabinet.outcome import CASH_BOX, CabinetEvent, Meter, MoneyMoved, Outcome
from kiosk.cabinet.state import HOPPER, Book, Setup, State, waiting_for_pay


def credit(state: State, coin: Insert) -> Outcome:
    """Credits a coin, whatever the limit: the machine has the money already."""
    # A drill ends, as its chips would hide the credits.
    state = replace(state, credits=state.credits + coin.amount, practice=None)
    state = with_bookmark(state, coin.source, coin.bookmark)
    went_to = None if coin.source == MOCK_SOURCE else HOPPER if coin.to_hopper else CASH_BOX
    entry = MoneyMoved(Meter.COIN_IN, coin.amount, coin.source, destination=went_to)
    return Outcome(state, (CabinetEvent.COIN,), (entry,))


def with_bookmark(state: State, device: str, bookmark: str) -> State:
    if not bookmark:
        return state
    bookmarks = dict(state.bookmarks) | {device: bookmark}
    return replace(state, bookmarks=tuple(bookmarks.items()))


def credit_headroom(setup: Setup, state: State) -> int | None:
    """The amount that acceptors may still take, or None for any."""
    if state.book is Book.FREE or setup.locked or waiting_for_pay(setup, state):
        return 0
    if setup.credit_limit is None:
        return None
    return max(0, setup.credit_limit - state.credits)
