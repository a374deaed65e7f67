"""Video poker: five cards, one draw, and a pay table."""

from dataclasses import dataclass, replace
from random import Random
from typing import ClassVar

from kiosk.cards.card import JOKER, STANDARD_DECK, Cards
from kiosk.cards.deck import shuffled, with_on_top
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.fields import Fields
from kiosk.games import holding
from kiosk.games.holding import DRAW, EMPTY, HOLD_MOVES, HOLD_PROMPT, PLACES, Places
from kiosk.games.interface import Help, Move, Turn
from kiosk.games.pay_table import BETS, PayTable, Row, read_pay_table
from kiosk.games.table import Beat, Cue, Dealt, Hand, Table
from kiosk.money import CREDIT, credits_phrase, credits_text

_WILD_RULES = {
    Wild.NONE: "No card is wild.",
    Wild.DEUCES: "All four 2s are wild: each counts as whichever card pays you most.",
    Wild.JOKER: "The joker is wild: it counts as whichever card pays you most.",
}


@dataclass(frozen=True)
class VideoPoker:
    name: str
    title: str
    pays: PayTable

    kind: ClassVar[str] = "video-poker"
    family: ClassVar[str] = "Video Poker"
    bets: ClassVar[tuple[int, ...]] = BETS
    max_bet_deals: ClassVar[bool] = True

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "VideoPoker":
        return cls(name, title, read_pay_table(fields))

    def definition(self) -> dict[str, object]:
        return self.pays.definition()

    @property
    def deck(self) -> Cards:
        return (*STANDARD_DECK, JOKER) if self.pays.wild is Wild.JOKER else STANDARD_DECK

    def cost(self, bet: int) -> int:
        return bet

    def arrange(self, stacked: Cards, chance: Random) -> Cards:
        return with_on_top(stacked, shuffled(self.deck, chance))

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = PokerRound(self, bet, cards)
        return Turn(dealt, dealt.beats_from(EMPTY))

    def help(self) -> Help:
        rules = [
            f"Bet {credits_text(BETS[0])} to {credits_phrase(BETS[-1])} and press Deal."
            f" Five cards come from a freshly shuffled deck of {len(self.deck)}.",
            "Press Hold under each card that you want to keep. Press it again to let the card go.",
            "Draw replaces the other cards from the same deck, once.",
            "You are paid for the best hand that your five cards make."
            " Pays include your bet, so a pay of 1 gives it back.",
            _WILD_RULES[self.pays.wild],
        ]
        pays = tuple((row.hand.caption, row.hand.meaning, _pay_text(row)) for row in self.pays.rows)
        return Help(tuple(rules), pays)


@dataclass(frozen=True)
class PokerRound:
    game: VideoPoker
    bet: int
    cards: Cards
    held: frozenset[int] = frozenset()
    drawn: bool = False

    @property
    def staked(self) -> int:
        return self.game.cost(self.bet)

    @property
    def won(self) -> int | None:
        if not self.drawn:
            return None
        winner = self._winner()
        return winner.pays(self.bet) if winner else 0

    @property
    def cards_used(self) -> int:
        return HAND_SIZE + self.drawn * (HAND_SIZE - len(self.held))

    def table(self) -> Table:
        winner = self._winner()
        made = winner.hand.value if winner else None
        if not self.drawn:
            return Table(self.bet, (Hand(self._places(), self.held, made),), message=HOLD_PROMPT)
        hand = Hand(self._places(), self.held, made, made or "lose")
        return Table(self.bet, (hand,), message=winner.hand.caption if winner else "")

    def moves(self) -> tuple[Move, ...]:
        return () if self.drawn else (*HOLD_MOVES, DRAW)

    def play(self, move: str) -> Turn:
        if move == DRAW.name:
            drawn = replace(self, drawn=True)
            return Turn(drawn, drawn.beats_from(holding.keeping(self._places(), self.held)))
        after = replace(self, held=holding.toggled(self.held, move))
        return Turn(after, (Beat(Cue.HOLD, after.table()),))

    def demo_move(self) -> str:
        wanted = holding.plain_holds(self.cards[:HAND_SIZE], self.game.pays.wild)
        return holding.next_move_towards(wanted, self.held)

    def beats_from(self, kept: Places) -> tuple[Beat, ...]:
        def beat(cue: Cue, places: Places) -> Beat:
            return Beat(cue, Table(self.bet, (Hand(places, self.held),)))

        steps = holding.filling(kept, self._places())
        return (beat(Cue.CLEAR, kept), *(beat(Cue.DEAL, places) for places in steps))

    def _serials(self) -> list[int]:
        spare = iter(range(HAND_SIZE, 2 * HAND_SIZE))
        return [next(spare) if self.drawn and p not in self.held else p for p in PLACES]

    def _places(self) -> Places:
        return tuple(Dealt(self.cards[serial], serial) for serial in self._serials())

    def _winner(self) -> Row | None:
        return self.game.pays.winner([self.cards[serial] for serial in self._serials()], self.bet)


def _pay_text(row: Row) -> str:
    """For each credit bet where that is the same at every bet, else the five totals."""
    if all(row.pays(bet) * CREDIT == row.totals[0] * bet for bet in BETS):
        return f"{credits_text(row.totals[0])} × bet"
    return " / ".join(map(credits_text, row.totals))
