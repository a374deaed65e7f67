"""Looks for five cards that make a hand. It tries few, since it runs as the config is read."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from kiosk.cards.card import JOKER, RANKS, Suit
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.games.video_poker.pay_hands import PayHand, Ranks, summary_of_ranks


@lru_cache(maxsize=512)
def can_be_made(hand: PayHand, wild: Wild, without: frozenset[PayHand] = frozenset()) -> bool:
    """Whether any five cards of the deck contain the hand, and none of those `without`."""
    tried: set[Ranks] = set()

    def can_fill(ranks: Ranks, suited: bool) -> bool:
        ranks = tuple(sorted(ranks))
        if len(ranks) > HAND_SIZE or ranks in tried:
            return False
        tried.add(ranks)
        summary = summary_of_ranks(ranks, wild, suited)
        # A further card that is not wild takes no hand away, so a rival ends the search here.
        if any(rival.is_in(summary) for rival in without):
            return False
        if len(ranks) == HAND_SIZE:
            return True
        left = (rank for rank in RANKS if rank != wild.rank and ranks.count(rank) < len(Suit))
        return any(can_fill((*ranks, rank), suited) for rank in left)

    return any(
        can_fill(wilds + rest, suited=hand.suited or len(wilds) >= HAND_SIZE - 1)
        for wilds in _choices_of_wilds(wild)
        if len(wilds) in hand.wilds
        for rest in _fewest_beside(wilds, hand, wild)
    )


def _choices_of_wilds(wild: Wild) -> Iterator[Ranks]:
    of_rank = (wild.rank,) * len(Suit) if wild.rank else ()
    for count, jokers in product(range(len(of_rank) + 1), range(wild.jokers + 1)):
        yield of_rank[:count] + (JOKER.rank,) * jokers


def _fewest_beside(wilds: Ranks, hand: PayHand, wild: Wild) -> Iterator[Ranks]:
    """Each smallest set of other ranks that makes the hand with these wild cards."""
    for needed in hand.rank_lists:
        others = [rank for rank in needed if rank != wild.rank]
        if not hand.natural:
            choices = combinations(others, max(0, len(needed) - len(wilds)))
            yield from (rest for rest in choices if len(rest) < HAND_SIZE or len(set(rest)) > 1)
        elif len(needed) - len(others) <= wilds.count(wild.rank):
            yield tuple(others)
