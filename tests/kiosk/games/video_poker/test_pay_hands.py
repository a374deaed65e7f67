"""The evaluator against brute force. The oracle works on card names and imports nothing of it."""

from functools import cache
from itertools import combinations, combinations_with_replacement
from random import Random

import pytest

from kiosk.cards.card import parse_cards
from kiosk.games.video_poker.built_in_hands import BUILT_IN
from kiosk.games.video_poker.pay_hands import summary_of

RANKS, SUITS = "23456789TJQKA", "cdhs"
RUNS = [set(("A" + RANKS)[low : low + 5]) for low in range(10)]
WILD_CARDS = {
    "none": [],
    "two-jokers": ["Jk", "Jk"],
    "deuces": ["2c", "2d", "2h", "2s"],
    "sevens-and-joker": ["7c", "7d", "7h", "7s", "Jk"],
    "aces": ["Ac", "Ad", "Ah", "As"],
}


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
        "faces": held(4) & set("JQK"),
        "faces-kicked": fours & set("JQK") and kicker & set("JA"),
        "three-kicked": held(3) & set("2A") and "7" in ranks,
        "pair-kicked": "A" in held(2) and "K" in ranks,
        "five-low": held(5) & set("237"),
        "clean-four": held(4),
    }
    return {name for name, met in rules.items() if met}


@cache
def with_stand_ins(ranks, suited):
    """Wild cards take any rank. They take the suit of the rest if those share one."""
    stand_ins = combinations_with_replacement(RANKS, 5 - len(ranks))
    return set().union(*(names_for("".join(sorted((*ranks, *more))), suited) for more in stand_ins))


def by_substitution(hand, wild):
    natural = [card for card in hand if card not in WILD_CARDS[wild]]
    wilds, printed = len(hand) - len(natural), [card[0] for card in hand if card != "Jk"]
    suited = len({card[1] for card in natural}) <= 1
    found = with_stand_ins(tuple(sorted(card[0] for card in natural)), suited).copy()
    if wilds and "royal-flush" in found:
        found ^= {"royal-flush", "wild-royal-flush"}
    found -= {name for name, count in (("pair-kicked", 1), ("clean-four", 0)) if wilds != count}
    as_printed = {
        "four-deuces": printed.count("2") == 4,
        "real-sevens": printed.count("7") == 4 and {"A", "2"} & set(printed),
        "real-three": max(map(printed.count, RANKS)) >= 3,
        "real-pair": max(map(printed.count, "27")) >= 2,
        "two-wilds": wilds == 2,
        "five-wilds": wilds == 5,
    }
    return found | {name for name, met in as_printed.items() if met}


def every_kind_of_hand(wild):
    """Each choice of wild cards and other ranks, in mixed suits and, where it can be, in one."""
    cards = WILD_CARDS[wild]
    ranks = [rank for rank in RANKS if rank + "s" not in cards]
    for extra in {(*cards[:n], *cards[m:]) for m in range(len(cards) + 1) for n in range(m + 1)}:
        for chosen in combinations_with_replacement(ranks, 5 - len(extra)):
            if len(chosen) > 1 and chosen.count(chosen[0]) < 5:
                yield [*(rank + SUITS[place % 4] for place, rank in enumerate(chosen)), *extra]
        for chosen in combinations(ranks, 5 - len(extra)):
            yield [*(rank + "h" for rank in chosen), *extra]


@pytest.mark.parametrize("wild", WILD_CARDS)
def test_the_evaluator_agrees_with_substituting_real_cards(paying_every_hand, wild):
    pays, rng = paying_every_hand(wild).pays, Random(1)
    for hand in every_kind_of_hand(wild):
        rng.shuffle(hand)
        summary = summary_of(parse_cards(" ".join(hand)), pays.wild)
        found = {row.hand.key for row in pays.rows if row.hand.is_in(summary)}
        assert found == by_substitution(hand, wild), hand


def test_every_hand_has_words_of_its_own_for_the_help_screen():
    assert len({hand.caption for hand in BUILT_IN.values()}) == len(BUILT_IN)
    assert len({hand.meaning for hand in BUILT_IN.values()}) == len(BUILT_IN)
