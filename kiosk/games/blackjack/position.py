"""A round of blackjack at one moment: what lies where, what may be done, and who has won."""

from dataclasses import dataclass
from enum import Enum, auto
from fractions import Fraction

from msgspec import Struct

from kiosk.buttons import Button
from kiosk.cards.card import ACE, Cards
from kiosk.engine.game import Move, Round
from kiosk.engine.table import Dealt, Hand, Result, SideBet, Table
from kiosk.games.blackjack import wording
from kiosk.games.blackjack.table_rules import DEALER_STANDS, Dealer, Rules
from kiosk.games.blackjack.totals import BEST, Total, total, value
from kiosk.money import credits_text
from kiosk.text import joined, ngettext, sentence, tr

HIT, STAY, DOUBLE, SPLIT = "hit", "stay", "double", "split"
INSURE, SURRENDER, PEEK = "insure", "surrender", "peek"
INSURANCE_RETURN = 3  # 2 to 1, and the stake
EVEN_MONEY_ODDS = Fraction(3, 2)
INSURANCE_LOST = tr("Insurance lost")

Serials = tuple[int, ...]

_MESSAGES = {
    Result.WIN: tr("You win"),
    Result.LOSE: tr("Dealer wins"),
    Result.PUSH: tr("Push"),
    Result.BUST: tr("Bust"),
    Result.BLACKJACK: tr("Blackjack"),
    Result.SURRENDER: tr("Surrendered"),
}


def insurance_on(table: Table) -> int:
    on_the_side = sum(side.stake for side in table.side_bets)
    return table.staked - on_the_side - sum(hand.stake for hand in table.hands)


class Phase(Enum):
    INSURANCE = auto()  # an ace is up, and neither side has done anything yet
    PLAYER = auto()
    DEALER = auto()
    OVER = auto()


class PlayerHand(Struct, frozen=True):
    """One of the player's hands."""

    serials: Serials
    stake: int
    finished: bool = False
    surrendered: bool = False


