"""One table's house rules, as cabinet.toml sets them. The defaults are those of `blackjack`."""

import re
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any

from kiosk.cards.card import STANDARD_DECK
from kiosk.errors import InputError, spelling
from kiosk.fields import Fields, choice, flag, whole, wrong
from kiosk.games.blackjack.totals import BEST, Aces, Total
from kiosk.money import CREDIT

MOST_DECKS, MOST_HANDS = 8, 4
LARGEST_BET, MOST_BETS = 1_000_000, 1000
DEALER_STANDS = 17
NO_NATURAL = "none"


class Dealer(StrEnum):
    DRAWS_TO_17 = "draws-to-17"
    CHASES = "chases"  # draws until level with the player, or ahead


class Ties(StrEnum):
    PUSH = "push"
    DEALER = "dealer"
    DEALER_AT_21 = "dealer-at-21"


@dataclass(frozen=True)
class Rules:
    """Each field is the `cabinet.toml` key of the same name."""

    decks: int = 6
    shuffle_under: int = 78
    shuffle_each_round: bool = False
    min_bet: int = 1
    max_bet: int = 25
    bet_step: int = 1
    first_cards: int = 2
    aces: Aces = Aces.EITHER
    dealer: Dealer = Dealer.DRAWS_TO_17
    dealer_hits_soft_17: bool = False
    ties: Ties = Ties.PUSH
    natural_pays: Fraction | None = Fraction(3, 2)  # besides the bet
    peek: bool = True  # without it a natural is paid at once, and the dealer's is a plain 21
    insurance: bool = True
    double: bool = True
    double_after_split: bool = True
    split_to: int = MOST_HANDS
    surrender: bool = False

    @property
    def has_naturals(self) -> bool:
        return self.natural_pays is not None and self.first_cards == 2 and self.aces != Aces.LOW

    @property
    def peeks(self) -> bool:
        return self.peek and self.has_naturals

    @property
    def insures(self) -> bool:
        return self.insurance and self.peeks

    @property
    def doubles_split_hands(self) -> bool:
        return self.double and self.double_after_split

    def dealer_draws(self, hand: Total, player: int) -> bool:
        if self.dealer is Dealer.CHASES:
            return hand.points < player
        soft_17 = hand == Total(DEALER_STANDS, soft=True)
        return hand.points < DEALER_STANDS or (soft_17 and self.dealer_hits_soft_17)

    def tie_pushes(self, points: int) -> bool:
        return self.ties is Ties.PUSH or (self.ties is Ties.DEALER_AT_21 and points < BEST)

    def definition(self) -> dict[str, object]:
        odds = self.natural_pays
        written = f"{odds.numerator}:{odds.denominator}" if odds else NO_NATURAL
        return asdict(self) | {"natural_pays": written}


def read_rules(fields: Fields) -> Rules:
    usual = Rules()
    decks = fields.get("decks", whole(1, MOST_DECKS), usual.decks)
    cards = len(STANDARD_DECK) * (MOST_DECKS if fields.has_fault("decks") else decks)
    rules = Rules(
        decks=decks,
        shuffle_under=fields.get("shuffle_under", whole(1, cards), cards // 4),
        min_bet=fields.get("min_bet", whole(1, LARGEST_BET), usual.min_bet),
        max_bet=fields.get("max_bet", whole(1, LARGEST_BET), usual.max_bet),
        bet_step=fields.get("bet_step", whole(1, LARGEST_BET), usual.bet_step),
        first_cards=fields.get("first_cards", whole(1, 2), usual.first_cards),
        aces=fields.get("aces", choice("value of an ace", Aces), usual.aces),
        dealer=fields.get("dealer", choice("dealer's rule", Dealer), usual.dealer),
        ties=fields.get("ties", choice("rule for ties", Ties), usual.ties),
        natural_pays=fields.get("natural_pays", _odds, usual.natural_pays),
        split_to=fields.get("split_to", whole(1, MOST_HANDS), usual.split_to),
    )
    switches: dict[str, Any] = {
        key: fields.get(key, flag, on) for key, on in asdict(usual).items() if isinstance(on, bool)
    }
    rules = replace(rules, **switches)
    if not any(map(fields.has_fault, ("min_bet", "max_bet", "bet_step"))):
        _check_bets(fields, rules)
    return rules


def _check_bets(fields: Fields, rules: Rules) -> None:
    low, high, step = rules.min_bet, rules.max_bet, rules.bet_step
    if low > high:
        fields.fault("min_bet", f"{low} is above max_bet, {high}; lower it or raise max_bet")
    elif spare := (high - low) % step:
        reached = f"bets of {low} and up by {step} never come to {high}"
        fields.fault("max_bet", f"{reached}; make it {high - spare}, or change bet_step")
    elif (high - low) // step >= MOST_BETS:
        fields.fault("bet_step", f"gives over {MOST_BETS:,} bets to step through; raise it")
    elif odds := rules.natural_pays:
        for bet in range(low, high + 1, step)[:2]:
            if (odds * bet * CREDIT).denominator != 1:
                problem = f"on a bet of {bet} is not a whole number of hundredths of a credit"
                fields.fault("natural_pays", f'{problem}; use odds such as "3:2" or "6:5"')
                return


def _odds(value: object) -> Fraction | None:
    if isinstance(value, str):
        if spelling(value) == NO_NATURAL:
            return None
        sides = re.fullmatch(r"([1-9][0-9]{0,2})-?(?::|to|/)-?([1-9][0-9]{0,2})", spelling(value))
        if sides and int(sides[1]) < int(sides[2]):
            raise InputError(f'pays less than a plain win; did you mean "{sides[2]}:{sides[1]}"?')
        if sides:
            return Fraction(int(sides[1]), int(sides[2]))
    raise wrong(value, f'odds in quotes, such as "3:2", or "{NO_NATURAL}"')
