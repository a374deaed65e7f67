"""The hands that every pay table can name, and which name is shown when pays are equal.

A new name here could be one that an owner has already given to a hand of their own.
"""

from functools import lru_cache

from kiosk.cards.card import ACE, DEUCE, JACK, KING, TEN
from kiosk.games.video_poker.pay_hands import ANY_WILDS, Form, PayHand
from kiosk.text import tr

_ACES, _LOW = frozenset({ACE}), frozenset({2, 3, 4})


def _from(lowest: int) -> frozenset[int]:
    return frozenset(range(lowest, ACE + 1))


# fmt: off
_RAREST_FIRST = (
    PayHand("royal-flush", tr("Royal flush"),
            tr("10, J, Q, K and A of one suit, none of them wild"),
            Form.STRAIGHT, _ACES, wilds=ANY_WILDS[:1], suited=True),
    PayHand("four-deuces", tr("Four deuces"), tr("All four 2s"),
            Form.FOUR, frozenset({DEUCE}), natural=True),
    PayHand("wild-royal-flush", tr("Wild royal flush"), tr("A royal flush made with a wild card"),
            Form.STRAIGHT, _ACES, wilds=ANY_WILDS[1:], suited=True),
    PayHand("five-of-a-kind", tr("Five of a kind"), tr("Five of one rank, counting wild cards"),
            Form.FIVE),
    PayHand("four-aces-kicker", tr("Four aces + 2, 3, 4"),
            tr("Four aces, and the fifth card a 2, 3 or 4"),
            Form.FOUR, _ACES, kicker=_LOW),
    PayHand("four-2-4-kicker", tr("Four 2–4 + A, 2, 3, 4"),
            tr("Four 2s, 3s or 4s, and the fifth card an A, 2, 3 or 4"),
            Form.FOUR, _LOW, kicker=_ACES | _LOW),
    PayHand("straight-flush", tr("Straight flush"), tr("Five in a row, all of one suit"),
            Form.STRAIGHT, suited=True),
    PayHand("four-aces", tr("Four aces"), tr("Four aces and any other card"),
            Form.FOUR, _ACES),
    PayHand("four-2-4", tr("Four 2–4"), tr("Four 2s, four 3s or four 4s"),
            Form.FOUR, _LOW),
    PayHand("four-5-k", tr("Four 5–K"), tr("Four of one rank, from 5s to kings"),
            Form.FOUR, _from(5) - _ACES),
    PayHand("four-of-a-kind", tr("Four of a kind"), tr("Four of one rank"),
            Form.FOUR),
    PayHand("full-house", tr("Full house"), tr("Three of one rank and two of another"),
            Form.FULL_HOUSE),
    PayHand("flush", tr("Flush"), tr("Five of one suit"),
            Form.ANY, suited=True),
    PayHand("straight", tr("Straight"), tr("Five in a row; the ace is high or low"),
            Form.STRAIGHT),
    PayHand("three-of-a-kind", tr("Three of a kind"), tr("Three of one rank"),
            Form.THREE),
    PayHand("two-pair", tr("Two pair"), tr("Two of one rank and two of another"),
            Form.TWO_PAIR),
    PayHand("kings-or-better", tr("Kings or better"), tr("A pair of kings or aces"),
            Form.PAIR, _from(KING)),
    PayHand("jacks-or-better", tr("Jacks or better"), tr("A pair of jacks, queens, kings or aces"),
            Form.PAIR, _from(JACK)),
    PayHand("tens-or-better", tr("Tens or better"),
            tr("A pair of 10s, jacks, queens, kings or aces"),
            Form.PAIR, _from(TEN)),
)
# fmt: on
BUILT_IN = {hand.key: hand for hand in _RAREST_FIRST}


@lru_cache(maxsize=256)
def rarity(hand: PayHand) -> tuple[int | str, ...]:
    """Sorts the rarest first. An own hand goes before the first built-in one that it narrows."""
    if hand.key in BUILT_IN:
        return _RAREST_FIRST.index(hand), 1
    wider = (place for place, other in enumerate(_RAREST_FIRST) if _narrows(hand, other))
    place = 0 if hand.wilds[0] >= 4 else next(wider, len(_RAREST_FIRST))
    ways = -len(hand.rank_lists[0]), len(hand.rank_lists), len(hand.wilds), not hand.natural
    return place, 0, *ways, hand.key


def _narrows(hand: PayHand, other: PayHand) -> bool:
    kicker_fits = not other.kicker or frozenset() < hand.kicker <= other.kicker
    as_strict = hand.natural >= other.natural and hand.suited >= other.suited
    return hand.form is other.form and hand.ranks <= other.ranks and kicker_fits and as_strict
