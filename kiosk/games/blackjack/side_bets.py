"""The two side bets: the rows that the first cards make, and what a table pays for them."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from kiosk.cards.card import ACE, Cards, Suit
from kiosk.engine.game import EditablePay, edited_odds
from kiosk.engine.table import Result, SideBet
from kiosk.text import tr

PAIRS, POKER = "pairs", "poker"
LABELS = {PAIRS: tr("Pairs"), POKER: tr("Poker")}
CARDS = {PAIRS: 2, POKER: 3}  # of the player's two and then the up card
LONGEST_ODDS = 10_000
_RED = (Suit.DIAMONDS, Suit.HEARTS)


class SideBetRow(Struct, frozen=True):
    """A hand that a side bet can pay for."""

    title: str
    meaning: str
    also: tuple[str, ...] = ()  # the lesser rows that every such hand makes too
    decks: int = 1  # the fewest that can deal it


ROWS = {
    PAIRS: {
        "suited": SideBetRow(tr("Suited pair"), tr("a pair in one suit"), ("coloured", "mixed"), 2),
        "coloured": SideBetRow(tr("Coloured pair"), tr("a pair in one colour"), ("mixed",)),
        "mixed": SideBetRow(tr("Mixed pair"), tr("any pair")),
    },
    POKER: {
        "suited-trips": SideBetRow(
            tr("Suited trips"), tr("three of one rank and suit"), ("three-of-a-kind", "flush"), 3
        ),
        "straight-flush": SideBetRow(
            tr("Straight flush"), tr("three in a row, in one suit"), ("straight", "flush")
        ),
        "three-of-a-kind": SideBetRow(tr("Three of a kind"), tr("three of one rank")),
        "straight": SideBetRow(tr("Straight"), tr("three in a row, with an ace high or low")),
        "flush": SideBetRow(tr("Flush"), tr("three of one suit")),
    },
}


class SideBetPays(Struct, frozen=True):
    """One side bet, as a table offers it."""

    name: str
    odds: tuple[tuple[str, int], ...]  # each row, and its odds to 1

    def title(self, row: str) -> str:
        stands_in = row == "mixed" and "coloured" not in dict(self.odds)
        return tr("Pair") if stands_in else ROWS[self.name][row].title

    def paid_for(self, hand: str | None) -> tuple[str, int] | None:
        """The row and odds that pay most, of those that this hand makes."""
        made = (hand, *ROWS[self.name][hand].also) if hand else ()
        return max((pay for pay in self.odds if pay[0] in made), key=lambda p: p[1], default=None)

    def settled(self, stake: int, first_cards: Cards) -> SideBet:
        if pay := self.paid_for(hand_of(first_cards[: CARDS[self.name]])):
            row, odds = pay
            return SideBet(self.name, stake, row, self.title(row), stake * (odds + 1))
        return SideBet(self.name, stake, Result.LOSE)

    def editable(self) -> Iterator[EditablePay]:
        for row, odds in self.odds:
            label = tr("{bet}: {hand}", bet=LABELS[self.name], hand=self.title(row))
            yield EditablePay.to_one(self._path(row), label, odds, range(1, LONGEST_ODDS + 1))

    def edited(self, totals: Mapping[str, tuple[int, ...]]) -> "SideBetPays":
        odds = ((row, edited_odds(totals, self._path(row), was)) for row, was in self.odds)
        return SideBetPays(self.name, tuple(odds))

    def _path(self, row: str) -> str:
        return f"side_bets.{self.name}.{row}"

    def idle_rows(self, decks: int) -> Iterator[tuple[str, str]]:
        """Each row that can never be paid, and why."""
        for row, odds in self.odds:
            best = self.paid_for(row)
            if decks < (fewest := ROWS[self.name][row].decks):
                yield row, f"cannot be dealt from fewer than {fewest} decks; remove it or add decks"
            elif best and best[1] > odds:
                yield row, f"is never paid, as that hand gets more as {best[0]}; raise or remove it"


def hand_of(cards: Cards) -> str | None:
    """The highest row that two cards make in `pairs`, or three in `poker`."""
    ranks = sorted({card.rank for card in cards})
    suited = len({card.suit for card in cards}) == 1
    if len(cards) == CARDS[PAIRS]:
        coloured = len({card.suit in _RED for card in cards}) == 1
        pair = "suited" if suited else "coloured" if coloured else "mixed"
        return pair if len(ranks) == 1 else None
    if len(ranks) == 1:
        return "suited-trips" if suited else "three-of-a-kind"
    if ranks in ([2, 3, ACE], [ranks[0], ranks[0] + 1, ranks[0] + 2]):
        return "straight-flush" if suited else "straight"
    return "flush" if suited else None
