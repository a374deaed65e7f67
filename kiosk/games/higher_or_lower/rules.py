"""Higher or lower: call each next card, and a run of right calls wins the prize."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from math import ceil
from random import Random

from kiosk.buttons import Button
from kiosk.cards.card import HIGHEST_NUMBER, RANKS, STANDARD_DECK, Card, Cards
from kiosk.cards.deck import with_on_top
from kiosk.engine.game import Definition, Game, Help, Move, Order, Round, Turn
from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.errors import InputError, spelling
from kiosk.fields import Fields, flag, text, whole, wrong
from kiosk.games.higher_or_lower.call_chances import win_chance
from kiosk.money import credits_range, times_bet
from kiosk.text import BULLET, joined, ngettext, tr

STANDARD = "standard"
SMALLEST_DECK, USUAL_DECK = 3, 20
USUAL_CALLS, MOST_CALLS = 5, 9
MOST_CALLS_WITH_SUITS = 7  # past this, working out the prize would hold up the first deal
MOST_PRIZE = 10**9
FEWEST_RUNGS, MOST_RUNGS = 2, 5
HIGHER, LOWER = Move("higher", tr("Higher"), Button.HIT), Move("lower", tr("Lower"), Button.STAY)
PRESETS: dict[str, Definition] = {
    "higher-or-lower": {"title": tr("Higher or Lower")},
    "higher-or-lower-repeats": {"title": tr("Higher or Lower Repeats"), "repeats": True},
    "higher-or-lower-52": {"title": tr("Higher or Lower 52"), "deck": "standard"},
    "higher-or-lower-ladder": {"title": tr("Higher or Lower Ladder"), "ladder": True},
}
_WRONG_CALLS = {
    ("higher", "lower"): tr("You called higher, but it is lower"),
    ("higher", "equal"): tr("You called higher, but it is equal"),
    ("lower", "higher"): tr("You called lower, but it is higher"),
    ("lower", "equal"): tr("You called lower, but it is equal"),
}


@dataclass(frozen=True)
class HigherOrLower(Game):
    numbers: int | None = USUAL_DECK  # None is the standard deck
    repeats: bool = False
    calls: int = USUAL_CALLS
    set_prize: int | None = None
    pictures: str = field(default="", compare=False)  # a folder; no part of the rules

    kind = "higher-or-lower"
    family = tr("Higher or Lower")
    lobby_order = 30
    odds_class = "kiosk.games.higher_or_lower.odds:HigherOrLowerOdds"
    scene_class = "kiosk.games.higher_or_lower.scene:HigherOrLowerScene"
    has_best_play = True

    @classmethod
    def presets(cls) -> dict[str, Definition]:
        return PRESETS

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "HigherOrLower":
        from kiosk.games.higher_or_lower.ladder import Ladder  # it builds on this module

        ladder = fields.get("ladder", flag, False)
        game = (Ladder if ladder else cls)(
            name,
            title,
            fields.get("deck", _deck, USUAL_DECK),
            fields.get("repeats", flag, False),
            fields.get("calls", whole(1, MOST_CALLS), USUAL_CALLS),
            fields.get("prize", whole(1, MOST_PRIZE), None),
            fields.get("pictures", text(500), ""),
        )
        most = MOST_CALLS_WITH_SUITS if game.numbers is None else game.numbers - 1
        if ladder and not FEWEST_RUNGS <= game.calls <= MOST_RUNGS:
            rungs = f"{FEWEST_RUNGS} to {MOST_RUNGS}"
            fields.fault("calls", f"must be from {rungs} on a ladder, not {game.calls}")
        elif game.calls > most and not game.repeats:
            fields.fault("calls", f"is more than this deck allows; make it {most} or fewer")
        if ladder and game.set_prize:
            fields.fault("prize", "is worked out for each call on a ladder; remove prize or ladder")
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
        """The pay for each credit bet. Unless set, the most that keeps the return under 100%."""
        return self.set_prize or ceil(1 / self.win_chance) - 1

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        if not self.repeats:
            return super().arrange(stacked, chance, shoe)
        for card in stacked:
            with_on_top((card,), self.deck)  # only for its refusal
        fresh = (chance.choice(self.deck) for _ in range(self.calls + 1))
        return Order((*stacked, *fresh)[: self.calls + 1])

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = self.first_card(bet, cards)
        empty = Table(bet, bet, (Hand(()),))
        return Turn(dealt, (Beat(Cue.CLEAR, empty), Beat(Cue.DEAL, dealt.table())))

    def first_card(self, bet: int, cards: Cards) -> "CallingRound":
        """The round before any call."""
        return CallingRound(self, bet, cards)

    @property
    def about_the_deck(self) -> tuple[str, str]:
        last = self.numbers
        cards = tr("Cards 1 to {last}", last=last) if last else tr("52 cards, aces high")
        return cards, tr("Cards can repeat") if self.repeats else tr("No card comes twice")

    def help(self) -> Help:
        cards, repeats = self.about_the_deck
        rules = (
            tr("Bet {bets} and press Deal. One card is turned up.", bets=credits_range(self.bets)),
            tr("Call the next card Higher (or press Hit) or Lower (or press Stay)."),
            tr("A wrong call loses, and so does a card of equal rank."),
            ngettext(
                "One right call pays {prize} times your bet, the bet included.",
                "{n} right calls in a row pays {prize} times your bet, the bet included.",
                self.calls,
                prize=self.prize,
            ),
            tr("{cards}. {repeats}.", cards=cards, repeats=repeats),
        )
        run = ngettext("One right call", "{n} right calls in a row", self.calls)
        return Help(rules, ((tr("Win"), run, times_bet(self.prize)),))

    def card_pictures(self) -> tuple[str, int] | None:
        return (self.pictures, self.numbers) if self.pictures and self.numbers else None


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
    def prize(self) -> int:
        """What a win pays."""
        return self.bet * self.game.prize

    @property
    def won(self) -> int | None:
        if self.result is Result.WIN:
            return self.prize
        return 0 if self.result else None

    def table(self) -> Table:
        hand = Hand(self._row(), result=self.result, won=self.won or 0)
        return Table(self.bet, self.bet, (hand,), message=self._message())

    def moves(self) -> tuple[Move, ...]:
        return () if self.result else (HIGHER, LOWER)

    def play(self, move: str) -> Turn:
        after = replace(self, calls=(*self.calls, move))
        call = tr("You call higher") if move == HIGHER.name else tr("You call lower")
        turning = Table(self.bet, self.bet, (Hand(after._row()),), message=call)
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
            return tr("Every call right")
        if self.result is Result.LOSE:
            return _WRONG_CALLS[self.calls[-1], self._came]
        to_go = self.game.calls - len(self.calls)
        calls = ngettext("{n} call to go", "{n} calls to go", to_go)
        return joined(BULLET, (tr("Higher or lower?"), calls))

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
