"""Video poker: five cards, one draw and a pay table, on one hand or several at once."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from kiosk.cards.card import Cards
from kiosk.cards.deck import shuffled, with_on_top
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.errors import InputError
from kiosk.fields import Fields, whole, wrong
from kiosk.games import double_up, holding
from kiosk.games.holding import DRAW, EMPTY, HOLD_MOVES, HOLD_PROMPT, Places
from kiosk.games.interface import BETS, Encore, Game, Help, Move, Order, Round, Turn
from kiosk.games.pay_table import PayTable, Row, read_pay_table
from kiosk.games.table import Beat, Cue, Dealt, Hand, Result, Table
from kiosk.money import CREDIT, credits_range, credits_text

HAND_COUNTS = (1, 3, 5, 10)
_WILD_RULES = {
    Wild.NONE: (),
    Wild.DEUCES: ("All four 2s are wild: each counts as whichever card pays you most.",),
    Wild.JOKER: ("The joker is wild: it counts as whichever card pays you most.",),
}


@dataclass(frozen=True)
class VideoPoker(Game):
    pays: PayTable
    hands: int = 1
    doubles: int = 0  # how many times in a row a win may be doubled

    kind = "video-poker"
    family = "Video Poker"
    has_best_play = True
    max_bet_deals = True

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
        return self.deck if self.hands == 1 else self.deck * 2 * self.hands

    def cost(self, bet: int) -> int:
        return bet * self.hands

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        """For several hands: the deal, any stacked draws, then five from each hand's own deck."""
        if self.hands == 1:
            return super().arrange(stacked, chance, shoe)
        first, draws = stacked[:HAND_SIZE], stacked[HAND_SIZE:]
        deck = with_on_top(first, shuffled(self.deck, chance))
        if len(draws) > HAND_SIZE * self.hands:
            raise InputError(f"{self.hands} hands draw at most {HAND_SIZE * self.hands} cards")
        for card, times in Counter(draws).items():
            with_on_top((*first, card), deck)  # only for its refusal
            if times > self.hands:
                raise InputError(f"{card} is stacked {times} times, for {self.hands} hands")
        own = (chance.sample(deck[HAND_SIZE:], HAND_SIZE) for _ in range(self.hands))
        return Order((*deck[:HAND_SIZE], *draws, *(card for five in own for card in five)))

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = PokerRound(self, bet, cards)
        return Turn(dealt, tuple(dealt.beats_from(EMPTY)))

    def help(self) -> Help:
        each = f" on each of {self.hands} hands" * (self.hands > 1)
        source = "the same deck" if self.hands == 1 else "its own copy of the rest of the deck"
        rules = (
            f"Bet {credits_range(BETS)}{each} and press Deal."
            f" Five cards come from a freshly shuffled deck of {len(self.deck)}.",
            "Press Hold under each card that you want to keep. Press it again to let the card go.",
            f"Press Draw, and {'every' if each else 'your'} hand is filled from {source}.",
            "You are paid for the best hand that five cards make."
            " Pays include your bet, so a pay of 1 gives it back.",
            *_WILD_RULES[self.pays.wild],
            *double_up.rules(self.doubles),
        )
        pays = tuple((row.hand.caption, row.hand.meaning, _pay_text(row)) for row in self.pays.rows)
        return Help(rules, pays)


@dataclass(frozen=True)
class PokerRound(Round):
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
        return sum(hand.won for hand in self._hands) if self.drawn else None

    @property
    def cards_used(self) -> int:
        if self.game.hands > 1:
            return len(self.cards)
        return HAND_SIZE + self.drawn * (HAND_SIZE - len(self.held))

    def table(self) -> Table:
        return Table(self.bet, self.staked, self._hands, message=self._message())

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

    def encore(self) -> Encore | None:
        return double_up.offer(self.won, self.game.doubles)

    def beats_from(self, kept: Places) -> Iterator[Beat]:
        """The first hand a card at a time, and after a draw each of the others whole."""
        waiting = (Hand(kept, self.held),) * self.game.hands

        def beat(cue: Cue, *done: Hand) -> Beat:
            return Beat(cue, Table(self.bet, self.staked, done + waiting[len(done) :]))

        yield beat(Cue.CLEAR)
        for places in holding.filling(kept, self._hands[0].cards):
            yield beat(Cue.DEAL, Hand(places, self.held))
        if self.drawn:
            for count in range(2, self.game.hands + 1):
                yield beat(Cue.DEAL_ALL, *self._hands[:count])

    @cached_property
    def _hands(self) -> tuple[Hand, ...]:
        if self.drawn:
            return tuple(self._hand(self._draws(number)) for number in range(self.game.hands))
        return (self._hand(iter(())),) * self.game.hands

    def _hand(self, draws: Iterator[int]) -> Hand:
        serials = holding.after_draw(self.held, draws) if self.drawn else holding.PLACES
        cards = [self.cards[serial] for serial in serials]
        hand = Hand(tuple(map(Dealt, cards, serials)), self.held)
        if row := self.game.pays.winner(cards, self.bet):
            hand = replace(hand, made=row.hand.value, caption=row.hand.caption)
        if not self.drawn:
            return hand
        return replace(hand, result=hand.made or Result.LOSE, won=row.pays(self.bet) if row else 0)

    def _draws(self, number: int) -> Iterator[int]:
        """Where in the order each card that this hand draws lies."""
        if self.game.hands == 1:
            return iter(range(HAND_SIZE, 2 * HAND_SIZE))
        wanted = HAND_SIZE - len(self.held)
        own_decks = len(self.cards) - HAND_SIZE * self.game.hands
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
        return best.caption + (f" × {len(winners)}" if alike else f" + {len(winners) - 1} more")


def _hand_count(value: object) -> int:
    try:
        if (count := whole(1, max(HAND_COUNTS))(value)) in HAND_COUNTS:
            return count
    except InputError:
        pass
    raise wrong(value, "1, 3, 5 or 10")


def _pay_text(row: Row) -> str:
    """For each credit bet where that is the same at every bet, else the five totals."""
    if all(row.pays(bet) * CREDIT == row.totals[0] * bet for bet in BETS):
        return f"{credits_text(row.totals[0])} × bet"
    return " / ".join(map(credits_text, row.totals))
