"""Cashing out. A hopper batch is two commits: credits to `pending`, then what its count says.

Every way through ends with each credit paid, back on the meter, or booked for the attendant.
"""

from dataclasses import replace

from kiosk.cabinet import attendant
from kiosk.cabinet.messages import (
    BatchDoubtful,
    BatchPaid,
    Dispense,
    HopperNews,
    HopperRead,
    HopperUnusable,
    Meter,
    Moved,
    Noted,
    Notice,
    Outcome,
    ReadHopper,
    Settle,
)
from kiosk.cabinet.state import HOPPER, AttendantPay, Batch, Held, Mode, Payout, Setup, State
from kiosk.money import credits_phrase

MOST_BATCH_COINS = 255  # as in hardware.devices, which the cabinet may not import


def cash_out(setup: Setup, state: State) -> Outcome:
    """Change smaller than a coin stays on the meter. Cashed out alone, the attendant pays it."""
    state = replace(state.showing(Mode.CASH_OUT), encore_open=False)
    coin, most = setup.hopper_coin, setup.most_from_hopper
    if not coin or state.credits < coin or (most is not None and state.credits > most):
        return _by_attendant(state)
    payout = Payout(to_go=state.credits - state.credits % coin)
    return Outcome(replace(state, payout=payout), (Notice.BUTTON,), requests=(ReadHopper(),))


def resume(state: State) -> Outcome:
    """After a stop nothing more is dispensed, since the player may have gone."""
    payout = state.payout
    if not payout or not payout.running:
        return Outcome(state)
    stopped = replace(state, payout=replace(payout, to_go=0, interrupted=True))
    return Outcome(stopped, requests=(Settle(payout.batch),) if payout.batch else ())


def hear(setup: Setup, state: State, news: HopperNews) -> Outcome:
    """News that answers nothing now being asked, such as a second verdict, changes nothing."""
    payout = state.payout
    if not payout or not payout.running:
        return Outcome(state)
    match news, payout.batch:
        case HopperRead(serial, count), None:
            coins = min(MOST_BATCH_COINS, payout.to_go // setup.hopper_coin)
            batch = Batch(state.batches_begun + 1, coins, setup.hopper_coin, serial, count)
            return _begin(state, payout, batch)
        case HopperUnusable(), None:
            return _by_attendant(replace(state, payout=replace(payout, to_go=0)))
        case BatchPaid(number, coins), Batch() as batch if number == batch.number:
            return _settle(state, payout, batch, coins)
        case BatchDoubtful(number, reason), Batch() as batch if number == batch.number:
            return _hold(state, payout, batch, reason)
    return Outcome(state)


def note_of(held: Held) -> Noted:
    text = f"Payout {held.number}, of {credits_phrase(held.amount)}: {held.reason}"
    return Noted("held", held.source, text)


def _begin(state: State, payout: Payout, batch: Batch) -> Outcome:
    payout = replace(payout, to_go=payout.to_go - batch.amount, batch=batch)
    credits = state.credits - batch.amount
    state = replace(state, credits=credits, payout=payout, batches_begun=batch.number)
    entry = Moved(Meter.PENDING, batch.amount, HOPPER, batch.number)
    return Outcome(state, (), (entry,), (Dispense(batch),))


def _settle(state: State, payout: Payout, batch: Batch, coins: int) -> Outcome:
    paid, short = coins * batch.coin, coins < batch.coins
    entries = [Moved(Meter.PENDING, -batch.amount, HOPPER, batch.number)]
    if paid:
        entries.append(Moved(Meter.CASH_OUT, paid, HOPPER, batch.number))
    after = replace(payout, batch=None, paid=payout.paid + paid, to_go=0 if short else payout.to_go)
    state = replace(state, credits=state.credits + batch.amount - paid, payout=after)
    settled = Outcome(state, (), tuple(entries))
    if after.running:
        return replace(settled, requests=(ReadHopper(),))
    if short and not payout.interrupted:
        return settled.then(_by_attendant(state))
    return replace(settled, events=(Notice.CASHED_OUT,))


def _hold(state: State, payout: Payout, batch: Batch, reason: str) -> Outcome:
    """The batch stays pending: only a person who counts the coins can settle it."""
    held = Held(batch.number, batch.amount, reason)
    after = replace(payout, batch=None, to_go=0, held=held)
    state = replace(state, payout=after, held=(*state.held, held))
    outcome = Outcome(state, (), (note_of(held),))
    return outcome.then(_by_attendant(state)) if payout.to_go else outcome


def _by_attendant(state: State) -> Outcome:
    booked = attendant.book_pay(state, state.credits)
    pay = AttendantPay(booked.state.pays_booked, state.credits)
    return booked.then(Outcome(replace(booked.state, pay=pay), (Notice.CASHED_OUT,)))
