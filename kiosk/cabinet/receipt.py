"""What a cash out tells the player, and the attendant."""

from enum import Enum, auto

from msgspec import Struct

from kiosk.cabinet.state import State
from kiosk.money import credits_phrase
from kiosk.text import tr


class PayoutStage(Enum):
    PAYING = auto()
    HELD = auto()
    DONE = auto()  # or left to the attendant


class Receipt(Struct, frozen=True):
    title: str
    amount: int
    notes: tuple[str, ...]
    prompt: str
    stage: PayoutStage = PayoutStage.DONE


CALL, THANKS = tr("Please call the attendant"), tr("Thank you for playing")


def receipt_of(state: State, coins_falling: int) -> Receipt | None:
    """The receipt on show. `coins_falling` of the open batch have been counted out so far."""
    payout, pay = state.payout, state.pay
    if payout and payout.running:
        batch = payout.batch
        fallen = payout.paid + (coins_falling * batch.coin if batch else 0)
        whole = credits_phrase(payout.paid + payout.to_go + (batch.amount if batch else 0))
        prompt = tr("Checking the last payout") if payout.interrupted else tr("Take your coins")
        of_whole = tr("Of {credits}", credits=whole)
        return Receipt(tr("Paying Out"), fallen, (of_whole,), prompt, PayoutStage.PAYING)
    notes: list[str] = []
    if payout and payout.paid:
        notes.append(tr("The hopper paid {credits}", credits=credits_phrase(payout.paid)))
    held = payout.held if payout and payout.held in state.held_payouts else None
    if held and not (pay and state.owes(pay.number)):
        doubt = tr("Payout No. {number}: some may have been paid", number=held.number)
        lines = doubt, held.reason, *notes
        return Receipt(tr("Payout Held"), held.amount, lines, CALL, PayoutStage.HELD)
    if held:
        amount, number = credits_phrase(held.amount), held.number
        notes.insert(0, tr("Payout No. {number} is held: {credits}", number=number, credits=amount))
    if pay:
        title, prompt = (tr("Cash Out"), CALL) if state.owes(pay.number) else (tr("Paid"), THANKS)
        numbered = tr("Attendant pay No. {number}", number=pay.number)
        return Receipt(title, pay.amount, (numbered, *notes), prompt)
    if payout and payout.held:
        settled = tr("The attendant has settled payout No. {number}", number=payout.held.number)
        return Receipt(tr("Settled"), payout.held.amount, (settled, *notes), THANKS)
    if payout:
        left = tr("Still on the machine: {credits}", credits=credits_phrase(state.credits))
        return Receipt(tr("Paid"), payout.paid, (left,) if state.credits else (), THANKS)
    return None
