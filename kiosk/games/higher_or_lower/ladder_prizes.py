"""The prizes of a ladder, worked out from the chances of its calls.

A right call adds LEAST_RISE of the prize, and a share of what fair odds would add. After the first
call, that share makes a call of average chance fair, so a likelier one is worth making and a less
likely one is not. The first call cannot be declined, so its share is what sets the return.

Stored rounds replay through these sums, so the prizes of a deck must never change.
"""

from bisect import bisect_right
from collections import Counter
from functools import cache, cached_property, lru_cache
from math import fsum
from typing import NamedTuple

from kiosk.cards.card import Cards
from kiosk.money import CREDIT

WHOLE = 1000  # shares are in thousandths
LEAST_RISE = 50
MOST_RETURN = 0.985  # rounding the later prizes down takes a little off this

Left = tuple[int, ...]  # how many cards of each rank can come, lowest first, with no zeros


class CallChance(NamedTuple):
    """Higher or lower, from one card."""

    ways: int  # the cards that make it right
    cards: int  # all that can come
    left: Left = ()
    places: slice = slice(0)  # the ranks of `left` that make it right


@lru_cache(maxsize=1024)
def calls_from(left: Left, place: int, repeats: bool) -> tuple[CallChance, CallChance]:
    """Higher and lower, once a card of this place in `left` is turned up."""
    same = left[place] if repeats else left[place] - 1
    below, above = left[:place], left[place + 1 :]
    left = (*below, same, *above) if same else below + above
    return (
        CallChance(sum(above), sum(left), left, slice(len(left) - len(above), None)),
        CallChance(sum(below), sum(left), left, slice(place)),
    )


class LadderPrizes:
    """One ladder's prizes, for a bet of one credit. `to_go` counts the calls left, with this."""

    def __init__(self, deck: Cards, repeats: bool, calls: int) -> None:
        self.repeats, self.calls = repeats, calls
        self._ranks = Counter(sorted(card.rank for card in deck))
        self.deck: Left = tuple(self._ranks.values())
        self._ceilings = cache(self._ceilings_by_rank)
        self._firsts = [calls_from(self.deck, place, repeats) for place in range(len(self.deck))]
        likelier = [max(pair, key=lambda call: call.ways) for pair in self._firsts]
        right = sum(call.ways for call in likelier)
        wrong = sum(call.cards for call in likelier) - right
        self.later_share = WHOLE - LEAST_RISE * right // wrong

    @cached_property
    def first_share(self) -> int:
        def most_return(share: int) -> float:
            def value(call: CallChance) -> float:
                return _raised(CREDIT, call, share) * self.ceiling(call, self.calls)

            bests = [max(value(call) for call in pair if call.ways) for pair in self._firsts]
            return fsum(bests) / len(bests) / CREDIT

        return bisect_right(range(WHOLE), MOST_RETURN, key=most_return) - 1

    def calls_after(self, row: Cards) -> tuple[CallChance, CallChance]:
        """Higher and lower, from the last of these cards."""
        gone = () if self.repeats else row[:-1]
        left = self._ranks - Counter(card.rank for card in gone)
        return calls_from(tuple(left.values()), list(left).index(row[-1].rank), self.repeats)

    def raised(self, prize: int, call: CallChance, to_go: int) -> int:
        """The prize, if this call is right."""
        return _raised(prize, call, self.first_share if to_go == self.calls else self.later_share)

    def climbed(self, row: Cards) -> list[int]:
        """The bet, and then the prize at each later card of a row whose calls were all right."""
        prizes = [CREDIT]
        for made in range(len(row) - 1):
            higher, lower = self.calls_after(row[: made + 1])
            call = higher if row[made + 1].rank > row[made].rank else lower
            prizes.append(self.raised(prizes[-1], call, self.calls - made))
        return prizes

    def ceiling(self, call: CallChance, to_go: int) -> float:
        """A call's value, as a share of the prize that it wins, if no later prize were rounded."""
        return fsum(self._ceilings(call.left, to_go - 1)[call.places]) / call.cards

    def _ceilings_by_rank(self, left: Left, to_go: int) -> list[float]:
        def growth(place: int) -> float:
            calls = (call for call in calls_from(left, place, self.repeats) if call.ways)
            return max(
                (1 + _rise(call, self.later_share) / (WHOLE * call.ways))
                * self.ceiling(call, to_go)
                for call in calls
            )

        return [count * max(1, growth(n)) if to_go else count for n, count in enumerate(left)]


def _rise(call: CallChance, share: int) -> int:
    """What a right call adds to the prize, in thousandths of it, times the call's `ways`."""
    return LEAST_RISE * call.ways + share * (call.cards - call.ways)


def _raised(prize: int, call: CallChance, share: int) -> int:
    return prize + prize * _rise(call, share) // (WHOLE * call.ways)
