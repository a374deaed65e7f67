"""A kind of game that uses all of a wager and a carry, for the tests of both.

Each hand is one card. A red one pays 2, and the ace of spades takes the pool. The side bet
`picture` pays 4 if the first card is a jack, queen or king.
"""

from dataclasses import dataclass, replace

from kiosk.plugin import (
    CREDIT,
    Beat,
    Cards,
    Carry,
    Cue,
    Dealt,
    Game,
    Hand,
    Help,
    Move,
    Round,
    Suit,
    Table,
    Turn,
    Wager,
    whole,
)

TABLE = '[games.jackpot]\nkind = "jackpot"\n'


@dataclass(frozen=True)
class Jackpot(Game):
    rate: int = 12_345

    kind = "jackpot"
    family = "Jackpot"

    @classmethod
    def read(cls, name, title, fields):
        return cls(name, title, fields.get("rate", whole(0, 500_000), cls.rate))

    def definition(self):
        return {"rate": self.rate}

    def hand_counts(self):
        return 1, 3

    def side_bet_sizes(self):
        return {"picture": (CREDIT, 2 * CREDIT)}

    def pool_rate(self):
        return self.rate

    def deal_wager(self, wager, carry, cards):
        dealt = JackpotRound(self.wager_cost(wager), wager, carry, cards)
        return Turn(dealt, (Beat(Cue.DEAL, dealt.table()),))

    def help(self):
        return Help(("Turn the cards.",), (("Red", "A red card", "2 × bet"),))


@dataclass(frozen=True)
class JackpotRound(Round):
    cost: int
    wager: Wager
    carry: Carry
    cards: Cards
    turned: bool = False

    @property
    def staked(self):
        return self.cost

    @property
    def cards_used(self):
        return self.wager.hands

    @property
    def pool_won(self):
        return self.carry.pool if "As" in map(str, self.cards[: self.cards_used]) else 0

    @property
    def won(self):
        reds = sum(
            card.suit in (Suit.HEARTS, Suit.DIAMONDS) for card in self.cards[: self.cards_used]
        )
        side = dict(self.wager.side_bets).get("picture", 0) if 11 <= self.cards[0].rank <= 13 else 0
        return 2 * self.wager.bet * reds + 4 * side + self.pool_won if self.turned else None

    def table(self):
        shown = [self.cards[n] if self.turned else None for n in range(self.cards_used)]
        hands = tuple(Hand((Dealt(card, n),)) for n, card in enumerate(shown))
        return Table(self.wager.bet, self.cost, hands)

    def moves(self):
        return () if self.turned else (Move("turn", "Turn"),)

    def play(self, move):
        after = replace(self, turned=True)
        return Turn(after, (Beat(Cue.REVEAL, after.table()),))

    def demo_move(self):
        return "turn"
