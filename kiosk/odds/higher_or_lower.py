"""The chance of winning from each call at higher or lower."""

from collections import Counter
from fractions import Fraction

from kiosk.cards.card import Cards
from kiosk.games.call_chances import chances_by_next_rank
from kiosk.games.higher_or_lower import HIGHER, LOWER, HigherOrLower


def win_chances(game: HigherOrLower, row: Cards) -> dict[str, Fraction]:
    """Of the prize, with best play after this call. `row` is every card turned up so far."""
    left = Counter(card.rank for card in game.deck)
    if not game.repeats:
        left.subtract(card.rank for card in row)
    ranks = sorted(left)
    counts = tuple(left[rank] for rank in ranks)
    chances = chances_by_next_rank(counts, game.repeats, game.calls - len(row))
    shown = ranks.index(row[-1].rank)
    return {
        HIGHER.name: sum(chances[shown + 1 :], Fraction()),
        LOWER.name: sum(chances[:shown], Fraction()),
    }
