import pytest

from kiosk.cards.card import parse_cards
from kiosk.games.blackjack.totals import Aces, total


@pytest.mark.parametrize(
    ("cards", "either", "low", "high"),
    [
        ("Ac Ad Th", "12", "12", "32"),
        ("Th Ac Ad", "12", "12", "32"),
        ("Ac Ad", "Soft 12", "2", "22"),
        ("Ac 6d", "Soft 17", "7", "17"),
        ("Ac 6d Kh", "17", "17", "27"),
        ("Ac Ad 9h", "21", "11", "31"),
        ("Jc Qd Kh", "30", "30", "30"),
    ],
)
def test_a_total_under_each_rule_for_aces(cards, either, low, high):
    assert [total(parse_cards(cards), aces).caption for aces in Aces] == [either, low, high]
