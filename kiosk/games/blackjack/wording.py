"""A table's rules in words: its help, and what is printed on its felt."""

from collections.abc import Iterator, Sequence

from kiosk.cards.blackjack import Aces
from kiosk.games.blackjack.rules import Dealer, Rules, Ties
from kiosk.games.interface import Help
from kiosk.money import credits_range

ACES = {
    Aces.EITHER: "Aces count 1 or 11",
    Aces.LOW: "Aces always count 1",
    Aces.HIGH: "Aces always count 11",
}
TIES = {
    Ties.PUSH: "Ties push",
    Ties.DEALER: "Dealer wins ties",
    Ties.DEALER_AT_21: "Ties push, but dealer wins at 21",
}


def decks(rules: Rules) -> str:
    return f"{rules.decks} deck{'s' * (rules.decks > 1)}"


def headline(rules: Rules) -> str:
    if rules.has_naturals and (odds := rules.natural_pays):
        return f"Blackjack pays {odds.numerator} to {odds.denominator}"
    return ACES[rules.aces]


def dealer_rule(rules: Rules) -> str:
    if rules.dealer is Dealer.CHASES:
        return "Dealer draws until level or ahead"
    if rules.aces is not Aces.EITHER:
        return "Dealer stands above 16"
    return "Dealer hits soft 17" if rules.dealer_hits_soft_17 else "Dealer stands on all 17s"


def help_for(rules: Rules, bets: Sequence[int]) -> Help:
    shuffle = "every round" if rules.shuffle_each_round else f"at under {rules.shuffle_under} cards"
    lines = (
        f"Bet {credits_range(bets)}, and get nearer to 21 than the dealer. Over 21 loses at once.",
        f"Picture cards count 10. {ACES[rules.aces]}. {decks(rules)}, shuffled {shuffle}.",
        f"Hit takes a card, and Stay ends your turn. {dealer_rule(rules)}. {TIES[rules.ties]}.",
        *_options(rules),
    )
    return Help(lines, tuple(_pays(rules)))


def _options(rules: Rules) -> Iterator[str]:
    if rules.has_naturals:
        against = "Two blackjacks tie" if rules.peeks else "Yours is paid at once"
        yield f"Blackjack is 21 on the first two cards. {against}."
    if rules.double:
        when = "also" if rules.double_after_split else "but not"
        after_split = f", {when} after a split" * (rules.split_to > 1)
        yield f"Double the bet on any two cards{after_split}, for one more card."
    if rules.split_to > 1:
        yield f"Split equal values, up to {rules.split_to} hands. Split aces get one card each."
    if rules.insures:
        yield "Insurance, against a dealer's ace, costs half the bet."
    if rules.surrender:
        yield "Surrender, as your first play, gives back half the bet."


def _pays(rules: Rules) -> Iterator[tuple[str, str, str]]:
    if rules.has_naturals and (odds := rules.natural_pays):
        yield (
            "Blackjack",
            "21 on the first two cards, not after a split",
            f"{float(odds + 1):.4g} × bet",
        )
    yield "Win", "Nearer to 21 than the dealer, or the dealer busts", "2 × bet"
    if rules.ties is not Ties.DEALER:
        yield "Push", "Level with the dealer" + ", under 21" * (rules.ties != Ties.PUSH), "1 × bet"
    if rules.insures:
        yield "Insurance", "The dealer has blackjack", "3 × its cost"
    if rules.surrender:
        yield "Surrender", "You give up your first cards", "0.5 × bet"
