"""The evaluator against brute force. The oracle works on card names and imports nothing of it."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from kiosk.cards.card import parse_cards
from kiosk.cards.poker import Wild
from kiosk.games.video_poker.pay_hands import PayHand, pay_hands_in

RANKS, SUITS = "23456789TJQKA", "cdhs"
RUNS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]
WILD_CARDS = {"none": [], "joker": ["Jk"], "deuces": ["2c", "2d", "2h", "2s"]}


@cache
def names_for(ranks, flush):
    def held(times):
        return {rank for rank in ranks if ranks.count(rank) >= times}

    straight, fours, kicker = set(ranks) in RUNS, held(4) - held(5), set(ranks) - held(4)
    rules = {
        "royal-flush": flush and set(ranks) == set("TJQKA"),
        "five-of-a-kind": held(5),
        "straight-flush": straight and flush,
        "four-aces-kicker": "A" in fours and kicker & set("234"),
        "four-2-4-kicker": fours & set("234") and kicker & set("A234"),
        "four-aces": "A" in fours,
        "four-2-4": fours & set("234"),
        "four-5-k": fours & set("56789TJQK"),
        "four-of-a-kind": held(4),
        "full-house": held(3) and len(held(2)) == 2,
        "flush": flush,
        "straight": straight,
        "three-of-a-kind": held(3),
        "two-pair": len(held(2)) == 2,
        "kings-or-better": held(2) & set("KA"),
        "jacks-or-better": held(2) & set("JQKA"),
        "tens-or-better": held(2) & set("TJQKA"),
    }
    return {name for name, met in rules.items() if met}


def by_substitution(hand, wild):
    natural = [card for card in hand if card not in WILD_CARDS[wild]]
    wilds = len(hand) - len(natural)
    # For three or four wild cards, a matching suit and one other are enough, and far quicker.
    suits = SUITS if wilds < 3 else natural[0][1] + SUITS.replace(natural[0][1], "")[0]
    deck = [rank + suit for rank in RANKS for suit in suits]
    kept, outcomes = "".join(natural), set()
    for stand_ins in combinations_with_replacement(deck, wilds):
        five = kept + "".join(stand_ins)
        outcomes.add((five[::2], five.count(five[1]) == 5))
    found = set()
    for ranks, flush in outcomes:
        found |= names_for("".join(sorted(ranks)), flush)
    if wilds and "royal-flush" in found:
        found ^= {"royal-flush", "wild-royal-flush"}
    if sum(card[0] == "2" for card in hand) == 4:
        found.add("four-deuces")
    return found


def every_kind_of_hand(wild, wilds):
    """Each choice of natural ranks, in mixed suits and, where it can be, in one suit."""
    ranks, extra = RANKS.replace("2", "") if wild == "deuces" else RANKS, WILD_CARDS[wild][:wilds]
    for chosen in combinations_with_replacement(ranks, 5 - wilds):
        if chosen.count(chosen[0]) < 5 and wilds < 4:
            yield [rank + SUITS[place % 4] for place, rank in enumerate(chosen)] + extra
    for chosen in combinations(ranks, 5 - wilds):
        yield [rank + "h" for rank in chosen] + extra


@pytest.mark.parametrize(
    ("wild", "wilds"),
    [(wild, n) for wild, cards in WILD_CARDS.items() for n in range(len(cards) + 1)],
)
def test_the_evaluator_agrees_with_substituting_real_cards(wild, wilds):
    rng = Random(1)
    for hand in every_kind_of_hand(wild, wilds):
        rng.shuffle(hand)
        found = pay_hands_in(parse_cards(" ".join(hand)), Wild(wild))
        assert found == by_substitution(hand, wild), hand


def test_every_hand_has_words_of_its_own_for_the_help_screen():
    assert len({hand.caption for hand in PayHand}) == len(PayHand)
    assert len({hand.meaning for hand in PayHand}) == len(PayHand)
