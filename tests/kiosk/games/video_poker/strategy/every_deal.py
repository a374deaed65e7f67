"""The return of a printed card, from every five cards of the deck. It imports no odds."""

from collections import Counter
from functools import cache
from math import comb

import numpy as np

from tests.kiosk.games.video_poker.strategy.card_reader import Held

CHOOSE = np.array([[comb(n, k) for n in range(55)] for k in range(6)], dtype=np.int32)
HOLDS = [[place for place in range(5) if hold >> place & 1] for hold in range(32)]


def hands_made(five):
    counts = [*sorted(Counter(five.ranks).values(), reverse=True), 0]
    most, royal = counts[0] + five.wilds, five.suited and all(rank >= 10 for rank in five.ranks)
    made = {
        "royal": royal and not five.wilds,
        "four wilds": five.wilds == 4,
        "wild royal": royal,
        "five": most == 5,
        "straight flush": five.suited and five.in_a_straight,
        "four": most >= 4,
        "full house": most + counts[1] == 5 and counts[1] >= 1,
        "flush": five.suited,
        "straight": five.in_a_straight,
        "three": most >= 3,
        "two pair": most + counts[1] >= 4,
        "jacks": any(five.ranks.count(rank) + five.wilds >= 2 for rank in range(11, 15)),
    }
    return [name for name, is_made in made.items() if is_made]


def index(columns):
    """The place of each row of rising card numbers among all rows of that length."""
    zero = np.zeros(columns.shape[1], dtype=np.int32)
    return sum((CHOOSE[k].take(column) for k, column in enumerate(columns, 1)), zero)


class EveryDeal:
    """Card n is rank n // 4 + 2 in suit n % 4, and jokers come after those."""

    def __init__(self, pays, wild_rank=None, jokers=0):
        self.size, cards = 52 + jokers, np.arange(52 + jokers)
        wild = (cards // 4 + 2 == wild_rank) | (cards >= 52)
        self.tally = 5 ** np.where(wild, 0, cards // 4 + 1)  # these add up to a count of each rank
        self.suit = np.where(wild, 0, 1 << cards % 4).astype(np.int8)

        subsets = [np.zeros((0, 1), dtype=np.int8)]  # by size, each as [place, subset]
        for k in range(5):
            tops = cards.repeat(CHOOSE[k][cards]).astype(np.int8)
            lower = np.hstack([subsets[-1][:, : CHOOSE[k][top]] for top in cards])
            subsets.append(np.vstack([lower, tops]))
        fives, places = self.describe(subsets[5], range(5))
        pay = [max((pays.get(name, 0) for name in hands_made(five)), default=0) for five in fives]
        sums = {5: np.array(pay, dtype=float)[places]}  # over the hands that hold each subset
        for k in range(5, 0, -1):
            smaller = (index(np.delete(subsets[k], place, axis=0)) for place in range(k))
            parts = (np.bincount(each, sums[k], comb(self.size, k - 1)) for each in smaller)
            sums[k - 1] = sum(parts) / (6 - k)

        # Deals that differ only in the names of their suits are valued once.
        bits = np.where(wild, 0, 1 << (cards // 4 + 13 * (cards % 4)))
        packed = sum(bits[column] for column in subsets[5])
        by_suit = np.stack([(packed >> 13 * suit & 8191).astype(np.int16) for suit in range(4)], 1)
        by_suit.sort()
        _, first, self.copies = np.unique(by_suit.view(np.int64), True, return_counts=True)
        self.deals = subsets[5][:, first]
        self.wilds = wild[self.deals].sum(axis=0)
        self.held_sums = [sums[len(places)][index(self.deals[places])] for places in HOLDS]
        self.values = np.array([self.value_of(hold) for hold in range(32)])
        self.described = [self.describe(self.deals, places) for places in HOLDS]

    def describe(self, deals, places):
        """The different things that these places hold, and which of them each deal has."""
        keys = np.zeros(deals.shape[1], dtype=np.int64)
        suits, others = np.zeros((2, deals.shape[1]), dtype=np.int8)
        for place, column in enumerate(deals):
            if place in places:
                keys += self.tally[column]
                suits |= self.suit[column]
            else:
                others |= self.suit[column]
        keys = keys * 4 + (suits & (suits - 1) == 0) * 2 + (suits & others > 0)
        different = np.unique(keys)
        return list(map(held_of, different.tolist())), different.searchsorted(keys)

    def value_of(self, hold):
        """Sums over the hands with the held cards, less those with any discard."""
        total = sum(
            (-1) ** (wider ^ hold).bit_count() * self.held_sums[wider]
            for wider in range(32)
            if wider & hold == hold
        )
        return total / comb(self.size - 5, 5 - hold.bit_count())

    def mean(self, pays):
        return pays @ self.copies / comb(self.size, 5)

    def perfect(self):
        return self.mean(self.values.max(axis=0))

    def return_of(self, reader):
        pays = np.zeros(len(self.copies))
        for wilds in np.unique(self.wilds).tolist():
            deals = self.wilds == wilds
            offered = [(kinds, which[deals]) for kinds, which in self.described]
            holds = {kinds[n] for kinds, which in offered for n in np.unique(which)}
            turns = {held: turn for held in holds if (turn := reader.turn(held, wilds))}
            order = {turn: place for place, turn in enumerate(sorted(set(turns.values())))}
            places = np.array(
                [
                    np.array([order.get(turns.get(held), len(order)) for held in kinds])[which]
                    for kinds, which in offered
                ]
            )
            assert places.min(axis=0).max() < len(order), "some deal fits no line"
            # Of holds that are still tied, each is leftmost in as many orders of the cards.
            pays[deals] = self.values[:, deals].mean(axis=0, where=places == places.min(axis=0))
        return self.mean(pays)


@cache
def held_of(key):
    tally, suited, suit_discarded = key // 4, bool(key & 2), bool(key & 1)
    ranks = (rank for rank in range(14, 1, -1) for _ in range(tally // 5 ** (rank - 1) % 5))
    return Held(tuple(ranks), tally % 5, suited, suit_discarded)
