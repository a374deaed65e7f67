"""What a cash out tells the player, and the attendant."""

from dataclasses import dataclass

from kiosk.cabinet.state import State
from kiosk.money import credits_phrase


@dataclass(frozen=True)
class Receipt:
    title: str
    amount: int
    notes: tuple[str, ...]
    prompt: str


def receipt_of(state: State, coins_falling: int) -> Receipt | None:
    """`coins_falling` is how many of the open batch the hopper has counted out so far."""
    payout, pay = state.payout, state.pay
    if payout and payout.running:
        batch = payout.batch
        fallen = payout.paid + (coins_falling * batch.coin if batch else 0)
        whole = payout.paid + payout.to_go + (batch.amount if batch else 0)
        prompt = "Checking the last payout" if payout.interrupted else "Take your coins"
        return Receipt("Paying Out", fallen, (f"Of {credits_phrase(whole)}",), prompt)
    by_hopper = (
        (f"The hopper paid {credits_phrase(payout.paid)}",) if payout and payout.paid else ()
    )
    held = payout.held if payout and payout.held in state.held else None
    if pay and state.owes(pay.number):
        also = (f"Payout No. {held.number} is held: {credits_phrase(held.amount)}",) if held else ()
        notes = (f"Attendant pay No. {pay.number}", *also, *by_hopper)
        return Receipt("Cash Out", pay.amount, notes, "Please call the attendant")
    if held:
        notes = (f"Payout No. {held.number}: some may have been paid", held.reason, *by_hopper)
        return Receipt("Payout Held", held.amount, notes, "Please call the attendant")
    if pay:
        notes = (f"Attendant pay No. {pay.number}", *by_hopper)
        return Receipt("Paid", pay.amount, notes, "Thank you for playing")
    if payout and payout.held:
        notes = (f"The attendant has settled payout No. {payout.held.number}", *by_hopper)
        return Receipt("Settled", payout.held.amount, notes, "Thank you for playing")
    if payout:
        left = (f"Still on the machine: {credits_phrase(state.credits)}",) * bool(state.credits)
        return Receipt("Paid", payout.paid, left, "Thank you for playing")
    return None
