"""How the computer draws in five-card draw.

Stored rounds are replayed through this, so a better opponent must come as a new rule, beside it.
"""

from collections import Counter
from itertools import combinations

from kiosk.cards.card import KING, QUEEN, Cards
from kiosk.cards.poker import Category, rank_hand
from kiosk.engine.holding import PLACES


def computer_holds(cards: Cards) -> frozenset[int]:
    """The places that the computer keeps. It is given its own five cards, and nothing else."""
    if rank_hand(cards).category >= Category.STRAIGHT:
        return frozenset(PLACES)
    counts = Counter(card.rank for card in cards)
    if matched := frozenset(place for place in PLACES if counts[cards[place].rank] > 1):
        return matched
    highest, second, *_ = sorted(PLACES, key=lambda place: -cards[place].rank)
    # With no betting, a high pair is worth more than the chance of a straight.
    if cards[second].rank >= QUEEN:
        return frozenset({highest, second})
    if cards[highest].rank < KING:
        for four in combinations(PLACES, 4):
            if len({cards[place].suit for place in four}) == 1:
                return frozenset(four)
    return frozenset({highest})
