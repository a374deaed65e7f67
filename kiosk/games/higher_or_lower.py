"""Higher or lower: call each next card, and a run of right calls wins the prize."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil
from random import Random

from kiosk.buttons import Button
from kiosk.cards.card import HIGHEST_NUMBER, RANKS, STANDARD_DECK, Card, Cards
from kiosk.cards.deck import with_on_top
from kiosk.errors import InputError, spelling
from kiosk.fields import Fields, flag, text, whole, wrong
from kiosk.games.call_chances import win_chance
from kiosk.games.interface import Game, Help, Move, Order, Round, Turn
from kiosk.games.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.money import credits_range

STANDARD = "standard"
SMALLEST_DECK, USUAL_DECK = 3, 20
USUAL_CALLS, MOST_CALLS = 5, 9
MOST_CALLS_WITH_SUITS = 7  # past this, working out the prize would hold up the first deal
MOST_PRIZE = 10**9
HIGHER, LOWER = Move("higher", "Higher", Button.HIT), Move("lower", "Lower", Button.STAY)


@dataclass(frozen=True)
class HigherOrLower(Game):
    numbers: int | None = USUAL_DECK  # None is the standard deck
    repeats: bool = False
    calls: int = USUAL_CALLS
    set_prize: int | None = None
    pictures: str = field(default="", compare=False)  # a folder; no part of the rules

    kind = "higher-or-lower"
    family = "Higher or Lower"
    has_best_play = True

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "HigherOrLower":
        game = cls(
            name,
            title,
            fields.get("deck", _deck, USUAL_DECK),
            fields.get("repeats", flag, False),
            fields.get("calls", whole(1, MOST_CALLS), USUAL_CALLS),
            fields.get("prize", whole(1, MOST_PRIZE), None),
            fields.get("pictures", text(500), ""),
        )
        most = MOST_CALLS_WITH_SUITS if game.numbers is None else game.numbers - 1
        if game.calls > most and not game.repeats:
            fields.fault("calls", f"is more than this deck allows; make it {most} or fewer")
        if game.pictures and game.numbers is None:
            fields.fault("pictures", "needs a numbered deck; set deck to the number of pictures")
        return game

    def definition(self) -> dict[str, object]:
        rules = {"deck": self.numbers or STANDARD, "repeats": self.repeats, "calls": self.calls}
        return {**rules, **({"prize": self.set_prize} if self.set_prize else {})}

    @property
    def deck(self) -> Cards:
        if self.numbers is None:
            return STANDARD_DECK
        return tuple(Card(number, None) for number in range(1, self.numbers + 1))

    @property
    def supply(self) -> Cards:
        return self.deck * (self.calls + 1 if self.repeats else 1)

    @property
    def win_chance(self) -> Fraction:
        ranks = self.numbers or len(RANKS)
        return win_chance(ranks, len(self.deck) // ranks, self.repeats, self.calls)

    @property
    def prize(self) -> int:
        """For each credit bet. Unless set, the most that leaves best play returning under 100%."""
        return self.set_prize or ceil(1 / self.win_chance) - 1

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        if not self.repeats:
            return super().arrange(stacked, chance, shoe)
        for card in stacked:
            with_on_top((card,), self.deck)  # only for its refusal
        fresh = (chance.choice(self.deck) for _ in range(self.calls + 1))
        return Order((*stacked, *fresh)[: self.calls + 1])

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = CallingRound(self, bet, cards)
        empty = Table(bet, bet, (Hand(()),))
        return Turn(dealt, (Beat(Cue.CLEAR, empty), Beat(Cue.DEAL, dealt.table())))

    @property
    def about_the_deck(self) -> tuple[str, str]:
        cards = f"Cards 1 to {self.numbers}" if self.numbers else "52 cards, aces high"
        return cards, "Cards can repeat" if self.repeats else "No card comes twice"

    def help(self) -> Help:
        run = f"{self.calls} right calls in a row" if self.calls > 1 else "One right call"
        rules = (
            f"Bet {credits_range(self.bets)} and press Deal. One card is turned up.",
            "Call the next card Higher (or press Hit) or Lower (or press Stay).",
            "A wrong call loses, and so does a card of equal rank.",
            f"{run} pays {self.prize} times your bet, the bet included.",
            "{}. {}.".format(*self.about_the_deck),
        )
        return Help(rules, (("Win", run, f"{self.prize} × bet"),))


@dataclass(frozen=True)
class CallingRound(Round):
    game: HigherOrLower
    bet: int
    cards: Cards
    calls: tuple[str, ...] = ()

    @property
    def staked(self) -> int:
        return self.bet

    @property
    def cards_used(self) -> int:
        return len(self.calls) + 1

    @property
    def result(self) -> Result | None:
        if self.calls and self.calls[-1] != self._came:
            return Result.LOSE
        return Result.WIN if len(self.calls) == self.game.calls else None

    @property
    def won(self) -> int | None:
        if self.result is Result.WIN:
            return self.bet * self.game.prize
        return 0 if self.result else None

    def table(self) -> Table:
        hand = Hand(self._row(), result=self.result, won=self.won or 0)
        return Table(self.bet, self.bet, (hand,), message=self._message())

    def moves(self) -> tuple[Move, ...]:
        return () if self.result else (HIGHER, LOWER)

    def play(self, move: str) -> Turn:
        after = replace(self, calls=(*self.calls, move))
        turning = Table(self.bet, self.bet, (Hand(after._row()),), message=f"You call {move}")
        return Turn(after, (Beat(Cue.DEAL, turning),))

    def demo_move(self) -> str:
        seen = self.cards[: self.cards_used]
        left = [card for card in self.game.deck if self.game.repeats or card not in seen]
        above = sum((card.rank > seen[-1].rank) - (card.rank < seen[-1].rank) for card in left)
        return HIGHER.name if above >= 0 else LOWER.name

    @property
    def _came(self) -> str:
        """What the last call should have been."""
        before, last = self.cards[len(self.calls) - 1].rank, self.cards[len(self.calls)].rank
        return HIGHER.name if last > before else LOWER.name if last < before else "equal"

    def _message(self) -> str:
        if self.result is Result.WIN:
            return "Every call right"
        if self.result is Result.LOSE:
            return f"You called {self.calls[-1]}, but it is {self._came}"
        to_go = self.game.calls - len(self.calls)
        return f"Higher or lower?  •  {to_go} call{'s' * (to_go > 1)} to go"

    def _row(self) -> tuple[Dealt, ...]:
        return tuple(Dealt(self.cards[serial], serial) for serial in range(self.cards_used))


def _deck(value: object) -> int | None:
    if isinstance(value, str) and spelling(value) == STANDARD:
        return None
    try:
        return whole(SMALLEST_DECK, HIGHEST_NUMBER)(value)
    except InputError:
        numbers = f"the highest number, from {SMALLEST_DECK} to {HIGHEST_NUMBER}"
        raise wrong(value, f'"{STANDARD}" or {numbers}') from None