@dataclass(frozen=True)
class Position(Round):
    rules: Rules
    bet: int
    cards: Cards
    seats: tuple[PlayerHand, ...] = ()
    dealer: Serials = ()  # any hole card first
    hole_shown: bool = False
    insurance: int = 0
    phase: Phase = Phase.DEALER
    side_bets: tuple[SideBet, ...] = ()

    @property
    def staked(self) -> int:
        on_the_side = sum(side.stake for side in self.side_bets)
        return sum(seat.stake for seat in self.seats) + self.insurance + on_the_side

    @property
    def won(self) -> int | None:
        if self.phase is not Phase.OVER:
            return None
        insured = INSURANCE_RETURN * self.insurance * self.dealer_has_natural
        on_the_side = sum(side.won for side in self.side_bets)
        return insured + on_the_side + sum(map(self._returned, self.seats))

    @property
    def cards_used(self) -> int:
        return len(self.dealer) + sum(len(seat.serials) for seat in self.seats)

    @property
    def turn(self) -> int | None:
        """Which hand is being played."""
        return next((number for number, seat in enumerate(self.seats) if not seat.finished), None)

    @property
    def dealer_has_natural(self) -> bool:
        return self.rules.dealer_has_naturals and self.total(self.dealer[:2]).points == BEST

    @property
    def player_has_natural(self) -> bool:
        first_two = self.total(self.seats[0].serials[:2]).points
        return self.rules.has_naturals and len(self.seats) == 1 and first_two == BEST

    @property
    def split_aces(self) -> bool:
        return len(self.seats) > 1 and self.cards[self.seats[0].serials[0]].rank == ACE

    @property
    def dealer_shows(self) -> Serials:
        return self.dealer[1:] if self.rules.hole_card and not self.hole_shown else self.dealer

    def total(self, serials: Serials) -> Total:
        return total((self.cards[serial] for serial in serials), self.rules.aces)

    def is_charlie(self, seat: PlayerHand) -> bool:
        return self.rules.is_charlie(len(seat.serials)) and not self.total(seat.serials).bust

    def may_hit(self, seat: PlayerHand) -> bool:
        one_card_only = self.split_aces and not self.rules.hit_split_aces
        return self.total(seat.serials).points < BEST and not (
            one_card_only or self.is_charlie(seat)
        )

    def may_split(self, seat: PlayerHand) -> bool:
        values = [value(self.cards[serial]) for serial in seat.serials]
        pair = len(values) == 2 and values[0] == values[1] and not self.total(seat.serials).bust
        barred = self.split_aces and not self.rules.resplit_aces
        return pair and not barred and len(self.seats) < self.rules.split_to

    def moves(self) -> tuple[Move, ...]:
        if self.phase not in (Phase.INSURANCE, Phase.PLAYER) or self.turn is None:
            return ()
        rules, seat, unsplit = self.rules, self.seats[self.turn], len(self.seats) == 1
        live, asking = self.may_hit(seat), self.phase is Phase.INSURANCE
        untouched = live and unsplit and len(seat.serials) == rules.first_cards
        moves = [
            Move(HIT, tr("Hit"), Button.HIT, allowed=live),
            Move(STAY, tr("Stay"), Button.STAY),
        ]
        if rules.double:
            two = len(seat.serials) == 2 and self.total(seat.serials).points in rules.double_totals
            may_double = two and (unsplit or (rules.double_after_split and not self.split_aces))
            moves.append(Move(DOUBLE, tr("Double"), allowed=may_double, cost=self.bet))
        if rules.split_to > 1:
            moves.append(Move(SPLIT, tr("Split"), allowed=self.may_split(seat), cost=self.bet))
        if rules.insures:
            cost = self.bet // 2
            moves.append(Move(INSURE, tr("Insurance"), allowed=asking, cost=cost, otherwise=PEEK))
        if rules.surrender:
            moves.append(Move(SURRENDER, tr("Surrender"), allowed=untouched))
        return (*moves, Move(PEEK)) if asking else tuple(moves)

    def demo_move(self) -> str:
        assert self.turn is not None
        seat = self.seats[self.turn]
        hand, up = self.total(seat.serials), self.total(self.dealer_shows).points
        weak_dealer = self.rules.dealer is Dealer.DRAWS_TO_17 and 2 <= up <= 6
        enough = DEALER_STANDS + 1 if hand.soft else 12 if weak_dealer else DEALER_STANDS
        return HIT if hand.points < enough and self.may_hit(seat) else STAY

    def table(self, message: str | None = None) -> Table:
        seen = self.dealer_shows
        places = tuple(Dealt(self.cards[s] if s in seen else None, s) for s in self.dealer)
        natural = self.hole_shown and self.dealer_has_natural
        caption = tr("Blackjack") if natural else self.total(seen).caption if seen else ""
        hands = tuple(self._hand(number, seat) for number, seat in enumerate(self.seats))
        words = self._message() if message is None else message
        dealer, win_message = Hand(places, caption=caption), ""
        explained = self._dealer_decided or self._all_charlies or self.insurance
        if self.won and not explained and self._results == {Result.WIN}:
            win_message = tr("You win {amount}", amount=credits_text(self.won))
        return Table(self.bet, self.staked, hands, dealer, words, win_message, self.side_bets)

    def result(self, seat: PlayerHand) -> Result | None:
        mine, dealers = self.total(seat.serials), self.total(self.dealer)
        if seat.surrendered and not self.dealer_has_natural:
            return Result.SURRENDER
        if mine.bust:
            return Result.BUST
        if self.is_charlie(seat):
            return Result.WIN
        if self.phase is not Phase.OVER:
            return None
        if self.player_has_natural and not self.dealer_has_natural:
            return Result.BLACKJACK
        if self.dealer_has_natural and not self.player_has_natural:
            return Result.LOSE
        level = mine.points == dealers.points and self.rules.tie_pushes(mine.points)
        return Result.of_contest(dealers.bust or mine.points > dealers.points, level)

    def _returned(self, seat: PlayerHand) -> int:
        match result := self.result(seat):
            case Result.BLACKJACK:
                return seat.stake + int(seat.stake * (self.rules.natural_pays or 0))
            case Result.SURRENDER:
                return seat.stake // 2
        return result.at_evens(seat.stake) if result else 0

    def _hand(self, number: int, seat: PlayerHand) -> Hand:
        count = self.total(seat.serials)
        caption = str(count.points) if seat.finished else count.caption
        if self.is_charlie(seat):
            caption = tr("Charlie")
        return Hand(
            tuple(Dealt(self.cards[serial], serial) for serial in seat.serials),
            result=self.result(seat),
            caption=caption if seat.serials else "",
            total=count.points,
            stake=seat.stake,
            won=self._returned(seat),
            active=len(self.seats) > 1 and number == self.turn,
        )

    @property
    def _results(self) -> set[Result | None]:
        return set(map(self.result, self.seats))

    @property
    def _all_charlies(self) -> bool:
        return all(map(self.is_charlie, self.seats))

    @property
    def _dealer_decided(self) -> bool:
        """The dealer's hand alone explains the result."""
        busted = Result.WIN in self._results and self.total(self.dealer).bust
        return self.dealer_has_natural or busted

    def _message(self) -> str:
        if self.phase is Phase.INSURANCE:
            if self._is_even_money:
                return tr("Take Insurance for even money, or stay")
            if self.player_has_natural:
                return tr("Take insurance, or stay")
            return tr("Take insurance, or play on")
        # With no hole card, the insurance is open until the dealer's second card comes.
        known = self.rules.hole_card or self.phase is Phase.OVER
        if self.insurance and known and not self.dealer_has_natural and not self._is_even_money:
            return joined(". ", (INSURANCE_LOST, self._state_of_play()))
        return self._state_of_play()

    @property
    def _is_even_money(self) -> bool:
        """Insured, the hand wins one bet whatever the dealer has."""
        return self.player_has_natural and self.rules.natural_pays == EVEN_MONEY_ODDS

    def _state_of_play(self) -> str:
        if self.turn is not None and len(self.seats) > 1:
            hand, hands = self.turn + 1, len(self.seats)
            if not self.may_hit(self.seats[self.turn]):
                return tr("Hand {hand} of {hands}: Split or stay?", hand=hand, hands=hands)
            return tr("Hand {hand} of {hands}: Hit or stay?", hand=hand, hands=hands)
        if self.turn is not None:
            return tr("Hit or stay?")
        side_wins = sum(bool(side.won) for side in self.side_bets)
        if side_wins and not self._results & {Result.WIN, Result.BLACKJACK}:
            won = ngettext("Your side bet wins", "Your side bets win", side_wins)
            return joined(". ", (self._outcome(), won))
        return self._outcome()

    def _outcome(self) -> str:
        if self._all_charlies:
            return wording.charlie(self.rules)
        if self.insurance and self._is_even_money:
            return tr("Even money")
        if self.dealer_has_natural and self.insurance:
            return tr("Insurance pays")
        if self._dealer_decided and self._results != {Result.BUST}:
            return tr("Dealer has blackjack") if self.dealer_has_natural else tr("Dealer busts")
        results = [result for seat in self.seats if (result := self.result(seat))]
        if len(set(results)) == 1:
            return _MESSAGES[results[0]]
        return sentence(joined(", ", (result.caption for result in results)))
