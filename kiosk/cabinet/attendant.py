"""What the attendant does to the coin book. None of it touches the round or the mode."""

from dataclasses import replace

from kiosk.cabinet.messages import (
    Chore,
    ClearPay,
    Collect,
    Meter,
    Moved,
    Noted,
    Outcome,
    Refill,
    ResolveHeld,
    ServiceCredit,
)
from kiosk.cabinet.state import ATTENDANT, Mode, State
from kiosk.errors import InputError
from kiosk.money import CREDIT, MOST_COIN_CREDITS, credits_phrase, credits_text


def carry_out(state: State, chore: Chore) -> Outcome:
    match chore:
        case ServiceCredit(amount):
            _check_amount("A service credit", amount)
            entry = Moved(Meter.SERVICE_IN, amount, ATTENDANT)
            return Outcome(replace(state, credits=state.credits + amount), (), (entry,))
        case ClearPay(number):
            return Outcome(_tidied(_cleared(state, number)), (), (chore,))
        case ResolveHeld():
            return _resolved(state, chore)
        case Collect():
            return Outcome(state, (), (chore,))
        case Refill(amount):
            _check_amount("A refill", amount)
            return Outcome(state, (), (chore,))


def book_pay(state: State, amount: int) -> Outcome:
    """Takes it from the credits. It is owed until the attendant clears it."""
    number, runs = state.pays_booked + 1, list(state.uncleared)
    first = runs.pop().start if runs and runs[-1].stop == number else number
    uncleared = (*runs, range(first, number + 1))
    state = replace(state, credits=state.credits - amount, pays_booked=number, uncleared=uncleared)
    return Outcome(state, (), (Moved(Meter.CASH_OUT, amount, ATTENDANT, number),))


def _check_amount(what: str, amount: int) -> None:
    if not 0 < amount <= MOST_COIN_CREDITS * CREDIT:
        raise InputError(f"{what} must be more than 0 and at most {MOST_COIN_CREDITS:,} credits.")


def _cleared(state: State, number: int) -> State:
    if not state.owes(number):
        raise InputError(f"Attendant pay No. {number} is not owed. It may be cleared already.")
    runs: list[range] = []
    for run in state.uncleared:
        runs += [range(run.start, number), range(number + 1, run.stop)] if number in run else [run]
    return replace(state, uncleared=tuple(filter(None, runs)))


def _resolved(state: State, chore: ResolveHeld) -> Outcome:
    held = next((held for held in state.held if held.number == chore.number), None)
    if held is None:
        raise InputError(f"Payout No. {chore.number} is not held. It may be settled already.")
    paid, rest = chore.already_paid, held.amount - chore.already_paid
    if paid < 0 or rest < 0:
        raise InputError(f"The part already paid must be from 0 to {credits_phrase(held.amount)}.")
    moves = [Moved(Meter.PENDING, -held.amount, held.source, held.number)]
    if paid:
        moves.append(Moved(Meter.CASH_OUT, paid, held.source, held.number))
    text = f"Payout {held.number} settled: {credits_text(paid)} of {credits_phrase(held.amount)}"
    text += " had been paid"
    if rest:
        text += f", and the rest went to the {'meter' if chore.to_meter else 'attendant'}"
    others = tuple(other for other in state.held if other is not held)
    state = _tidied(replace(state, credits=state.credits + rest, held=others))
    outcome = Outcome(state, (), (*moves, Noted("settled", ATTENDANT, text)))
    return outcome.then(book_pay(state, rest)) if rest and not chore.to_meter else outcome


def _tidied(state: State) -> State:
    """A receipt left over attract mode goes once it is dealt with."""
    if state.mode is Mode.ATTRACT and not state.needs_attendant and not state.paying:
        return replace(state, pay=None, payout=None)
    return state
