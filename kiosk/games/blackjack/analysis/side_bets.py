"""A side bet's odds, counted over every set of first cards from a fresh shoe."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from kiosk.cards.card import STANDARD_DECK
from kiosk.games.blackjack.side_bets import CARDS, SideBetPays, hand_of
from kiosk.odds.figures import SideBetOdds


def side_bet_odds(pays: SideBetPays, decks: int) -> SideBetOdds:
    ways = _ways(CARDS[pays.name], decks)
    returns = {hand: pay[1] + 1 for hand in ways if (pay := pays.paid_for(hand))}
    mean, mean_square = (
        sum(ways[hand] * back**power for hand, back in returns.items()) / ways.total()
        for power in (1, 2)
    )
    return SideBetOdds(mean, mean_square - mean**2)


@cache
def _ways(count: int, decks: int) -> Counter[str | None]:
    """In how many ways so many cards make each hand."""
    ways: Counter[str | None] = Counter()
    for cards in combinations_with_replacement(STANDARD_DECK, count):
        ways[hand_of(cards)] += prod(comb(decks, cards.count(card)) for card in set(cards))
    return ways
