"""Cashing out. A hopper batch is two commits: credits to `pending`, then what its count says.

Every way through ends with each credit paid, back on the meter, or booked for the attendant.
"""

from msgspec.structs import replace

from kiosk.cabinet import attendant
from kiosk.cabinet.inputs import BatchDoubtful, BatchPaid, HopperAnswer, HopperRead, HopperUnusable
from kiosk.cabinet.outcome import (
    CabinetEvent,
    DispenseBatch,
    Entry,
    Meter,
    MoneyMoved,
    Noted,
    Outcome,
    RanEmpty,
    ReadHopper,
    SettleBatch,
)
from kiosk.cabinet.state import (
    HOPPER,
    AttendantPay,
    HeldPayout,
    Mode,
    Payout,
    PendingBatch,
    Setup,
    State,
)
from kiosk.money import credits_phrase
from kiosk.text import as_text, tr

MOST_BATCH_COINS = 255  # as in hardware.devices, which the cabinet may not import


def cash_out(setup: Setup, state: State) -> Outcome:
    """Starts a cash out. Change smaller than a coin stays; alone, the attendant pays it."""
    state = replace(state.showing(Mode.CASH_OUT), follow_up_open=False)
    coin, most = setup.hopper_coin, setup.most_from_hopper
    if not coin or state.credits < coin or (most is not None and state.credits > most):
        return _by_attendant(state)
    payout = Payout(to_go=state.credits - state.credits % coin)
    return Outcome(replace(state, payout=payout), (CabinetEvent.BUTTON,), requests=(ReadHopper(),))


def resume(state: State) -> Outcome:
    """Settles a payout after a stop. Nothing more is dispensed, as the player may have gone."""
    payout = state.payout
    if not payout or not payout.running:
        return Outcome(state)
    stopped = replace(state, payout=replace(payout, to_go=0, interrupted=True))
    return Outcome(stopped, requests=(SettleBatch(payout.batch),) if payout.batch else ())


def answered(setup: Setup, state: State, answer: HopperAnswer) -> Outcome:
    """The payout after the hopper's answer. One that nothing is waiting for changes nothing."""
    payout = state.payout
    if not payout or not payout.running:
        return Outcome(state)
    match answer, payout.batch:
        case HopperRead(serial, count), None:
            coins = min(MOST_BATCH_COINS, payout.to_go // setup.hopper_coin)
            batch = PendingBatch(state.batches_begun + 1, coins, setup.hopper_coin, serial, count)
            return _begin(state, payout, batch)
        case HopperUnusable(), None:
            return _by_attendant(replace(state, payout=replace(payout, to_go=0)))
        case BatchPaid(number), PendingBatch() as batch if number == batch.number:
            return _settle(state, payout, batch, answer)
        case BatchDoubtful(number, reason), PendingBatch() as batch if number == batch.number:
            return _hold(state, payout, batch, reason)
    return Outcome(state)


def note_of(held: HeldPayout) -> Noted:
    text = tr(
        "Payout {number}, of {credits}: {reason}",
        number=held.number,
        credits=credits_phrase(held.amount),
        reason=held.reason,
    )
    return Noted("held", held.source, text)


def _begin(state: State, payout: Payout, batch: PendingBatch) -> Outcome:
    payout = replace(payout, to_go=payout.to_go - batch.amount, batch=batch)
    credits = state.credits - batch.amount
    state = replace(state, credits=credits, payout=payout, batches_begun=batch.number)
    entry = MoneyMoved(Meter.PENDING, batch.amount, HOPPER, batch.number)
    return Outcome(state, (), (entry,), (DispenseBatch(batch),))


def _settle(state: State, payout: Payout, batch: PendingBatch, answer: BatchPaid) -> Outcome:
    paid, short = answer.coins * batch.coin, answer.coins < batch.coins
    entries: list[Entry] = [MoneyMoved(Meter.PENDING, -batch.amount, HOPPER, batch.number)]
    if paid:
        entries.append(MoneyMoved(Meter.CASH_OUT, paid, HOPPER, batch.number))
    if short and answer.ran_empty:
        entries.append(RanEmpty())
    after = replace(payout, batch=None, paid=payout.paid + paid, to_go=0 if short else payout.to_go)
    state = replace(state, credits=state.credits + batch.amount - paid, payout=after)
    settled = Outcome(state, (), tuple(entries))
    if after.running:
        return replace(settled, requests=(ReadHopper(),))
    if short and not payout.interrupted:
        return settled.then(_by_attendant(state))
    return replace(settled, events=(CabinetEvent.CASHED_OUT,))


def _hold(state: State, payout: Payout, batch: PendingBatch, reason: str) -> Outcome:
    """Holds a doubtful batch. It stays pending until a person who counts the coins settles it."""
    held = HeldPayout(batch.number, batch.amount, as_text(reason))
    after = replace(payout, batch=None, to_go=0, held=held)
    state = replace(state, payout=after, held_payouts=(*state.held_payouts, held))
    outcome = Outcome(state, (), (note_of(held),))
    return outcome.then(_by_attendant(state)) if payout.to_go else outcome


def _by_attendant(state: State) -> Outcome:
    booked = attendant.owe_pay(state, state.credits)
    pay = AttendantPay(booked.state.pays_booked, state.credits)
    return booked.then(Outcome(replace(booked.state, pay=pay), (CabinetEvent.CASHED_OUT,)))
