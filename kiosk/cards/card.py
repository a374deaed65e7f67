"""A card, and how it is written."""

import re
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from kiosk.errors import InputError, quoted

DEUCE, TEN, JACK, QUEEN, KING, ACE = 2, 10, 11, 12, 13, 14
HIGHEST_NUMBER = 99
RANKS = range(DEUCE, ACE + 1)
RANK_LETTERS = dict(zip(RANKS, "23456789TJQKA", strict=True))


class Suit(StrEnum):
    CLUBS = "c"
    DIAMONDS = "d"
    HEARTS = "h"
    SPADES = "s"


class Card(NamedTuple):
    rank: int
    suit: Suit | None  # None in a numbered deck, and for the joker

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit if self.suit else str(self.rank or "Jk")


Cards = tuple[Card, ...]

JOKER = Card(0, None)
STANDARD_DECK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in RANKS)

_NUMBERED = (Card(number, None) for number in range(1, HIGHEST_NUMBER + 1))
_BY_NAME = {str(card).lower(): card for card in (*STANDARD_DECK, JOKER, *_NUMBERED)}
_name = cache(Card.__str__)
# Phones add U+FE0F after a suit to draw it as an emoji.
_SUIT_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0f\ufe0e")


def parse_card(word: str) -> Card:
    name = re.sub("^10(?=[cdhs])", "t", word.lower().translate(_SUIT_SIGNS))
    if name not in _BY_NAME:
        swapped = not name.isdigit() and _BY_NAME.get(name[::-1].replace("01", "t"))
        advice = (
            "write a rank (2-9, T, J, Q, K, A) then a suit (c, d, h, s), Jk for the joker,"
            " or a numbered card's number"
        )
        raise InputError(
            f"unknown card {quoted(word)}; " + (f'did you mean "{swapped}"?' if swapped else advice)
        )
    return _BY_NAME[name]


def parse_cards(words: str) -> Cards:
    return tuple(parse_card(word) for word in words.replace(",", " ").split())


def cards_text(cards: Iterable[Card]) -> str:
    return " ".join(map(_name, cards))
