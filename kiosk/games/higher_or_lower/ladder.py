"""The higher-or-lower ladder: each right call raises a prize, which the player may collect."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from kiosk.cards.card import Cards
from kiosk.engine.game import Help, Move, Turn
from kiosk.engine.table import Result, Table
from kiosk.games.higher_or_lower.ladder_prizes import CallChance, LadderPrizes
from kiosk.games.higher_or_lower.rules import HIGHER, LOWER, CallingRound, HigherOrLower
from kiosk.money import CREDIT, credits_range, credits_text, times_bet
from kiosk.text import BULLET, figure, joined, ngettext, pgettext, tr

COLLECT = Move("collect", pgettext("a prize", "Collect"))
EXAMPLE_CALLS = tuple(CallChance(ways, 100) for ways in (100, 75, 50, 25, 10))

_prizes = lru_cache(maxsize=16)(LadderPrizes)


class CallOffer(NamedTuple):
    """A call that can be right, and the prize that it would win for a bet of one credit."""

    call: CallChance
    prize: int

    @property
    def chance(self) -> float:
        return self.call.ways / self.call.cards


@dataclass(frozen=True)
class Ladder(HigherOrLower):
    odds_class = "kiosk.games.higher_or_lower.ladder_odds:LadderOdds"
    scene_class = "kiosk.games.higher_or_lower.ladder_scene:LadderScene"

    def definition(self) -> dict[str, object]:
        return {**super().definition(), "ladder": True}

    @property
    def prizes(self) -> LadderPrizes:
        return _prizes(self.deck, self.repeats, self.calls)

    def offers(self, row: Cards) -> dict[str, CallOffer]:
        """The calls that can follow a row of right ones, by name."""
        prizes, to_go = self.prizes, self.calls + 1 - len(row)
        prize = prizes.climbed(row)[-1]
        calls = zip((HIGHER.name, LOWER.name), prizes.calls_after(row), strict=True)
        return {name: CallOffer(c, prizes.raised(prize, c, to_go)) for name, c in calls if c.ways}

    def first_card(self, bet: int, cards: Cards) -> "LadderRound":
        return LadderRound(self, bet, cards)

    def help(self) -> Help:
        cards, repeats = self.about_the_deck
        rules = (
            tr("Bet {bets} and press Deal. One card is turned up.", bets=credits_range(self.bets)),
            tr("Call the next card Higher (or press Hit) or Lower (or press Stay)."),
            tr(
                "Each right call raises the prize, by more for a less likely call."
                " The screen shows what each call would win."
            ),
            ngettext(
                "After a right call, Collect the prize or call again. {n} call ends the round.",
                "After a right call, Collect the prize or call again. {n} calls end the round.",
                self.calls,
            ),
            tr("A wrong call loses the prize, and so does a card of equal rank."),
            tr("{cards}. {repeats}.", cards=cards, repeats=repeats),
        )
        pays = tuple(
            (
                tr("{chance} chance", chance=figure(call.ways / call.cards, ".0%")),
                tr("As the first call, {pay}", pay=times_bet(self._multiple(call, self.calls))),
                tr("{multiple} × prize", multiple=self._multiple(call, 1)),
            )
            for call in EXAMPLE_CALLS
        )
        return Help(rules, pays)

    def _multiple(self, call: CallChance, to_go: int) -> str:
        return credits_text(self.prizes.raised(CREDIT, call, to_go))


@dataclass(frozen=True)
class LadderRound(CallingRound):
    game: Ladder
    collected: bool = False

    @property
    def result(self) -> Result | None:
        return Result.WIN if self.collected else super().result

    @property
    def prize(self) -> int:
        return at_bet(self._prize_for_a_credit, self.bet)

    def table(self) -> Table:
        table = super().table()
        if self.collected:
            win_message = tr("You collect {amount}", amount=credits_text(self.prize))
            return replace(table, win_message=win_message)
        if self.calls and not self.result:
            caption = tr("Prize {amount}", amount=credits_text(self.prize))
            return replace(table, hands=(replace(table.hands[0], caption=caption),))
        return table

    def moves(self) -> tuple[Move, ...]:
        if self.result:
            return ()
        offers = self.game.offers(self._seen)
        calls = (replace(move, allowed=move.name in offers) for move in (HIGHER, LOWER))
        return *calls, replace(COLLECT, allowed=bool(self.calls))

    def play(self, move: str) -> Turn:
        if move == COLLECT.name:
            return Turn(replace(self, collected=True), ())
        return super().play(move)

    def demo_move(self) -> str:
        likelier = super().demo_move()
        offer = self.game.offers(self._seen)[likelier]
        fair = offer.prize * offer.call.ways >= self._prize_for_a_credit * offer.call.cards
        return likelier if fair or not self.calls else COLLECT.name

    @property
    def _seen(self) -> Cards:
        return self.cards[: self.cards_used]

    @property
    def _prize_for_a_credit(self) -> int:
        return self.game.prizes.climbed(self._seen)[-1]

    def _message(self) -> str:
        if self.collected:
            return tr("You collect")
        if self.result:
            return super()._message()
        parts = []
        for name, offer in self.game.offers(self._seen).items():
            amount = credits_text(at_bet(offer.prize, self.bet))
            if name == HIGHER.name:
                parts.append(tr("Higher wins {amount}", amount=amount))
            else:
                parts.append(tr("Lower wins {amount}", amount=amount))
        if self.calls:
            parts.append(tr("Collect {amount}", amount=credits_text(self.prize)))
        return joined(BULLET, parts)


def at_bet(prize: int, bet: int) -> int:
    """A prize for one credit, at this bet. Bets are whole credits, so nothing is rounded."""
    return prize * bet // CREDIT
