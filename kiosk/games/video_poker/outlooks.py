"""The chance of each paying hand after a hold."""

from collections.abc import Sequence

import numpy as np

from kiosk.cards.card import Cards
from kiosk.games.video_poker.hand_classes import hand_classes
from kiosk.games.video_poker.pay_table import PayTable
from kiosk.odds.figures import Outlook
from kiosk.odds.poker.pay_sums import PaySums


def outlooks_of(
    table: PayTable, bet: int, cards: Cards, holds: Sequence[frozenset[int]]
) -> list[list[Outlook]]:
    """For each hold, the paying hands that it may become.

    A hand's chance is what a hold would be worth if that hand alone paid, and paid 1.
    """
    rows = table.paying_rows[bet]
    classes = hand_classes(table.wild, tuple(row.hand for row in rows))
    masks = [sum(1 << place for place in held) for held in holds]
    found: list[list[Outlook]] = [[] for _ in holds]
    for number, row in enumerate(rows):
        chances = PaySums(table.wild, (classes == number).astype(np.int64)).expected_pays(cards)
        for outlooks, mask in zip(found, masks, strict=True):
            if chances[mask]:
                outlooks.append(Outlook(row.hand.caption, row.pays(bet), chances[mask]))
    return found
