"""The only cards that advice may come from."""

from kiosk.cards.card import Cards
from kiosk.games.table import Hand


def face_up(hand: Hand) -> Cards:
    return tuple(dealt.card for dealt in hand.cards if dealt and dealt.card)
