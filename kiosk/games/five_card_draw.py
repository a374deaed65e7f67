"""Five-card draw, heads-up against the computer."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE, Category, Wild, rank_hand
from kiosk.games import holding
from kiosk.games.draw_opponent import computer_holds
from kiosk.games.holding import DRAW, EMPTY, HOLD_MOVES, HOLD_PROMPT, PLACES, Places
from kiosk.games.interface import Game, Help, Move, Round, Turn
from kiosk.games.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.money import credits_range

DEALT = 2 * HAND_SIZE


@dataclass(frozen=True)
class FiveCardDraw(Game):
    kind = "five-card-draw"
    family = "Five-Card Draw"
    has_best_play = True

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = DrawRound(bet, cards)
        return Turn(dealt, tuple(dealt.dealing()))

    def help(self) -> Help:
        ranking = ", ".join(c.caption.lower() for c in reversed(Category) if c < max(Category))
        rules = (
            f"Ante {credits_range(self.bets)} and press Deal."
            " You and the computer get five cards each, from one deck.",
            "Hold the cards that you want to keep, and press Draw to replace the others.",
            "The computer draws next. It sees only its own cards.",
            f"The better hand wins. Best first: {ranking}.",
            "Between hands of one kind, the higher cards win. Suits are equal.",
        )
        pays = (
            ("Win", "Your hand beats the computer's", "2 × bet"),
            ("Tie", "The hands are equal, to the last card", "1 × bet"),
        )
        return Help(rules, pays)


@dataclass(frozen=True)
class DrawRound(Round):
    bet: int
    cards: Cards
    held: frozenset[int] = frozenset()
    drawn: bool = False

    @property
    def staked(self) -> int:
        return self.bet

    @property
    def won(self) -> int | None:
        return self._result.at_evens(self.bet) if self.drawn else None

    @property
    def cards_used(self) -> int:
        return max(*self._mine, *self._theirs) + 1

    def table(self) -> Table:
        mine = self._face_up(self._mine)
        if not self.drawn:
            return self._table(
                mine, Hand(_face_down(self._theirs)), f"{mine.caption}  •  {HOLD_PROMPT}"
            )
        theirs = replace(self._face_up(self._theirs), held=frozenset())
        message = "a tie" if self._result is Result.PUSH else f"you {self._result}"
        kicker = mine.caption == theirs.caption and self._result is not Result.PUSH
        message = f"{mine.caption}: {message}" + " on the kicker" * kicker
        theirs = replace(theirs, caption=f"{_took(self._their_holds)}  •  {theirs.caption}")
        mine = replace(mine, result=self._result, won=self.won or 0)
        return self._table(mine, theirs, message)

    def moves(self) -> tuple[Move, ...]:
        return () if self.drawn else (*HOLD_MOVES, DRAW)

    def play(self, move: str) -> Turn:
        if move == DRAW.name:
            after = replace(self, drawn=True)
            return Turn(after, tuple(after.drawing()))
        after = replace(self, held=holding.toggled(self.held, move))
        return Turn(after, (Beat(Cue.HOLD, after.table()),))

    def demo_move(self) -> str:
        wanted = holding.plain_holds(self.cards[:HAND_SIZE], Wild.NONE)
        return holding.next_move_towards(wanted, self.held)

    def dealing(self) -> Iterator[Beat]:
        mine = self._face_up(self._mine).cards
        yield Beat(Cue.CLEAR, self._table(Hand(EMPTY), Hand(EMPTY)))
        for places in holding.filling(EMPTY, mine):
            yield Beat(Cue.DEAL, self._table(Hand(places), Hand(EMPTY)))
        yield Beat(Cue.DEAL_ALL, self._table(Hand(mine), Hand(_face_down(self._theirs))))

    def drawing(self) -> Iterator[Beat]:
        mine, hidden = self._face_up(self._mine), Hand(_face_down(range(HAND_SIZE, DEALT)))
        kept = holding.keeping(mine.cards, self.held)
        yield Beat(Cue.CLEAR, self._table(Hand(kept, self.held), hidden))
        for places in holding.filling(kept, mine.cards):
            yield Beat(Cue.DEAL, self._table(Hand(places, self.held), hidden))
        theirs = _face_down(self._theirs)
        kept = holding.keeping(theirs, self._their_holds)
        message = f"The computer {_took(self._their_holds).lower()}"
        yield Beat(Cue.SLIDE, self._table(mine, Hand(kept), message))
        for places in holding.filling(kept, theirs):
            yield Beat(Cue.DEAL, self._table(mine, Hand(places), message))
        yield Beat(Cue.SLIDE, self._table(mine, Hand(theirs), message))
        yield Beat(Cue.REVEAL, self._table(mine, Hand(self._face_up(self._theirs).cards), message))

    @property
    def _mine(self) -> list[int]:
        draws = iter(range(DEALT, 2 * DEALT))
        return holding.after_draw(self.held, draws) if self.drawn else list(PLACES)

    @cached_property
    def _their_holds(self) -> frozenset[int]:
        return computer_holds(self.cards[HAND_SIZE:DEALT])

    @property
    def _theirs(self) -> list[int]:
        draws = iter(range(DEALT + HAND_SIZE - len(self.held), 2 * DEALT))
        kept = self._their_holds if self.drawn else PLACES
        return [HAND_SIZE + place if place in kept else next(draws) for place in PLACES]

    @cached_property
    def _result(self) -> Result:
        mine, theirs = (rank_hand([self.cards[s] for s in h]) for h in (self._mine, self._theirs))
        return Result.of_contest(mine > theirs, mine == theirs)

    def _face_up(self, serials: list[int]) -> Hand:
        cards = [self.cards[serial] for serial in serials]
        return Hand(tuple(map(Dealt, cards, serials)), self.held, caption=rank_hand(cards).caption)

    def _table(self, mine: Hand, theirs: Hand, message: str = "") -> Table:
        return Table(self.bet, self.bet, (mine,), theirs, message)


def _took(kept: frozenset[int]) -> str:
    count = HAND_SIZE - len(kept)
    return f"Took {count} card{'s' * (count > 1)}" if count else "Stood pat"


def _face_down(serials: range | list[int]) -> Places:
    return tuple(Dealt(None, serial) for serial in serials)
