import json
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kiosk.money import Currency, credits_json, credits_phrase, credits_text


@pytest.mark.parametrize(
    ("amount", "text"),
    [(0, "0"), (5, "0.05"), (100, "1"), (1000, "10"), (1250, "12.5"), (-50, "-0.5")],
)
def test_credits_are_written_without_spare_zeros(amount, text):
    assert credits_text(amount) == text
    assert json.dumps(credits_json(amount)) == text


@given(st.integers(-(10**14), 10**14))
def test_text_and_json_lose_nothing(amount):
    assert Decimal(credits_text(amount)) * 100 == amount
    assert Decimal(json.dumps(credits_json(amount))) * 100 == amount


def test_only_one_credit_is_singular():
    assert [*map(credits_phrase, (0, 100, 150))] == ["0 credits", "1 credit", "1.5 credits"]


@pytest.mark.parametrize(
    ("symbol", "value", "amount", "text"),
    [
        ("$", "0.25", 500, "$1.25"),
        ("$", "0.25", 150, "$0.37"),
        ("£", "1", 123_456_700, "£1,234,567.00"),
        ("kr", "2", 0, "kr 0.00"),
        ("$", "0.25", -300, "-$0.75"),
    ],
)
def test_money_is_grouped_and_rounded_down(symbol, value, amount, text):
    assert Currency(symbol, Decimal(value)).text(amount) == text


@pytest.mark.parametrize(
    ("amount", "text"), [(-2000, "-5.00"), (-1, "0.00"), (10**9, "2500000.00")]
)
def test_money_as_a_bare_number(amount, text):
    assert str(Currency("kr", Decimal("0.25")).value(amount)) == text
