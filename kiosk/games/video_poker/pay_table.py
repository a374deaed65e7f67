"""A video poker pay table."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import takewhile

from msgspec import Struct

from kiosk.cards.card import Card
from kiosk.cards.misspellings import name_meant
from kiosk.cards.poker import Wild
from kiosk.engine.game import BETS
from kiosk.errors import quoted, spelling
from kiosk.fields import Fields, amount, wrong
from kiosk.games.video_poker.built_in_hands import BUILT_IN, rarity
from kiosk.games.video_poker.hand_search import can_be_made
from kiosk.games.video_poker.own_hands import own_definition, read_own_hands
from kiosk.games.video_poker.pay_hands import Outline, PayHand, summary_of
from kiosk.games.video_poker.wild_cards import WILD_NAMES, read_wild, wild_rules
from kiosk.money import CREDIT, credits_text

MOST_PAY = 10**12


class PayRow(Struct, frozen=True):
    hand: PayHand
    totals: tuple[int, ...]  # one for each bet

    def pays(self, bet: int) -> int:
        return self.totals[BETS.index(bet)]


class PayTable(Struct, frozen=True, dict=True):
    wild: Wild
    rows: tuple[PayRow, ...]  # best first

    @cached_property
    def paying_rows(self) -> dict[int, list[PayRow]]:
        """The rows that pay at each bet. A hand is paid for the first of them that it makes."""
        return {bet: _best_first([row for row in self.rows if row.pays(bet)], bet) for bet in BETS}

    def winner(self, cards: Sequence[Card], bet: int) -> PayRow | None:
        summary = summary_of(cards, self.wild)
        outline = summary.outline
        if (rows := self._rows_to_try.get((bet, outline))) is None:
            rows = [row for row in self.paying_rows[bet] if row.hand.may_be_in(outline)]
            self._rows_to_try[bet, outline] = rows
        for row in rows:
            if row.hand.is_in(summary):
                return row
        return None

    @cached_property
    def _rows_to_try(self) -> dict[tuple[int, Outline], list[PayRow]]:
        """By bet and outline, filled as they come. Most hands could make only a row or two."""
        return {}

    def row(self, key: str) -> PayRow | None:
        return next((row for row in self.rows if row.hand.key == key), None)

    def is_ever_paid(self, row: PayRow, bet: int) -> bool:
        """Whether any five cards are paid for this row at this bet, and not for a better one."""
        rows = self.paying_rows[bet]
        better = frozenset(other.hand for other in takewhile(lambda each: each != row, rows))
        return row in rows and can_be_made(row.hand, self.wild, without=better)

    def with_totals(self, totals: Mapping[str, tuple[int, ...]]) -> "PayTable":
        rows = (PayRow(row.hand, totals.get(row.hand.key, row.totals)) for row in self.rows)
        return PayTable(self.wild, tuple(row for row in rows if any(row.totals)))

    def wild_rules(self) -> tuple[str, ...]:
        """What the help says of its wild cards."""
        return wild_rules(self.wild)

    def definition(self) -> dict[str, object]:
        pays = {row.hand.key: [credits_text(total) for total in row.totals] for row in self.rows}
        hands = (row.hand for row in self.rows)
        own = {hand.key: own_definition(hand) for hand in hands if hand.key not in BUILT_IN}
        return {"wild": WILD_NAMES[self.wild], "pays": pays} | ({"own_hands": own} if own else {})


def read_pay_table(fields: Fields) -> PayTable:
    faults_before = len(fields.problems.faults)
    wild = fields.get("wild", read_wild, Wild.NONE)
    own, pays = fields.table("own_hands"), fields.table("pays")
    hands = BUILT_IN | read_own_hands(own)
    if "pays" not in fields:
        fields.fault("pays", "is missing; add a table of pays with rows such as flush = 6")
    given = [PayRow(hand, pays.get(key, _totals, ())) for key, hand in hands.items()]
    for key in pays:
        if spelling(key) not in hands and key not in own and not fields.has_fault("own_hands"):
            pays.fault(key, _unknown_hand(key, list(hands)), stray=True)
    table = PayTable(wild, tuple(_best_first([row for row in given if any(row.totals)], BETS[-1])))
    if len(fields.problems.faults) == faults_before:
        _warn_of_idle_hands(table, own, pays)
    return table


def _unknown_hand(key: str, names: Sequence[str]) -> str:
    if meant := name_meant(key, names):
        advice = f"did you mean {quoted(meant)}? If it is a new hand, define it under own_hands"
    else:
        advice = f"define it under own_hands, or choose from {', '.join(names)}"
    return f"unknown hand {quoted(key)}; {advice}"


def _warn_of_idle_hands(table: PayTable, own: Fields, pays: Fields) -> None:
    for key in own:
        if key not in pays:
            own.warn(key, f"is never paid for; add a line such as {spelling(key)} = 5 under pays")
    for row in table.rows:
        key = row.hand.key
        if not can_be_made(row.hand, table.wild):
            if table.wild == Wild.NONE:
                pays.warn(key, "can never be made without wild cards; set wild or remove the row")
            else:
                wild = f'wild = "{WILD_NAMES[table.wild]}"'
                pays.warn(key, f"can never be made with {wild}; change wild or remove the row")
        elif key not in BUILT_IN and not any(table.is_ever_paid(row, bet) for bet in BETS):
            cause = "every such hand is paid for another row, which pays as much or more"
            pays.warn(key, f"can never be the best pay: {cause}. Raise its pay or remove the row")


def _best_first(rows: Sequence[PayRow], bet: int) -> list[PayRow]:
    return sorted(rows, key=lambda row: (-row.pays(bet), rarity(row.hand)))


def _totals(value: object) -> tuple[int, ...]:
    if not isinstance(value, list):
        each = amount(MOST_PAY)(value)
        return tuple(each * bet // CREDIT for bet in BETS)
    if len(value) != len(BETS):
        raise wrong(value, "one pay for each credit bet, or a list of 5 totals for bets 1 to 5")
    return tuple(map(amount(MOST_PAY * len(BETS)), value))
