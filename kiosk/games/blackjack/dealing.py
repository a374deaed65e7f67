"""The course of a round, one card at a time, up to the player's next decision."""

import dataclasses
from typing import Any, Self

from msgspec.structs import replace

from kiosk.cards.card import ACE, TEN, Card, Cards
from kiosk.engine.game import Turn, Wager
from kiosk.engine.table import Beat, Cue, SideBet
from kiosk.games.blackjack import wording
from kiosk.games.blackjack.position import (
    DOUBLE,
    HIT,
    INSURANCE_LOST,
    INSURE,
    SPLIT,
    STAY,
    SURRENDER,
    Phase,
    PlayerHand,
    Position,
)
from kiosk.games.blackjack.table_rules import Rules
from kiosk.games.blackjack.totals import value
from kiosk.money import credits_text
from kiosk.text import tr


def deal(rules: Rules, wager: Wager, cards: Cards) -> Turn:
    runner = MoveRunner(BlackjackRound.before_the_deal(rules, wager, cards))
    runner.deal()
    return Turn(runner.round, tuple(runner.beats))


class BlackjackRound(Position):
    @classmethod
    def before_the_deal(cls, rules: Rules, wager: Wager, cards: Cards) -> Self:
        side_bets = tuple(SideBet(name, stake) for name, stake in wager.side_bets)
        return cls(rules, wager.bet, cards, (PlayerHand((), wager.bet),), side_bets=side_bets)

    def play(self, move: str) -> Turn:
        runner = MoveRunner(self)
        runner.play(move)
        return Turn(runner.round, tuple(runner.beats))


class MoveRunner:
    """Works through one move, noting a beat for each thing that the player should see."""

    def __init__(self, start: BlackjackRound) -> None:
        self.round = start
        self.beats: list[Beat] = []

    def deal(self) -> None:
        rules = self.round.rules
        self._beat(Cue.CLEAR)
        for number in range(rules.first_cards):
            if number or rules.hole_card:
                self._card_to_dealer(Cue.SLIDE)
            self._card_to_player()
        up = self.round.cards[self.round.dealer[-1]]
        self._settle_side_bets(up)
        if rules.insures and up.rank == ACE and not self.round.total(self._seat.serials).bust:
            self._change(phase=Phase.INSURANCE)
        elif value(up) not in (1, TEN) or self._survives_the_peek():
            self._go_on()

    def play(self, move: str) -> None:
        if move == INSURE:
            self._change(insurance=self.round.bet // 2)
            self._beat(Cue.STAKE, tr("Insured"))
        if self.round.phase is Phase.INSURANCE and not self._survives_the_peek():
            return
        seat = self._seat
        if move == HIT:
            self._card_to_player()
            if self.round.is_charlie(self._seat):
                self._beat(Cue.PAUSE, wording.charlie(self.round.rules))
        elif move == DOUBLE:
            self._reseat(replace(seat, stake=2 * seat.stake))
            self._beat(Cue.STAKE)
            self._card_to_player()
        elif move == SPLIT:
            self._reseat(*(PlayerHand((serial,), seat.stake) for serial in seat.serials))
            self._beat(Cue.STAKE)
        if move in (STAY, DOUBLE, SURRENDER):
            self._reseat(replace(self._seat, finished=True, surrendered=move == SURRENDER))
        self._go_on()

    def _settle_side_bets(self, up: Card) -> None:
        first_cards = (*(self.round.cards[serial] for serial in self._seat.serials), up)
        for number, placed in enumerate(self.round.side_bets):
            side = self.round.rules.side_bet(placed.name).settled(placed.stake, first_cards)
            sides = self.round.side_bets
            self._change(side_bets=(*sides[:number], side, *sides[number + 1 :]))
            if side.won:
                words = tr("{hand} wins {amount}", hand=side.caption, amount=credits_text(side.won))
                self._beat(Cue.STAKE, words)
                self._beat(Cue.PAUSE, words)
            else:
                self._beat(Cue.STAKE)

    def _survives_the_peek(self) -> bool:
        if self.round.rules.peeks:
            self._beat(Cue.PAUSE, tr("The dealer checks for blackjack"))
        if self.round.dealer_has_natural:
            self._reseat(replace(self._seat, finished=True))
            self._finish()
        elif self.round.insurance and self.round.rules.peeks and not self.round.player_has_natural:
            self._beat(Cue.PAUSE, INSURANCE_LOST)
        return not self.round.dealer_has_natural

    def _go_on(self) -> None:
        """Deals to split hands and passes over finished ones."""
        self._change(phase=Phase.PLAYER)
        while self.round.turn is not None:
            if len(self.round.seats) > 1 and len(self._seat.serials) == 1:
                self._card_to_player()
            if self.round.may_hit(self._seat) or self.round.may_split(self._seat):
                return
            self._reseat(replace(self._seat, finished=True))
        self._finish()

    def _finish(self) -> None:
        self._change(phase=Phase.DEALER, hole_shown=True)
        if self.round.rules.hole_card:
            self._beat(Cue.REVEAL)
        else:
            self._card_to_dealer(Cue.REVEAL)
        now = self.round
        live = [now.total(seat.serials).points for seat in now.seats if not now.result(seat)]
        if live and not now.player_has_natural and not now.dealer_has_natural:
            while now.rules.dealer_draws(now.total(self.round.dealer), max(live)):
                self._card_to_dealer(Cue.REVEAL)
        self._change(phase=Phase.OVER)

    def _card_to_player(self) -> None:
        self._reseat(replace(self._seat, serials=(*self._seat.serials, self.round.cards_used)))
        self._beat(Cue.SLIDE)

    def _card_to_dealer(self, cue: Cue) -> None:
        self._change(dealer=(*self.round.dealer, self.round.cards_used))
        self._beat(cue)

    @property
    def _seat(self) -> PlayerHand:
        assert self.round.turn is not None
        return self.round.seats[self.round.turn]

    def _reseat(self, *in_its_place: PlayerHand) -> None:
        seats, turn = self.round.seats, self.round.turn
        assert turn is not None
        self._change(seats=(*seats[:turn], *in_its_place, *seats[turn + 1 :]))

    def _change(self, **changes: Any) -> None:
        self.round = dataclasses.replace(self.round, **changes)

    def _beat(self, cue: Cue, message: str = "") -> None:
        self.beats.append(Beat(cue, self.round.table(message)))
