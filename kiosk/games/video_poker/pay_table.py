"""A video poker pay table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from kiosk.cards.card import Card
from kiosk.cards.poker import Wild
from kiosk.engine.game import BETS
from kiosk.fields import Fields, amount, choice, wrong
from kiosk.games.video_poker.pay_hands import NEED_A_WILD_CARD, PayHand, pay_hands_in
from kiosk.money import CREDIT, credits_text
from kiosk.text import tr

MOST_PAY = 10**12
_WILD_RULES = {
    Wild.NONE: (),
    Wild.DEUCES: (tr("All four 2s are wild: each counts as whichever card pays you most."),),
    Wild.JOKER: (tr("The joker is wild: it counts as whichever card pays you most."),),
}


@dataclass(frozen=True)
class PayRow:
    hand: PayHand
    totals: tuple[int, ...]  # one for each bet

    def pays(self, bet: int) -> int:
        return self.totals[BETS.index(bet)]


@dataclass(frozen=True)
class PayTable:
    wild: Wild
    rows: tuple[PayRow, ...]  # best first

    def winner(self, cards: Sequence[Card], bet: int) -> PayRow | None:
        return self.best_of(pay_hands_in(cards, self.wild), bet)

    def best_of(self, contained: frozenset[PayHand], bet: int) -> PayRow | None:
        rows = [row for row in self.rows if row.hand in contained and row.pays(bet)]
        return min(rows, key=lambda row: _precedence(row, bet), default=None)

    def row(self, key: str) -> PayRow | None:
        return next((row for row in self.rows if row.hand.key == key), None)

    def with_totals(self, totals: Mapping[str, tuple[int, ...]]) -> "PayTable":
        rows = (PayRow(row.hand, totals.get(row.hand.key, row.totals)) for row in self.rows)
        return PayTable(self.wild, tuple(row for row in rows if any(row.totals)))

    def wild_rules(self) -> tuple[str, ...]:
        """What the help says of its wild cards."""
        return _WILD_RULES[self.wild]

    def definition(self) -> dict[str, object]:
        pays = {row.hand.value: [credits_text(total) for total in row.totals] for row in self.rows}
        return {"wild": self.wild.value, "pays": pays}


def read_pay_table(fields: Fields) -> PayTable:
    wild = fields.get("wild", choice("wild card", Wild), Wild.NONE)
    pays = fields.table("pays")
    if "pays" not in fields:
        fields.fault("pays", "is missing; add a table of pays with rows such as flush = 6")
    given = [PayRow(hand, pays.get(hand, _totals, ())) for hand in PayHand]
    pays.finish("hand")
    rows = [row for row in given if any(row.totals)]
    for row in rows:
        if wild is Wild.NONE and row.hand in NEED_A_WILD_CARD:
            pays.warn(row.hand, "can never be made without wild cards; set wild or remove the row")
    return PayTable(wild, tuple(sorted(rows, key=lambda row: _precedence(row, BETS[-1]))))


_RARITY = {hand: place for place, hand in enumerate(PayHand)}


def _precedence(row: PayRow, bet: int) -> tuple[int, int]:
    return -row.pays(bet), _RARITY[row.hand]


def _totals(value: object) -> tuple[int, ...]:
    if not isinstance(value, list):
        each = amount(MOST_PAY)(value)
        return tuple(each * bet // CREDIT for bet in BETS)
    if len(value) != len(BETS):
        raise wrong(value, "one pay for each credit bet, or a list of 5 totals for bets 1 to 5")
    return tuple(map(amount(MOST_PAY * len(BETS)), value))
