"""What the attendant does to the coin book. None of it touches the round or the mode."""

from msgspec.structs import replace

from kiosk.cabinet.inputs import (
    OPERATOR,
    AttendantAction,
    ClearPay,
    Collect,
    Refill,
    ResolveHeld,
    ServiceCredit,
    SetHopperLevel,
)
from kiosk.cabinet.outcome import Meter, MoneyMoved, Noted, Outcome
from kiosk.cabinet.state import ATTENDANT, VOID_ROUND, HeldPayout, Mode, State
from kiosk.errors import InputError
from kiosk.money import CREDIT, MOST_COIN_CREDITS, credits_phrase, credits_text
from kiosk.text import Text, figure, tr

MOST = figure(MOST_COIN_CREDITS)
BAD_SERVICE_CREDIT = tr(
    "A service credit must be more than 0 and at most {most} credits.", most=MOST
)
BAD_REFILL = tr("A refill must be more than 0 and at most {most} credits.", most=MOST)
PAYOUT_UNDER_WAY = tr("A player's payout is under way. Wait for it to end.")
MOST_COUNTED = 10**15  # past any real box, and well within what the meters hold


def carry_out(state: State, action: AttendantAction) -> Outcome:
    match action:
        case ServiceCredit(amount):
            _check_amount(amount, BAD_SERVICE_CREDIT)
            entry = MoneyMoved(Meter.SERVICE_IN, amount, OPERATOR)
            return Outcome(replace(state, credits=state.credits + amount), (), (entry,))
        case ClearPay(number):
            return Outcome(_without_settled_receipt(_cleared(state, number)), (), (action,))
        case ResolveHeld():
            return _resolved(state, action)
        case Collect(counted):
            _check_count(counted or 0)
            return Outcome(state, (), (action,))
        case Refill(amount):
            _check_amount(amount, BAD_REFILL)
            return Outcome(state, (), (action,))
        case SetHopperLevel(amount):
            _check_count(amount)
            check_hopper_is_settled(state)
            return Outcome(state, (), (action,))


def check_hopper_is_settled(state: State) -> None:
    """Raises InputError while a hopper payout is under way or held.

    Coins that are booked as paid after a count would come off the level twice.
    """
    if state.paying:
        raise InputError(PAYOUT_UNDER_WAY)
    if held := next((held for held in state.held_payouts if held.source != VOID_ROUND), None):
        raise InputError(tr("Settle held payout No. {number} first.", number=held.number))


def owe_pay(state: State, amount: int) -> Outcome:
    """Takes an attendant pay from the credits. It is owed until the attendant clears it."""
    number, runs = state.pays_booked + 1, list(state.uncleared)
    first = runs.pop().start if runs and runs[-1].stop == number else number
    uncleared = (*runs, range(first, number + 1))
    state = replace(state, credits=state.credits - amount, pays_booked=number, uncleared=uncleared)
    return Outcome(state, (), (MoneyMoved(Meter.CASH_OUT, amount, ATTENDANT, number),))


def _check_amount(amount: int, refusal: Text) -> None:
    if not 0 < amount <= MOST_COIN_CREDITS * CREDIT:
        raise InputError(refusal)


def _check_count(amount: int) -> None:
    if not 0 <= amount <= MOST_COUNTED:
        most = credits_phrase(MOST_COUNTED)
        raise InputError(tr("A count must be from 0 to {credits}.", credits=most))


def _cleared(state: State, number: int) -> State:
    if not state.owes(number):
        raise InputError(
            tr("Attendant pay No. {number} is not owed. It may be cleared already.", number=number)
        )
    runs: list[range] = []
    for run in state.uncleared:
        runs += [range(run.start, number), range(number + 1, run.stop)] if number in run else [run]
    return replace(state, uncleared=tuple(filter(None, runs)))


def _resolved(state: State, action: ResolveHeld) -> Outcome:
    held = next((held for held in state.held_payouts if held.number == action.number), None)
    if held is None:
        raise InputError(
            tr("Payout No. {number} is not held. It may be settled already.", number=action.number)
        )
    paid, rest = action.already_paid, held.amount - action.already_paid
    if paid < 0 or rest < 0:
        raise InputError(
            tr(
                "The part already paid must be from 0 to {credits}.",
                credits=credits_phrase(held.amount),
            )
        )
    moves = [MoneyMoved(Meter.PENDING, -held.amount, held.source, held.number)]
    if paid:
        moves.append(MoneyMoved(Meter.CASH_OUT, paid, held.source, held.number))
    text = _settlement_text(held, paid, action.to_meter)
    others = tuple(other for other in state.held_payouts if other is not held)
    state = replace(state, credits=state.credits + rest, held_payouts=others)
    state = _without_settled_receipt(state)
    outcome = Outcome(state, (), (*moves, Noted("settled", OPERATOR, text)))
    return outcome.then(owe_pay(state, rest)) if rest and not action.to_meter else outcome


def _settlement_text(held: HeldPayout, paid: int, to_meter: bool) -> Text:
    n, part, credits = held.number, credits_text(paid), credits_phrase(held.amount)
    if paid == held.amount:
        return tr(
            "Payout {n} settled: {part} of {credits} had been paid", n=n, part=part, credits=credits
        )
    if to_meter:
        return tr(
            "Payout {n} settled: {part} of {credits} had been paid, and the rest went to the meter",
            n=n,
            part=part,
            credits=credits,
        )
    return tr(
        "Payout {n} settled: {part} of {credits} had been paid, and the rest went to the attendant",
        n=n,
        part=part,
        credits=credits,
    )


def _without_settled_receipt(state: State) -> State:
    """The state without a receipt that was left over attract mode, once it is dealt with."""
    if state.mode is Mode.ATTRACT and not state.needs_attendant and not state.paying:
        return replace(state, pay=None, payout=None)
    return state
