"""Putting cards in order. The top card comes first."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from kiosk.cards.card import Card, Cards
from kiosk.errors import InputError


def shuffled(cards: Iterable[Card], rng: Random) -> Cards:
    order = list(cards)
    rng.shuffle(order)
    return tuple(order)


def with_on_top(top: Cards, deck: Cards) -> Cards:
    """The deck with these cards moved to the top, in this order."""
    rest = list(deck)
    for card in top:
        if card not in deck:
            raise InputError(f"this game's deck has no {card}; stack only cards that it holds")
        if card not in rest:
            held = deck.count(card)
            raise InputError(f"{card} is stacked {top.count(card)} times, but the deck has {held}")
        rest.remove(card)
    return (*top, *rest)


def without(cards: Cards, taken: Cards) -> Cards:
    """Each copy taken removes one copy."""
    return tuple((Counter(cards) - Counter(taken)).elements())
