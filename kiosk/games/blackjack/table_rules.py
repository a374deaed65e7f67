"""One table's house rules, as cabinet.toml sets them. The defaults are those of `blackjack`."""

import re
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from enum import StrEnum
from fractions import Fraction
from typing import Any

from kiosk.cards.card import STANDARD_DECK
from kiosk.errors import InputError, spelling
from kiosk.fields import Fields, choice, flag, whole, wrong
from kiosk.games.blackjack.other_names import RULE_ADVICE, SIDE_BET_ADVICE, advise
from kiosk.games.blackjack.side_bets import LONGEST_ODDS, ROWS, SideBetPays
from kiosk.games.blackjack.totals import BEST, Aces, Total
from kiosk.money import CREDIT

MOST_DECKS, MOST_HANDS = 8, 4
LARGEST_BET, MOST_BETS = 1_000_000, 1000
DEALER_STANDS = 17
NO_NATURAL = "none"
DOUBLE_TOTALS = {"9-11": range(9, 12), "10-11": range(10, 12)}  # no soft total is so low
CHARLIE_CARDS = (5, 7)
NOT_EUROPEAN = (
    "false is not the European rule: it makes the dealer's natural a plain 21, which favours the"
    " player. For the European game, write hole_card = false"
)
# Stored rounds are matched by their definition, so these are in it only where they are set.
_LATER_KEYS = ("hole_card", "resplit_aces", "hit_split_aces", "charlie", "side_bets")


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
    double: bool | str = True  # or a key of DOUBLE_TOTALS
    double_after_split: bool = True
    split_to: int = MOST_HANDS
    surrender: bool = False
    hole_card: bool = True  # without one there is no peek, and a natural takes every stake
    resplit_aces: bool = False
    hit_split_aces: bool = False
    charlie: int | None = None  # a hand of so many cards wins, unless it is bust
    side_bets: tuple[SideBetPays, ...] = ()

    @property
    def has_naturals(self) -> bool:
        return self.natural_pays is not None and self.first_cards == 2 and self.aces != Aces.LOW

    @property
    def peeks(self) -> bool:
        return self.peek and self.hole_card and self.has_naturals

    @property
    def dealer_has_naturals(self) -> bool:
        """The dealer's two-card 21 is more than a plain one."""
        return self.has_naturals and (self.peek or not self.hole_card)

    @property
    def looks_european(self) -> bool:
        """`peek` is off at a table with doubles or splits, which the European rule is about."""
        plain_21 = self.has_naturals and not self.dealer_has_naturals
        return plain_21 and bool(self.double or self.split_to > 1)

    @property
    def insures(self) -> bool:
        return self.insurance and self.dealer_has_naturals

    @property
    def double_totals(self) -> range:
        """The points on which two cards may be doubled."""
        if isinstance(self.double, str):
            return DOUBLE_TOTALS[self.double]
        return range(BEST if self.double else 0)

    def is_charlie(self, cards: int) -> bool:
        """Whether a hand of so many cards has won, if it is not bust."""
        return self.charlie is not None and cards >= self.charlie

    def side_bet(self, name: str) -> SideBetPays:
        return next(pays for pays in self.side_bets if pays.name == name)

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
        side_bets = {pays.name: dict(pays.odds) for pays in self.side_bets}
        keys = asdict(self) | {"natural_pays": written, "side_bets": side_bets}
        unset = [key for key in _LATER_KEYS if getattr(self, key) == getattr(Rules, key)]
        return {key: value for key, value in keys.items() if key not in unset}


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
        double=fields.get("double", _double, usual.double),
        charlie=fields.get("charlie", _charlie, usual.charlie),
        side_bets=tuple(_side_bets(fields.table("side_bets"), cards // len(STANDARD_DECK))),
    )
    switches: dict[str, Any] = {
        key: fields.get(key, flag, on)
        for key, on in asdict(usual).items()
        if isinstance(on, bool) and key not in fields.asked
    }
    rules = replace(rules, **switches)
    if not any(map(fields.has_fault, ("min_bet", "max_bet", "bet_step"))):
        _check_bets(fields, rules)
    _check_together(fields, rules)
    advise(fields, RULE_ADVICE)
    return rules


def _side_bets(tables: Fields, decks: int) -> Iterator[SideBetPays]:
    for name, rows in ROWS.items():
        table = tables.table(name)
        odds = ((row, table.get(row, whole(0, LONGEST_ODDS), 0)) for row in rows)
        pays = SideBetPays(name, tuple(pay for pay in odds if pay[1]))
        # Their names are too alike for any other guess.
        advise(table, {"^colou?r": 'write "coloured"', "": f"choose from {', '.join(rows)}"})
        for row, why in pays.idle_rows(decks):
            table.warn(row, why)
        if pays.odds:
            yield pays
    advise(tables, SIDE_BET_ADVICE)
    tables.finish("side bet")


def _check_together(fields: Fields, rules: Rules) -> None:
    """Refuses keys that contradict each other, and warns of those that do not do as they seem."""
    if rules.first_cards == 1 and not rules.hole_card:
        fields.fault("hole_card", "must be true with first_cards = 1; change one of them")
    if rules.first_cards == 1 and rules.side_bets:
        fields.fault("side_bets", "need two first cards; remove them, or set first_cards = 2")
    if not rules.hole_card and fields.peek("peek", flag):
        fields.warn("peek", "does nothing, as there is no hole card to peek at; remove it")
    if rules.looks_european:
        fields.warn("peek", NOT_EUROPEAN)
    for key, hands in ("hit_split_aces", 2), ("resplit_aces", 3):
        if getattr(rules, key) and rules.aces is Aces.HIGH:
            fields.warn(key, f'does nothing, as two aces are bust at "{Aces.HIGH}"; remove it')
        elif getattr(rules, key) and rules.split_to < hands:
            fields.warn(key, f"does nothing unless split_to is at least {hands}; raise that")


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


def _double(value: object) -> bool | str:
    if isinstance(value, str) and (totals := spelling(value.replace("–", "-"))) in DOUBLE_TOTALS:
        return totals
    try:
        return flag(value)
    except InputError:
        raise wrong(value, 'true, false, "9-11" or "10-11"') from None


def _charlie(value: object) -> int | None:
    if value is False or (isinstance(value, str) and spelling(value) == "none"):
        return None
    return whole(*CHARLIE_CARDS)(value)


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
