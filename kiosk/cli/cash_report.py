"""The cash box, the hopper and past collections, as `kiosk meters` prints them."""

from collections.abc import Iterator, Sequence

from kiosk.cli.columns import aligned
from kiosk.ledger.cash_box import CashBox, Collection
from kiosk.ledger.dates import date_text
from kiosk.ledger.meter_reader import Meters
from kiosk.money import Currency, credits_text, signed_credits, with_money


def tables(
    meters: Meters, box: CashBox, collections: Sequence[Collection], currency: Currency | None
) -> Iterator[str]:
    def worth(amount: int) -> str:
        return with_money(credits_text(amount), currency, amount)

    rows = [["Cash box should hold", *cells(currency, box.total)]]
    for each in box.denominations:
        name = f"  {each.count} x {each.kind} of {worth(each.value)}"
        rows.append([name, *cells(currency, each.amount)])
    if box.unlisted:
        rows.append(["  not listed by coin", *cells(currency, box.unlisted)])
    if meters.hopper_level_known or meters.hopper_level:
        rows.append(["Hopper level", *cells(currency, meters.hopper_level)])
    yield aligned(rows)
    if collections:
        rows = [["Latest collections", "Expected", "Counted", "Difference"]]
        for made in collections:
            found = ["no"]
            if (over := made.difference) is not None:
                difference = with_money(signed_credits(over), currency, over)
                found = [worth(made.expected.total + over), difference]
            rows.append([date_text(made.at), worth(made.expected.total), *found])
        yield aligned(rows)


def cells(currency: Currency | None, amount: int) -> list[str]:
    """An amount in credits, and in money too if there is a currency."""
    return [credits_text(amount), *([currency.text(amount)] if currency else [])]
