"""What each hold loses against best play, in the deals with one number of wild cards.

Deals that offer the same holds are played alike by every card, so they are added up as one group.
"""

from collections.abc import Iterator
from math import comb
from random import Random
from typing import NamedTuple

import numpy as np

from kiosk.cards.card import JOKER, Card, Cards, Suit
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.video_poker.strategy.holds import NUMBERS, families, numbers_in_deals
from kiosk.games.video_poker.strategy.phrases import TableRanks
from kiosk.games.video_poker.strategy.vocabulary import Vocabulary, vocabulary
from kiosk.odds.arrays import Flags, Floats, Ints, Narrow
from kiosk.odds.poker.best_holds import all_holds
from kiosk.odds.poker.deals import all_deals
from kiosk.odds.poker.pay_sums import PaySums
from kiosk.odds.poker.rank_sets import DRAWN, HOLDS, ranks_by_symbol

_SETS_AT_ONCE = 64  # bounds the memory in use


class Offers(NamedTuple):
    """Each hold of a vocabulary in each group that offers it, by group and then by number."""

    vocabulary: Vocabulary
    groups: Ints
    holds: Narrow  # places in the vocabulary's `numbers`
    losses: Floats


class Losses:
    """Losses and pays are shares of the whole game's return, in which a pay of 1 is `unit`."""

    def __init__(self, sums: PaySums, unit: float, table: TableRanks, wilds: int) -> None:
        self.wilds, self._sums = wilds, sums
        self._per_deal = unit / comb(len(sums.wild.deck), HAND_SIZE)
        self._deals = [
            deals._replace(symbols=deals.symbols[some], subsets=deals.subsets[:, some])
            for deals in all_deals(sums.wild)
            if deals.wilds == wilds
            for start in range(0, len(deals.symbols), _SETS_AT_ONCE)
            for some in [slice(start, start + _SETS_AT_ONCE)]
        ]
        possible, useful = self._survey()
        kinds = list(families(possible, sums.wild, wilds))
        self.wilds_alone = next(each.numbers for each in kinds if each.size == each.wilds == wilds)
        found = (vocabulary(each, table, useful[each.numbers], wilds) for each in kinds)
        self._add_up(list(filter(None, found)))

    def example(self, group: int) -> Cards:
        """One of the deals in a group."""
        place = int(self._examples[group])
        for deals in self._deals:
            way, row = divmod(place, len(deals.symbols))
            if way < len(deals.suits):
                break
            place -= len(deals.suits) * len(deals.symbols)
        ranks = [ranks_by_symbol(self._sums.wild)[symbol] for symbol in deals.symbols[row]]
        suits = list(Suit)
        Random(group).shuffle(suits)  # or else nearly every example would be in one suit
        cards: list[Card] = []
        for place, rank in enumerate(ranks):
            open_to = (
                Card(rank, s)
                for s, has in zip(suits, deals.suits[way], strict=True)
                if has >> place & 1
            )
            cards.append(next(card for card in open_to if card not in cards) if rank else JOKER)
        return tuple(cards)

    def _survey(self) -> tuple[Flags, Flags]:
        """By number: the holds that some deal offers, and those that are best in some deal."""
        possible, useful = np.zeros((2, NUMBERS), dtype=bool)
        fewer_first = 1 + 1e-10 * DRAWN[:, None, None]  # so that idle cards do not count
        for deals in self._deals:
            numbers, pays = numbers_in_deals(deals), all_holds(self._sums, deals) * fewer_first
            possible[numbers] = True
            useful[numbers[(pays == pays.max(axis=0)) & (pays > 0)]] = True
        return possible, useful

    def _add_up(self, vocabularies: list[Vocabulary]) -> None:
        owner, place = np.full((2, NUMBERS), -1, dtype=np.int16)
        for index, each in enumerate(vocabularies):
            owner[each.numbers], place[each.numbers] = index, np.arange(len(each.numbers))
        groups = self._group(owner >= 0)
        count = len(self._examples)
        self.chances, self.best_pays, self.last_line = np.zeros((3, count))
        found: list[list[tuple[Ints, Floats]]] = [[] for _ in vocabularies]
        for deals, group in zip(self._deals, groups, strict=True):
            numbers, pays = numbers_in_deals(deals), all_holds(self._sums, deals)
            best, weights = pays.max(axis=0), deals.copies[:, None] * self._per_deal
            losses = (best - pays) * weights
            np.add.at(self.chances, group, np.broadcast_to(weights, best.shape).ravel())
            np.add.at(self.best_pays, group, (best * weights).ravel())
            np.add.at(self.last_line, group, losses[2**self.wilds - 1].ravel())
            # Where cards of one rank could take each other's place, each is as often leftmost.
            losses /= _alike(numbers).sum(axis=1)[:, :, None]
            offered = np.flatnonzero((owner >= 0)[numbers])
            keys = group[offered % len(group)] * NUMBERS + numbers.ravel()[offered]
            keys, totals = _totals(keys, losses.ravel()[offered])
            owners = owner[keys % NUMBERS]
            for index, parts in enumerate(found):
                parts.append((keys[owners == index], totals[owners == index]))
        self.offers = []
        for each in vocabularies:
            keys, totals = _totals(*map(np.concatenate, zip(*found.pop(0), strict=True)))
            self.offers.append(Offers(each, keys // NUMBERS, place[keys % NUMBERS], totals))

    def _group(self, in_use: Flags) -> list[Ints]:
        """The group of each deal, found by adding up a random 64-bit tag for each of its holds."""
        tags = np.frombuffer(Random(0).randbytes(8 * NUMBERS), dtype="<i8") * in_use
        sums = list(self._tag_sums(tags))
        _, self._examples, groups = np.unique(
            np.concatenate(sums), return_index=True, return_inverse=True
        )
        return np.split(groups, np.cumsum([len(each) for each in sums])[:-1])

    def _tag_sums(self, tags: Ints) -> Iterator[Ints]:
        for numbers in map(numbers_in_deals, self._deals):
            is_first = _alike(numbers).argmax(axis=1) == HOLDS[:, None]
            yield (tags[numbers] * is_first[:, :, None]).sum(axis=0).ravel()


def _alike(numbers: Narrow) -> Flags:
    """[hold, hold, way]: whether two holds have one number, which is the same for every set."""
    alike: Flags = numbers[:, None, :, 0] == numbers[:, :, 0]
    return alike


def _totals(keys: Ints, amounts: Floats) -> tuple[Ints, Floats]:
    """Each key once, rising, with the sum of its amounts."""
    unique, places = np.unique(keys, return_inverse=True)
    return unique, np.bincount(places, amounts).astype(np.float64, copy=False)
