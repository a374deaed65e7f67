"""Amounts of credit, and how they are written. Each is an integer, in hundredths of a credit."""

from collections.abc import Sequence
from decimal import ROUND_DOWN, Decimal
from typing import Annotated

from msgspec import Meta, Struct

from kiosk.text import Text, ngettext, pgettext, tr

CREDIT = 100
MOST_COIN_CREDITS = 10_000_000
Count = Annotated[int, Meta(ge=0)]  # checked as a saved state is read


def credits_text(amount: int) -> Text:
    """1250 reads "12.5"."""
    whole, hundredths = divmod(abs(amount), CREDIT)
    sign = "-" if amount < 0 else ""
    return Text({"figure": f"{sign}{whole}.{hundredths:02}".rstrip("0").rstrip(".")})


def signed_credits(amount: int) -> Text:
    """1250 reads "+12.5"."""
    return Text({"figure": f"+{credits_text(amount)}"}) if amount > 0 else credits_text(amount)


def credits_phrase(amount: int) -> Text:
    """1250 reads "12.5 credits"."""
    if amount % CREDIT:
        return pgettext("with decimals", "{amount} credits", amount=credits_text(amount))
    return ngettext("{n} credit", "{n} credits", amount // CREDIT)


def credits_range(amounts: Sequence[int]) -> Text:
    most = credits_phrase(amounts[-1])
    if len(amounts) == 1:
        return most
    return tr("{least} to {credits}", least=credits_text(amounts[0]), credits=most)


def credits_json(amount: int) -> int | float:
    """Credits as a JSON number. Nothing is ever computed from the result."""
    return amount // CREDIT if amount % CREDIT == 0 else amount / CREDIT


class Currency(Struct, frozen=True):
    """What a credit is worth in money."""

    symbol: str
    credit_value: Decimal

    def value(self, amount: int) -> Decimal:
        """The money, rounded down so that the screen never promises more than is owed."""
        # Adding 0 turns -0.00 into 0.00.
        return (self.credit_value * amount / CREDIT).quantize(Decimal("0.01"), ROUND_DOWN) + 0

    def text(self, amount: int) -> Text:
        return Text({"money": str(self.value(amount)), "symbol": self.symbol})


def with_money(credits: str, currency: Currency | None, amount: int) -> str:
    """Such as "5 credits ($1.25)", or the credits alone where no currency is set."""
    if not currency:
        return credits
    return tr("{credits} ({money})", credits=credits, money=currency.text(amount))


def times_bet(multiple: str | int) -> Text:
    """A pay on a help page, such as "2 × bet"."""
    return tr("{multiple} × bet", multiple=multiple)
