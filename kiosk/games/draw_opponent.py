"""How the computer draws in five-card draw.

Stored rounds are replayed through this, so a better opponent must come as a new rule, beside it.
"""

from collections import Counter
from itertools import combinations

from kiosk.cards.card import ACE, KING, Cards
from kiosk.cards.poker import Category, rank_hand
from kiosk.games.holding import PLACES


def computer_holds(cards: Cards) -> frozenset[int]:
    """It is given its own five cards, and nothing else."""
    if rank_hand(cards).category >= Category.STRAIGHT:
        return frozenset(PLACES)
    counts = Counter(card.rank for card in cards)
    if matched := frozenset(place for place in PLACES if counts[cards[place].rank] > 1):
        return matched
    highest, second, *_ = sorted(PLACES, key=lambda place: -cards[place].rank)
    for four in combinations(PLACES, 4):
        if len({cards[place].suit for place in four}) == 1:
            return frozenset(four)
    if cards[highest].rank < KING:
        for four in combinations(PLACES, 4):
            ranks = [cards[place].rank for place in four]
            if max(ranks) - min(ranks) == 3:
                return frozenset(four)
    if cards[highest].rank == ACE and cards[second].rank < KING - 1:
        return frozenset({highest})
    return frozenset({highest, second})
