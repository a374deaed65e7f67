"""A round of video poker: one deal, one set of holds, and a draw for each hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from kiosk.cards.card import Cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine import holding
from kiosk.engine.game import DealtPrize, FollowUp, Move, Round, Turn, Wager
from kiosk.engine.holding import DRAW, HOLD_MOVES, HOLD_PROMPT, Places
from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.games.video_poker import double_up
from kiosk.games.video_poker.progressive import WINNING_BET, shares
from kiosk.money import credits_text
from kiosk.text import ngettext, tr

if TYPE_CHECKING:
    from kiosk.games.video_poker.rules import VideoPoker

MOST_DRAWN_SINGLY, BATCHES = 10, 5  # more hands than this are drawn in so many beats


@dataclass(frozen=True)
class PokerRound(Round):
    game: "VideoPoker"
    wager: Wager
    cards: Cards
    held: frozenset[int] = frozenset()
    drawn: bool = False
    pool: int = 0

    @property
    def staked(self) -> int:
        return self.game.wager_cost(self.wager)

    @cached_property
    def won(self) -> int | None:
        return sum(hand.won for hand in self._hands) if self.drawn else None

    @property
    def pool_won(self) -> int:
        return self.pool if self._pool_winners else 0

    @property
    def cards_used(self) -> int:
        if self.wager.hands > 1:
            return len(self.cards)
        return HAND_SIZE + self.drawn * (HAND_SIZE - len(self.held))

    def table(self) -> Table:
        table = Table(
            self.wager.bet, self.staked, self._hands, None, self._message(), pool=self.pool
        )
        if not self.pool_won:
            return table
        hand, amount = self._hands[self._pool_winners[0]].caption, credits_text(self.won or 0)
        words = tr("{hand} takes the jackpot: win {amount}", hand=hand, amount=amount)
        return replace(table, win_message=words, pool_won=self.pool_won)

    def moves(self) -> tuple[Move, ...]:
        return () if self.drawn else (*HOLD_MOVES, DRAW)

    def play(self, move: str) -> Turn:
        if move == DRAW.name:
            drawn, kept = replace(self, drawn=True), self._hands[0].cards
            return Turn(drawn, tuple(drawn.beats_from(holding.keeping(kept, self.held))))
        after = replace(self, held=holding.toggled(self.held, move))
        return Turn(after, (Beat(Cue.HOLD, after.table()),))

    def demo_move(self) -> str:
        wanted = holding.plain_holds(self.cards[:HAND_SIZE], self.game.pays.wild)
        return holding.next_move_towards(wanted, self.held)

    def dealt_prize(self) -> DealtPrize | None:
        pays, bet, cards = self.game.pays, self.wager.bet, self.cards[:HAND_SIZE]
        if self.drawn or not (row := pays.winner(cards, bet)):
            return None
        top = row.pays(bet) == pays.paying_rows[bet][0].pays(bet)
        places = row.hand.places_in(cards, pays.wild)
        return DealtPrize(row.hand.caption, row.pays(bet), places, top)

    def follow_up(self) -> FollowUp | None:
        return double_up.offer(self.won, self.game.doubles)

    def beats_from(self, kept: Places) -> Iterator[Beat]:
        """The first hand a card at a time, and after a draw the others whole."""
        hands, staked = self.wager.hands, self.staked
        waiting = (Hand(kept, self.held),) * hands

        def beat(cue: Cue, *done: Hand) -> Beat:
            return Beat(cue, Table(self.wager.bet, staked, done + waiting[len(done) :]))

        yield beat(Cue.CLEAR)
        for places in holding.filling(kept, self._hands[0].cards):
            yield beat(Cue.DEAL, Hand(places, self.held))
        if self.drawn:
            batch = 1 if hands <= MOST_DRAWN_SINGLY else hands // BATCHES
            for count in range(max(2, batch), hands + 1, batch):
                yield beat(Cue.DEAL_ALL, *self._hands[:count])

    @cached_property
    def _hands(self) -> tuple[Hand, ...]:
        """Each with its pay, and its share of the pool."""
        hands = list(self._hands_by_the_table)
        if winners := self._pool_winners:
            for number, share in zip(winners, shares(self.pool, len(winners)), strict=True):
                hands[number] = replace(hands[number], won=hands[number].won + share, won_pool=True)
        return tuple(hands)

    @cached_property
    def _pool_winners(self) -> list[int]:
        jackpot = self.game.progressive
        if not jackpot or self.wager.bet != WINNING_BET:
            return []
        return [n for n, hand in enumerate(self._hands_by_the_table) if hand.result == jackpot.hand]

    @cached_property
    def _hands_by_the_table(self) -> list[Hand]:
        dealt = tuple(map(Dealt, self.cards[:HAND_SIZE], holding.PLACES))
        if not self.drawn:
            return [self._hand(dealt)] * self.wager.hands
        hands, places = [], [place for place in holding.PLACES if place not in self.held]
        for draws in self._draws():
            cards = list(dealt)
            for number, place in enumerate(places):
                cards[place] = Dealt(self.cards[draws[number]], draws[number])
            hands.append(self._hand(tuple(cards)))
        return hands

    def _hand(self, dealt: tuple[Dealt, ...]) -> Hand:
        bet, cards = self.wager.bet, [self.cards[each.serial] for each in dealt]
        if not (row := self.game.pays.winner(cards, bet)):
            return Hand(dealt, self.held, result=Result.LOSE if self.drawn else None)
        made, caption = row.hand.key, row.hand.caption
        if not self.drawn:
            return Hand(dealt, self.held, made, caption=caption)
        return Hand(dealt, self.held, made, made, caption, won=row.pays(bet))

    def _draws(self) -> Iterator[Sequence[int]]:
        """For each hand, where in the order the cards that it may draw lie."""
        if self.wager.hands == 1:
            yield range(HAND_SIZE, 2 * HAND_SIZE)
            return
        wanted = HAND_SIZE - len(self.held)
        own_decks = len(self.cards) - HAND_SIZE * self.wager.hands
        for number, first in enumerate(range(own_decks, len(self.cards), HAND_SIZE)):
            stacked = range(HAND_SIZE, own_decks)[number * wanted :][:wanted]
            own = range(first, first + HAND_SIZE)
            yield list(self._in_one_deck((*stacked, *own))) if stacked else own

    def _in_one_deck(self, serials: Sequence[int]) -> Iterator[int]:
        """A stacked card may also be among the hand's own five, and must not come too often."""
        left = Counter(self.game.deck) - Counter(self.cards[:HAND_SIZE])
        for serial in serials:
            left[self.cards[serial]] -= 1
            if left[self.cards[serial]] >= 0:
                yield serial

    def _message(self) -> str:
        if not self.drawn:
            return HOLD_PROMPT
        best = max(self._hands, key=lambda hand: hand.won)
        winners = [hand for hand in self._hands if hand.won]
        if len(winners) < 2:
            return best.caption
        alike = all(hand.made == best.made for hand in winners)
        if alike:
            return tr("{hand} × {count}", hand=best.caption, count=len(winners))
        more = len(winners) - 1
        return ngettext("{hand} + {n} more", "{hand} + {n} more", more, hand=best.caption)
