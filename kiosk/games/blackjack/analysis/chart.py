"""A strategy chart: the best play by total and up card, for the rules in force."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kiosk.games.blackjack.analysis.hands import EMPTY, NO_HAND, hands_for
from kiosk.games.blackjack.analysis.plays import Plays, plays_against
from kiosk.games.blackjack.analysis.shoe import ACES, KINDS, chance_in_order
from kiosk.games.blackjack.position import HIT, STAY
from kiosk.games.blackjack.table_rules import Rules
from kiosk.games.blackjack.totals import BEST

NO_UP_CARD = "Any"
_ACES_LAST = (*KINDS[1:], ACES)


class ChartPlay(NamedTuple):
    best: str
    otherwise: str  # to hit or to stay, where the best play is not on offer


def strategy_chart(rules: Rules) -> dict[str, dict[str, ChartPlay]]:
    """The best plays, by hand and then by up card."""
    ups = _ACES_LAST if rules.first_cards == 2 else (None,)
    columns = {NO_UP_CARD if up is None else _name(up): plays_against(rules, up) for up in ups}
    return {
        name: {up: _advice(plays, alike) for up, plays in columns.items()}
        for name, alike in _rows(rules)
    }


def _rows(rules: Rules) -> Iterator[tuple[str, list[int]]]:
    """A total stands for the shortest hands that make it."""
    hands = hands_for(rules.aces)
    singles = hands.after[EMPTY]
    pairs = {kind: hands.after[singles[kind], kind] for kind in _ACES_LAST if rules.split_to > 1}
    if rules.first_cards == 1:
        yield from ((f"Lone {_name(kind)}", [singles[kind]]) for kind in _ACES_LAST)
    by_total = (hands.sizes > 1) & (hands.points < BEST)
    by_total[[hand for hand in pairs.values() if hand != NO_HAND]] = False
    for total in sorted(hands.totals, key=lambda total: (total.soft, total.points)):
        alike = np.flatnonzero(by_total & (hands.total_of == hands.totals.index(total)))
        if len(alike):
            shortest = alike[hands.sizes[alike] == hands.sizes[alike[0]]].tolist()
            yield f"{'Soft' if total.soft else 'Hard'} {total.points}", shortest
    yield from ((f"Pair of {_name(k)}s", [hand]) for k, hand in pairs.items() if hand != NO_HAND)


def _advice(plays: Plays, alike: list[int]) -> ChartPlay:
    hands, strategy = plays.hands, plays.strategy
    orders = hands.orders(EMPTY, hands.sizes < hands.sizes[alike[0]])[alike]
    chances = orders * chance_in_order(hands.counts[alike], strategy.shoe)
    values: Counter[str] = Counter()
    for hand, chance in zip(alike, chances.tolist(), strict=True):
        values.update({move: chance * value for move, value in plays.before_the_peek(hand).items()})
    return ChartPlay(values.most_common(1)[0][0], HIT if values[HIT] > values[STAY] else STAY)


def _name(kind: int) -> str:
    return "A" if kind == ACES else str(kind + 1)
