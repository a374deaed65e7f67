import pytest

from kiosk.cards.card import JOKER, STANDARD_DECK, cards_text, parse_card, parse_cards
from kiosk.errors import InputError


def test_every_card_has_a_name_of_its_own_that_reads_back():
    deck = (*STANDARD_DECK, JOKER)
    assert len(set(map(str, deck))) == 53
    assert parse_cards(cards_text(deck)) == deck


def test_cards_are_read_as_people_type_them():
    assert cards_text(parse_cards("10H, aS,k♦  2♣\ufe0f JK")) == "Th As Kd 2c Jk"


@pytest.mark.parametrize(("word", "meant"), [("sA", "As"), ("h10", "Th")])
def test_a_card_written_backwards_is_corrected(word, meant):
    with pytest.raises(InputError, match=f'did you mean "{meant}"'):
        parse_card(word)


@pytest.mark.parametrize("word", ["", "A", "1s", "11s", "Ax", "Ass"])
def test_an_unknown_card_is_met_with_the_notation(word):
    with pytest.raises(InputError, match="write a rank"):
        parse_card(word)
