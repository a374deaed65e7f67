"""Video poker: five cards, one draw and a pay table, on one hand or several at once."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from kiosk.cards.card import Card, Cards
from kiosk.cards.deck import shuffled, with_on_top
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine import holding
from kiosk.engine.game import (
    BETS,
    Definition,
    EditablePay,
    FollowUp,
    Game,
    Help,
    Move,
    Order,
    Round,
    Turn,
    Wager,
)
from kiosk.engine.holding import DRAW, EMPTY, HOLD_MOVES, HOLD_PROMPT, Places
from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.errors import InputError
from kiosk.fields import Fields, whole, wrong
from kiosk.games.video_poker import double_up
from kiosk.games.video_poker.pay_table import PayRow, PayTable, read_pay_table
from kiosk.games.video_poker.presets import PRESETS
from kiosk.money import CREDIT, credits_range, credits_text, times_bet
from kiosk.text import joined, ngettext, tr

HAND_COUNTS = (1, 3, 5, 10)


@dataclass(frozen=True)
class VideoPoker(Game):
    pays: PayTable
    hands: int = 1
    doubles: int = 0  # how many times in a row a win may be doubled

    kind = "video-poker"
    family = tr("Video Poker")
    max_bet_deals = True
    follow_up_kinds = (double_up.DoubleUp,)
    lobby_order = 10
    odds_class = "kiosk.games.video_poker.odds:VideoPokerOdds"
    scene_class = "kiosk.games.video_poker.scene:VideoPokerScene"
    has_best_play = True

    @classmethod
    def presets(cls) -> dict[str, Definition]:
        return PRESETS

    @classmethod
    def cabinet_defaults(cls, cabinet: Fields) -> Definition:
        return {double_up.KEY: double_up.read_cap(cabinet)}

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "VideoPoker":
        hands, doubles = fields.get("hands", _hand_count, 1), double_up.read_cap(fields)
        return cls(name, title, read_pay_table(fields), hands, doubles)

    def definition(self) -> dict[str, object]:
        return self.pays.definition() | {"hands": self.hands, double_up.KEY: self.doubles}

    @property
    def deck(self) -> Cards:
        return self.pays.wild.deck

    @property
    def supply(self) -> Cards:
        most = max(self.hand_counts())
        return self.deck if most == 1 else self.deck * 2 * most

    def hand_counts(self) -> tuple[int, ...]:
        return (self.hands,)

    def cost(self, bet: int) -> int:
        return bet * self.hands

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        """The cards. For several hands: the deal, stacked draws, then five from each one's deck."""
        hands = self.hands
        if hands == 1:
            return Order(with_on_top(stacked, shuffled(self.deck, chance)))
        first, draws = stacked[:HAND_SIZE], stacked[HAND_SIZE:]
        deck = with_on_top(first, shuffled(self.deck, chance))
        if len(draws) > HAND_SIZE * hands:
            raise InputError(f"{hands} hands draw at most {HAND_SIZE * hands} cards")
        for card, times in Counter(draws).items():
            with_on_top((*first, card), deck)  # only for its refusal
            if times > hands:
                raise InputError(f"{card} is stacked {times} times, for {hands} hands")
        own = (chance.sample(deck[HAND_SIZE:], HAND_SIZE) for _ in range(hands))
        return Order((*deck[:HAND_SIZE], *draws, *(card for five in own for card in five)))

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = PokerRound(self, self.usual_wager(bet), cards)
        return Turn(dealt, tuple(dealt.beats_from(EMPTY)))

    def help(self) -> Help:
        bets = credits_range(BETS)
        if self.hands == 1:
            bet = tr("Bet {bets} and press Deal.", bets=bets)
            draw = tr("Press Draw, and your hand is filled from the same deck.")
        else:
            bet = ngettext(
                "Bet {bets} on {n} hand and press Deal.",
                "Bet {bets} on each of {n} hands and press Deal.",
                self.hands,
                bets=bets,
            )
            draw = tr(
                "Press Draw, and every hand is filled from its own copy of the rest of the deck."
            )
        deck = tr("Five cards come from a freshly shuffled deck of {cards}.", cards=len(self.deck))
        rules = (
            joined(" ", (bet, deck)),
            tr(
                "Press Hold under each card that you want to keep."
                " Press it again to let the card go."
            ),
            draw,
            tr(
                "You are paid for the best hand that five cards make."
                " Pays include your bet, so a pay of 1 gives it back."
            ),
            *self.pays.wild_rules(),
            *double_up.rules(self.doubles),
        )
        pays = tuple((row.hand.caption, row.hand.meaning, _pay_text(row)) for row in self.pays.rows)
        return Help(rules, pays)

    def is_wild_card(self, card: Card) -> bool:
        return self.pays.wild.matches(card)

    def editable_pays(self) -> tuple[EditablePay, ...]:
        return tuple(EditablePay(r.hand.key, r.hand.caption, r.totals) for r in self.pays.rows)

    def with_pays(self, totals: Mapping[str, tuple[int, ...]]) -> "VideoPoker":
        return replace(self, pays=self.pays.with_totals(totals))


