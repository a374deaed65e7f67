"""Video poker: five cards, one draw and a pay table, on one hand or several at once."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random

from kiosk.cards.card import Card, Cards
from kiosk.cards.deck import shuffled, with_on_top
from kiosk.cards.poker import HAND_SIZE, Wild
from kiosk.engine.game import (
    BETS,
    Carry,
    Definition,
    EditablePay,
    Game,
    Help,
    Order,
    Turn,
    Wager,
)
from kiosk.engine.holding import EMPTY
from kiosk.errors import InputError
from kiosk.fields import Fields, list_of, whole, wrong
from kiosk.games.video_poker import double_up, progressive
from kiosk.games.video_poker.pay_hands import Form
from kiosk.games.video_poker.pay_table import PayRow, PayTable, read_pay_table
from kiosk.games.video_poker.poker_round import PokerRound
from kiosk.games.video_poker.presets import PRESETS
from kiosk.games.video_poker.progressive import Progressive, read_progressive
from kiosk.money import CREDIT, credits_range, credits_text, times_bet
from kiosk.text import joined, ngettext, tr

HAND_COUNTS = (1, 3, 5, 10, 50, 100)
USUAL_FOUR_OF_A_KIND = 25  # a table that pays more for some is a bonus game


@dataclass(frozen=True)
class VideoPoker(Game):
    pays: PayTable
    hands: int = 1  # where the player's choice starts
    doubles: int = 0  # how many times in a row a win may be doubled
    hand_choices: tuple[int, ...] = HAND_COUNTS
    progressive: Progressive | None = None

    kind = "video-poker"
    family = tr("Video Poker")
    max_bet_deals = True
    follow_up_kinds = (double_up.DoubleUp,)
    lobby_order = 10
    odds_class = "kiosk.games.video_poker.odds:VideoPokerOdds"
    scene_class = "kiosk.games.video_poker.scene:VideoPokerScene"
    has_best_play = has_strategy_card = True

    @classmethod
    def presets(cls) -> dict[str, Definition]:
        return PRESETS

    @classmethod
    def cabinet_defaults(cls, cabinet: Fields) -> Definition:
        return {double_up.KEY: double_up.read_cap(cabinet)}

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "VideoPoker":
        choices = fields.get("hand_choices", _hand_choices, HAND_COUNTS)
        hands = fields.get("hands", _hand_count, choices[0])
        if hands not in choices:
            fields.fault("hand_choices", f"lacks {hands}, where hands starts; add it, or set hands")
        doubles, pays = double_up.read_cap(fields), read_pay_table(fields)
        return cls(name, title, pays, hands, doubles, choices, read_progressive(fields, pays))

    def definition(self) -> dict[str, object]:
        keys = self.pays.definition() | {"hands": self.hands, double_up.KEY: self.doubles}
        if self.hand_choices != HAND_COUNTS:
            keys["hand_choices"] = list(self.hand_choices)
        if self.progressive:
            keys[progressive.KEY] = self.progressive.definition()
        return keys

    @property
    def lobby_group(self) -> str:
        if self.pays.wild != Wild.NONE:
            return tr("Wild Cards")
        fours = (row for row in self.pays.rows if row.hand.form is Form.FOUR)
        bonus = any(row.pays(BETS[-1]) > USUAL_FOUR_OF_A_KIND * BETS[-1] for row in fours)
        return tr("Bonus Games") if bonus else tr("Classic Games")

    @property
    def deck(self) -> Cards:
        return self.pays.wild.deck

    @property
    def supply(self) -> Cards:
        return self.deck if self.hands == 1 else self.deck * 2 * self.hands

    def hand_counts(self) -> tuple[int, ...]:
        return (self.hands, *(count for count in self.hand_choices if count != self.hands))

    def pool_rate(self) -> int:
        return self.progressive.rate if self.progressive else 0

    def cost(self, bet: int) -> int:
        return bet * self.hands

    def _for(self, wager: Wager) -> "VideoPoker":
        """This game with the wager's hands, so that a subclass's `arrange` and `deal` see them."""
        return self if wager.hands == self.hands else replace(self, hands=wager.hands)

    def wager_supply(self, wager: Wager) -> Cards:
        return self._for(wager).supply

    def arrange_wager(self, wager: Wager, stacked: Cards, rng: Random, shoe: Cards) -> Order:
        return self._for(wager).arrange(stacked, rng, shoe)

    def deal_wager(self, wager: Wager, carry: Carry, cards: Cards) -> Turn:
        turn = self._for(wager).deal(wager.bet, cards)
        if self.progressive and isinstance(turn.round, PokerRound):
            return Turn(replace(turn.round, pool=carry.pool), turn.beats)
        return turn

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        """The cards. For several hands: the deal, stacked draws, then five from each one's deck."""
        hands = self.hands
        if hands == 1:
            return Order(with_on_top(stacked, shuffled(self.deck, chance)))
        first, draws = stacked[:HAND_SIZE], stacked[HAND_SIZE:]
        deck = with_on_top(first, shuffled(self.deck, chance))
        rest = deck[HAND_SIZE:]
        if len(draws) > HAND_SIZE * hands:
            raise InputError(f"{hands} hands draw at most {HAND_SIZE * hands} cards")
        for card, times in Counter(draws).items():
            with_on_top((*first, card), deck)  # only for its refusal
            if times > hands * rest.count(card):
                raise InputError(f"{card} is stacked {times} times, for {hands} hands")
        own = (chance.sample(rest, HAND_SIZE) for _ in range(hands))
        return Order((*deck[:HAND_SIZE], *draws, *(card for five in own for card in five)))

    def deal(self, bet: int, cards: Cards) -> Turn:
        dealt = PokerRound(self, self.usual_wager(bet), cards)
        return Turn(dealt, tuple(dealt.beats_from(EMPTY)))

    def help(self) -> Help:
        bets = credits_range(BETS)
        *fewer, most = sorted(self.hand_counts())
        if most == 1:
            bet = tr("Bet {bets} and press Deal.", bets=bets)
            draw = tr("Press Draw, and your hand is filled from the same deck.")
        else:
            bet = ngettext(
                "Bet {bets} on {n} hand and press Deal.",
                "Bet {bets} on each of {n} hands and press Deal.",
                most,
                bets=bets,
            )
            if fewer:
                bet = tr(
                    "Choose {fewer} or {most} hands, bet {bets} on each, and press Deal.",
                    fewer=joined(", ", map(str, fewer)),
                    most=most,
                    bets=bets,
                )
            draw = tr(
                "Press Draw, and every hand is filled from its own copy of the rest of the deck."
            )
        deck = tr("Five cards come from a freshly shuffled deck of {cards}.", cards=len(self.deck))
        jackpot = self.progressive and self.progressive.row_in(self.pays)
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
            *([self.progressive.rule(jackpot)] if self.progressive and jackpot else []),
            *double_up.rules(self.doubles),
        )
        pays = tuple((row.hand.caption, row.hand.meaning, _pay_text(row)) for row in self.pays.rows)
        return Help(rules, pays)

    def is_wild_card(self, card: Card) -> bool:
        return self.pays.wild.matches(card)

    def editable_pays(self) -> tuple[EditablePay, ...]:
        return tuple(EditablePay(r.hand.key, r.hand.caption, r.totals) for r in self.pays.rows)

    def with_pays(self, totals: Mapping[str, tuple[int, ...]]) -> "VideoPoker":
        """This game with other pays.

        Without its row, a jackpot is left out. Such pays cannot be saved.
        """
        pays, jackpot = self.pays.with_totals(totals), self.progressive
        kept = jackpot if jackpot and jackpot.row_in(pays) else None
        return replace(self, pays=pays, progressive=kept)


def _hand_count(value: object) -> int:
    try:
        if (count := whole(1, max(HAND_COUNTS))(value)) in HAND_COUNTS:
            return count
    except InputError:
        pass
    raise wrong(value, "1, 3, 5, 10, 50 or 100")


def _hand_choices(value: object) -> tuple[int, ...]:
    if choices := list_of(_hand_count, len(HAND_COUNTS))(value):
        return tuple(sorted(set(choices)))
    raise InputError("is empty; list the numbers of hands on offer, such as [1, 3, 5]")


def _pay_text(row: PayRow) -> str:
    """A row's pay for each credit bet, or its five totals if that differs between bets."""
    if all(row.pays(bet) * CREDIT == row.totals[0] * bet for bet in BETS):
        return times_bet(credits_text(row.totals[0]))
    return joined(" / ", map(credits_text, row.totals))
