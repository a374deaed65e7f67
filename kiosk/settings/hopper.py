"""Reads `[hopper]`, and compares its coin with those that are accepted."""

from collections.abc import Sequence

from msgspec.structs import replace

from hardware.acceptor import AcceptorSettings
from hardware.cctalk.settings import CoinAcceptorSettings, Hopper
from kiosk.fields import Fields
from kiosk.money import CREDIT, credits_text
from kiosk.settings.claims import Claims


def read_hopper(
    root: Fields, claims: Claims, acceptors: Sequence[AcceptorSettings]
) -> Hopper | None:
    fields = root.table("hopper")
    if "hopper" not in root and any(map(_sorts_to_hopper, acceptors)):
        root.warn(
            "acceptor", "has a hopper_path, but there is no [hopper]; add one, or remove that"
        )
    if "hopper" not in root or root.has_fault("hopper"):
        return None
    hopper = Hopper.read(fields)
    hopper = replace(hopper, port=claims.port(fields, hopper.port, hopper.address))
    if hopper.max_payout and hopper.max_payout * CREDIT < hopper.coin:
        fields.warn("max_payout", "is less than one coin, so the hopper will never pay")
    _compare_coins(fields, hopper.coin, acceptors)
    fields.finish()
    return hopper


def _sorts_to_hopper(acceptor: AcceptorSettings) -> bool:
    return isinstance(acceptor, CoinAcceptorSettings) and acceptor.hopper_path is not None


def _compare_coins(fields: Fields, value: int, acceptors: Sequence[AcceptorSettings]) -> None:
    """Warns of a value that no coin has: a hopper cannot tell what it holds."""
    coins = {(c.per, c.amount) for a in acceptors if not a.takes_bills for c in a.coin_values()}
    if any(value % amount == 0 if per else value == amount for per, amount in coins):
        return
    stated = "credits_per_coin" in fields
    accepted = [f"{credits_text(amount)} {per}".strip() for per, amount in sorted(coins)]
    # With bills alone there is nothing to compare, and a stated value is taken on trust.
    if accepted or (acceptors and not stated):
        given = credits_text(value) if stated else f"{credits_text(value)} by default"
        listed = f" ({', '.join(accepted)})" if accepted else ""
        advice = "set it to the credits that one coin in the hopper is worth"
        text = f"is {given}, and no accepted coin has that value{listed}; {advice}"
        fields.warn("credits_per_coin", text)
