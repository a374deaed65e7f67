"""A strategy chart: the best play by total and up card, for the rules in force."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kiosk.games.blackjack.analysis.hands import EMPTY, NO_HAND, hands_for
from kiosk.games.blackjack.analysis.plays import Plays, plays_against
from kiosk.games.blackjack.analysis.shoe import ACES, KINDS, chance_in_order, fresh_shoe
from kiosk.games.blackjack.position import HIT, STAY
from kiosk.games.blackjack.table_rules import Rules
from kiosk.games.blackjack.totals import BEST, Total
from kiosk.text import pgettext, tr

NO_UP_CARD = pgettext("up card", "Any")
_ACES_LAST = (*KINDS[1:], ACES)


class ChartPlay(NamedTuple):
    best: str
    otherwise: str  # to hit or to stay, where the best play is not on offer


def strategy_chart(rules: Rules) -> dict[str, dict[str, ChartPlay]]:
    """The best plays, by hand and then by up card."""
    ups = _ACES_LAST if rules.first_cards == 2 else (None,)
    columns = {NO_UP_CARD if up is None else card_name(up): plays_against(rules, up) for up in ups}
    chart = {}
    for name, (shortest, *longer) in _rows(rules):
        row = chart[name] = {up: _advice(plays, shortest) for up, plays in columns.items()}
        for alike in longer if rules.charlie else ():
            above, size = row, hands_for(rules.aces).sizes[alike[0]]
            row = {up: _advice(plays, alike) for up, plays in columns.items()}
            if any(row[up].best != above[up].otherwise for up in row):
                chart[longer_name(name, int(size))] = row
    return chart


def _rows(rules: Rules) -> Iterator[tuple[str, list[list[int]]]]:
    """Each row's name, and its hands in groups of one size, the shortest first."""
    hands = hands_for(rules.aces)
    singles = hands.after[EMPTY]
    pairs = {kind: hands.after[singles[kind], kind] for kind in _ACES_LAST if rules.split_to > 1}
    if rules.first_cards == 1:
        yield from ((lone_name(kind), [[singles[kind]]]) for kind in _ACES_LAST)
    by_total = (hands.sizes > 1) & (hands.points < BEST)
    if rules.charlie:
        # One deck may lack the four aces or twos of a long hand, once the dealer has one.
        by_total &= (hands.sizes < rules.charlie) & (hands.counts < fresh_shoe(rules)).all(axis=1)
    by_total[[hand for hand in pairs.values() if hand != NO_HAND]] = False
    for total in sorted(hands.totals, key=lambda total: (total.soft, total.points)):
        alike = np.flatnonzero(by_total & (hands.total_of == hands.totals.index(total)))
        if len(alike):
            sizes = hands.sizes[alike]
            groups = [alike[sizes == size].tolist() for size in np.unique(sizes)]
            yield total_name(total), groups
    yield from ((pair_name(k), [[hand]]) for k, hand in pairs.items() if hand != NO_HAND)


def _advice(plays: Plays, alike: list[int]) -> ChartPlay:
    hands, strategy = plays.hands, plays.strategy
    orders = hands.orders(EMPTY, hands.sizes < hands.sizes[alike[0]])[alike]
    chances = orders * chance_in_order(hands.counts[alike], strategy.shoe)
    values: Counter[str] = Counter()
    for hand, chance in zip(alike, chances.tolist(), strict=True):
        values.update({move: chance * value for move, value in plays.before_the_peek(hand).items()})
    return ChartPlay(values.most_common(1)[0][0], HIT if values[HIT] > values[STAY] else STAY)


def total_name(total: Total) -> str:
    points = int(total.points)
    return tr("Soft {total}", total=points) if total.soft else tr("Hard {total}", total=points)


def longer_name(name: str, size: int) -> str:
    return tr("{hand}, {n}+ cards", hand=name, n=size)


def lone_name(kind: int) -> str:
    return tr("Lone {card}", card=card_name(kind))


def pair_name(kind: int) -> str:
    return tr("Pair of {card}s", card=card_name(kind))


def card_name(kind: int) -> str:
    return "A" if kind == ACES else str(kind + 1)
