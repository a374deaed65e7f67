"""Blackjack as a kind of game: its bets and its shoe. `dealing` plays a round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from kiosk.cards.card import STANDARD_DECK, Cards
from kiosk.cards.deck import shuffled, with_on_top, without
from kiosk.engine.game import BETS, Carry, Definition, EditablePay, Game, Help, Order, Turn, Wager
from kiosk.errors import InputError
from kiosk.fields import Fields
from kiosk.games.blackjack import dealing, side_bets, wording
from kiosk.games.blackjack.presets import PRESETS
from kiosk.games.blackjack.table_rules import Rules, read_rules
from kiosk.money import CREDIT
from kiosk.text import tr

MOST_CARDS_IN_A_ROUND = 110  # five hands of 22 cards, each of them bust


@dataclass(frozen=True)
class Blackjack(Game):
    rules: Rules

    kind = "blackjack"
    family = tr("Blackjack")
    lobby_order = 20
    odds_class = "kiosk.games.blackjack.odds:BlackjackOdds"
    scene_class = "kiosk.games.blackjack.scene:BlackjackScene"
    has_best_play = has_chart = True

    @classmethod
    def presets(cls) -> dict[str, Definition]:
        return PRESETS

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "Blackjack":
        return cls(name, title, read_rules(fields))

    def definition(self) -> dict[str, object]:
        return self.rules.definition()

    @property
    def bets(self) -> range:
        rules = self.rules
        return range(rules.min_bet * CREDIT, rules.max_bet * CREDIT + 1, rules.bet_step * CREDIT)

    def side_bet_sizes(self) -> Mapping[str, Sequence[int]]:
        return {pays.name: BETS for pays in self.rules.side_bets}

    def side_bet_label(self, name: str) -> str:
        return side_bets.LABELS[name]

    @property
    def supply(self) -> Cards:
        return STANDARD_DECK * self.rules.decks

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        """The next round's cards, off the shoe, which is shuffled first if that is due.

        The discards go behind the shoe, shuffled, so that it cannot run dry within a round.
        """
        keeps_a_shoe = not self.rules.shuffle_each_round
        due = not keeps_a_shoe or len(shoe) < self.rules.shuffle_under
        with_on_top(stacked, self.supply)  # only for its refusal
        if not due and (gone := without(stacked, shoe)):
            raise InputError(f"the shoe has no more {gone[0]} until it is shuffled; stack another")
        shoe = with_on_top(stacked, shuffled(self.supply, chance) if due else shoe)
        short = len(shoe) < MOST_CARDS_IN_A_ROUND
        discards = shuffled(without(self.supply, shoe), chance) if short else ()
        cards = (shoe + discards)[:MOST_CARDS_IN_A_ROUND]
        return Order(cards, shoe, new_shoe=due) if keeps_a_shoe else Order(cards)

    def deal(self, bet: int, cards: Cards) -> Turn:
        return dealing.deal(self.rules, Wager(bet), cards)

    def deal_wager(self, wager: Wager, carry: Carry, cards: Cards) -> Turn:
        if not wager.side_bets:
            return self.deal(wager.bet, cards)  # which a subclass may have its own of
        return dealing.deal(self.rules, wager, cards)

    def help(self) -> Help:
        return wording.help_for(self.rules, self.bets)

    def editable_pays(self) -> tuple[EditablePay, ...] | None:
        return tuple(row for pays in self.rules.side_bets for row in pays.editable()) or None

    def with_pays(self, totals: Mapping[str, tuple[int, ...]]) -> "Blackjack":
        side_bets = tuple(pays.edited(totals) for pays in self.rules.side_bets)
        return replace(self, rules=replace(self.rules, side_bets=side_bets))