@dataclass(frozen=True)
class PokerRound(Round):
    game: VideoPoker
    wager: Wager
    cards: Cards
    held: frozenset[int] = frozenset()
    drawn: bool = False

    @property
    def staked(self) -> int:
        return self.game.wager_cost(self.wager)

    @property
    def won(self) -> int | None:
        return sum(hand.won for hand in self._hands) if self.drawn else None

    @property
    def cards_used(self) -> int:
        if self.wager.hands > 1:
            return len(self.cards)
        return HAND_SIZE + self.drawn * (HAND_SIZE - len(self.held))

    def table(self) -> Table:
        return Table(self.wager.bet, self.staked, self._hands, message=self._message())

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

    def follow_up(self) -> FollowUp | None:
        return double_up.offer(self.won, self.game.doubles)

    def beats_from(self, kept: Places) -> Iterator[Beat]:
        """The first hand a card at a time, and after a draw each of the others whole."""
        waiting = (Hand(kept, self.held),) * self.wager.hands

        def beat(cue: Cue, *done: Hand) -> Beat:
            return Beat(cue, Table(self.wager.bet, self.staked, done + waiting[len(done) :]))

        yield beat(Cue.CLEAR)
        for places in holding.filling(kept, self._hands[0].cards):
            yield beat(Cue.DEAL, Hand(places, self.held))
        if self.drawn:
            for count in range(2, self.wager.hands + 1):
                yield beat(Cue.DEAL_ALL, *self._hands[:count])

    @cached_property
    def _hands(self) -> tuple[Hand, ...]:
        if self.drawn:
            return tuple(self._hand(self._draws(number)) for number in range(self.wager.hands))
        return (self._hand(iter(())),) * self.wager.hands

    def _hand(self, draws: Iterator[int]) -> Hand:
        serials = holding.after_draw(self.held, draws) if self.drawn else holding.PLACES
        cards = [self.cards[serial] for serial in serials]
        hand = Hand(tuple(map(Dealt, cards, serials)), self.held)
        if row := self.game.pays.winner(cards, self.wager.bet):
            hand = replace(hand, made=row.hand.key, caption=row.hand.caption)
        if not self.drawn:
            return hand
        return replace(
            hand, result=hand.made or Result.LOSE, won=row.pays(self.wager.bet) if row else 0
        )

    def _draws(self, number: int) -> Iterator[int]:
        """Where in the order each card that this hand draws lies."""
        if self.wager.hands == 1:
            return iter(range(HAND_SIZE, 2 * HAND_SIZE))
        wanted = HAND_SIZE - len(self.held)
        own_decks = len(self.cards) - HAND_SIZE * self.wager.hands
        stacked = range(HAND_SIZE, own_decks)[number * wanted :][:wanted]
        own = range(own_decks, len(self.cards))[number * HAND_SIZE :][:HAND_SIZE]
        # A stacked card may also be among the hand's own five, and must not come twice.
        return iter({self.cards[serial]: serial for serial in (*stacked, *own)}.values())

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


def _hand_count(value: object) -> int:
    try:
        if (count := whole(1, max(HAND_COUNTS))(value)) in HAND_COUNTS:
            return count
    except InputError:
        pass
    raise wrong(value, "1, 3, 5 or 10")


def _pay_text(row: PayRow) -> str:
    """A row's pay for each credit bet, or its five totals if that differs between bets."""
    if all(row.pays(bet) * CREDIT == row.totals[0] * bet for bet in BETS):
        return times_bet(credits_text(row.totals[0]))
    return joined(" / ", map(credits_text, row.totals))
