"""Money is an integer count of hundredths of a credit, everywhere."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import ROUND_DOWN, Decimal

CREDIT = 100
MOST_COIN_CREDITS = 10_000_000


def credits_text(amount: int) -> str:
    """1250 reads "12.5"."""
    whole, hundredths = divmod(abs(amount), CREDIT)
    sign = "-" if amount < 0 else ""
    return f"{sign}{whole}.{hundredths:02}".rstrip("0").rstrip(".")


def credits_phrase(amount: int) -> str:
    return f"{credits_text(amount)} credit{'' if amount == CREDIT else 's'}"


def credits_range(amounts: Sequence[int]) -> str:
    return f"{credits_text(amounts[0])} to " * (len(amounts) > 1) + credits_phrase(amounts[-1])


def credits_json(amount: int) -> int | float:
    """For output only: nothing is ever computed from the result."""
    return amount // CREDIT if amount % CREDIT == 0 else amount / CREDIT


@dataclass(frozen=True)
class Currency:
    symbol: str
    credit_value: Decimal

    def value(self, amount: int) -> Decimal:
        """Rounded down, so that the screen never promises more than is owed."""
        # Adding 0 turns -0.00 into 0.00.
        return (self.credit_value * amount / CREDIT).quantize(Decimal("0.01"), ROUND_DOWN) + 0

    def text(self, amount: int) -> str:
        money = self.value(amount)
        sign, gap = "-" if money < 0 else "", " " if self.symbol[-1].isalpha() else ""
        return f"{sign}{self.symbol}{gap}{abs(money):,}"


def in_money(currency: Currency | None, amount: int) -> str:
    """To follow a number of credits: " ($1.25)", or nothing where no currency is set."""
    return f" ({currency.text(amount)})" if currency else ""
