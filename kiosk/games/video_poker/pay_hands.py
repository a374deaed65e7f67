"""The hands that a pay table can name, and which of them five cards contain."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from functools import lru_cache

from kiosk.cards.card import ACE, DEUCE, JACK, KING, TEN, Card
from kiosk.cards.poker import Category, HandRank, Shape, Wild, readings, shape_of
from kiosk.text import tr


class PayHand(StrEnum):
    """A hand that can have a pay. Rarest first: of equal pays, the earlier is awarded."""

    ROYAL_FLUSH = "royal-flush"
    FOUR_DEUCES = "four-deuces"
    WILD_ROYAL_FLUSH = "wild-royal-flush"
    FIVE_OF_A_KIND = "five-of-a-kind"
    FOUR_ACES_KICKER = "four-aces-kicker"
    FOUR_2_4_KICKER = "four-2-4-kicker"
    STRAIGHT_FLUSH = "straight-flush"
    FOUR_ACES = "four-aces"
    FOUR_2_4 = "four-2-4"
    FOUR_5_K = "four-5-k"
    FOUR_OF_A_KIND = "four-of-a-kind"
    FULL_HOUSE = "full-house"
    FLUSH = "flush"
    STRAIGHT = "straight"
    THREE_OF_A_KIND = "three-of-a-kind"
    TWO_PAIR = "two-pair"
    KINGS_OR_BETTER = "kings-or-better"
    JACKS_OR_BETTER = "jacks-or-better"
    TENS_OR_BETTER = "tens-or-better"

    @property
    def key(self) -> str:
        """Its name under `pays`, in the `state` line and in JSON."""
        return self.value

    @property
    def caption(self) -> str:
        return _CAPTIONS[self]

    @property
    def meaning(self) -> str:
        return _MEANINGS[self]


NEED_A_WILD_CARD = (PayHand.WILD_ROYAL_FLUSH, PayHand.FIVE_OF_A_KIND)

_CAPTIONS = {
    PayHand.ROYAL_FLUSH: tr("Royal flush"),
    PayHand.FOUR_DEUCES: tr("Four deuces"),
    PayHand.WILD_ROYAL_FLUSH: tr("Wild royal flush"),
    PayHand.FIVE_OF_A_KIND: tr("Five of a kind"),
    PayHand.FOUR_ACES_KICKER: tr("Four aces + 2, 3, 4"),
    PayHand.FOUR_2_4_KICKER: tr("Four 2–4 + A, 2, 3, 4"),
    PayHand.STRAIGHT_FLUSH: tr("Straight flush"),
    PayHand.FOUR_ACES: tr("Four aces"),
    PayHand.FOUR_2_4: tr("Four 2–4"),
    PayHand.FOUR_5_K: tr("Four 5–K"),
    PayHand.FOUR_OF_A_KIND: tr("Four of a kind"),
    PayHand.FULL_HOUSE: tr("Full house"),
    PayHand.FLUSH: tr("Flush"),
    PayHand.STRAIGHT: tr("Straight"),
    PayHand.THREE_OF_A_KIND: tr("Three of a kind"),
    PayHand.TWO_PAIR: tr("Two pair"),
    PayHand.KINGS_OR_BETTER: tr("Kings or better"),
    PayHand.JACKS_OR_BETTER: tr("Jacks or better"),
    PayHand.TENS_OR_BETTER: tr("Tens or better"),
}
_MEANINGS = {
    PayHand.ROYAL_FLUSH: tr("10, J, Q, K and A of one suit, none of them wild"),
    PayHand.FOUR_DEUCES: tr("All four 2s"),
    PayHand.WILD_ROYAL_FLUSH: tr("A royal flush made with a wild card"),
    PayHand.FIVE_OF_A_KIND: tr("Five of one rank, counting wild cards"),
    PayHand.FOUR_ACES_KICKER: tr("Four aces, and the fifth card a 2, 3 or 4"),
    PayHand.FOUR_2_4_KICKER: tr("Four 2s, 3s or 4s, and the fifth card an A, 2, 3 or 4"),
    PayHand.STRAIGHT_FLUSH: tr("Five in a row, all of one suit"),
    PayHand.FOUR_ACES: tr("Four aces and any other card"),
    PayHand.FOUR_2_4: tr("Four 2s, four 3s or four 4s"),
    PayHand.FOUR_5_K: tr("Four of one rank, from 5s to kings"),
    PayHand.FOUR_OF_A_KIND: tr("Four of one rank"),
    PayHand.FULL_HOUSE: tr("Three of one rank and two of another"),
    PayHand.FLUSH: tr("Five of one suit"),
    PayHand.STRAIGHT: tr("Five in a row; the ace is high or low"),
    PayHand.THREE_OF_A_KIND: tr("Three of one rank"),
    PayHand.TWO_PAIR: tr("Two of one rank and two of another"),
    PayHand.KINGS_OR_BETTER: tr("A pair of kings or aces"),
    PayHand.JACKS_OR_BETTER: tr("A pair of jacks, queens, kings or aces"),
    PayHand.TENS_OR_BETTER: tr("A pair of 10s, jacks, queens, kings or aces"),
}

_ALWAYS_CONTAINS = {
    Category.FIVE_OF_A_KIND: (PayHand.FIVE_OF_A_KIND,),
    Category.STRAIGHT_FLUSH: (PayHand.STRAIGHT_FLUSH, PayHand.FLUSH, PayHand.STRAIGHT),
    Category.FOUR_OF_A_KIND: (PayHand.FOUR_OF_A_KIND, PayHand.THREE_OF_A_KIND),
    Category.FULL_HOUSE: (PayHand.FULL_HOUSE, PayHand.THREE_OF_A_KIND, PayHand.TWO_PAIR),
    Category.FLUSH: (PayHand.FLUSH,),
    Category.STRAIGHT: (PayHand.STRAIGHT,),
    Category.THREE_OF_A_KIND: (PayHand.THREE_OF_A_KIND,),
    Category.TWO_PAIR: (PayHand.TWO_PAIR,),
}
_PAIRED_RANKS = {
    Category.FOUR_OF_A_KIND: 1,
    Category.FULL_HOUSE: 2,
    Category.THREE_OF_A_KIND: 1,
    Category.TWO_PAIR: 2,
    Category.PAIR: 1,
}
_LOWEST_PAIR = {
    PayHand.KINGS_OR_BETTER: KING,
    PayHand.JACKS_OR_BETTER: JACK,
    PayHand.TENS_OR_BETTER: TEN,
}
_LOW_RANKS = (2, 3, 4)


def pay_hands_in(cards: Sequence[Card], wild: Wild) -> frozenset[PayHand]:
    """Every named hand that the cards contain: a full house is also two pair."""
    return pay_hands_in_shape(shape_of(cards, wild), wild)


@lru_cache(maxsize=1024)
def pay_hands_in_shape(shape: Shape, wild: Wild) -> frozenset[PayHand]:
    found = {hand for reading in readings(shape) for hand in _in_reading(reading, shape.wilds)}
    deuces = shape.wilds if wild is Wild.DEUCES else shape.ranks.count(DEUCE)
    if deuces == 4:
        found.add(PayHand.FOUR_DEUCES)
    return frozenset(found)


def _in_reading(reading: HandRank, wilds: int) -> Iterator[PayHand]:
    category, ranks = reading
    yield from _ALWAYS_CONTAINS.get(category, ())
    best_pair = max(ranks[: _PAIRED_RANKS.get(category, 0)], default=0)
    yield from (hand for hand, lowest in _LOWEST_PAIR.items() if best_pair >= lowest)
    if reading == (Category.STRAIGHT_FLUSH, (ACE,)):
        yield PayHand.WILD_ROYAL_FLUSH if wilds else PayHand.ROYAL_FLUSH
    if category is Category.FOUR_OF_A_KIND:
        yield from _bonus_fours(*ranks)


def _bonus_fours(rank: int, kicker: int) -> Iterator[PayHand]:
    if rank == ACE:
        yield PayHand.FOUR_ACES
        if kicker in _LOW_RANKS:
            yield PayHand.FOUR_ACES_KICKER
    elif rank in _LOW_RANKS:
        yield PayHand.FOUR_2_4
        if kicker in (ACE, *_LOW_RANKS):
            yield PayHand.FOUR_2_4_KICKER
    else:
        yield PayHand.FOUR_5_K
