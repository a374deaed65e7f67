"""A table's rules in words: its help, and what is printed on its felt."""

from collections.abc import Iterator, Sequence

from kiosk.engine.game import Help
from kiosk.games.blackjack.table_rules import Dealer, Rules, Ties
from kiosk.games.blackjack.totals import Aces
from kiosk.money import credits_range, times_bet
from kiosk.text import figure, ngettext, tr

ACES = {
    Aces.EITHER: tr("Aces count 1 or 11"),
    Aces.LOW: tr("Aces always count 1"),
    Aces.HIGH: tr("Aces always count 11"),
}
TIES = {
    Ties.PUSH: tr("Ties push"),
    Ties.DEALER: tr("Dealer wins ties"),
    Ties.DEALER_AT_21: tr("Ties push, but dealer wins at 21"),
}


def decks(rules: Rules) -> str:
    return ngettext("{n} deck", "{n} decks", rules.decks)


def headline(rules: Rules) -> str:
    if rules.has_naturals and (odds := rules.natural_pays):
        return tr("Blackjack pays {win} to {bet}", win=odds.numerator, bet=odds.denominator)
    return ACES[rules.aces]


def dealer_rule(rules: Rules) -> str:
    if rules.dealer is Dealer.CHASES:
        return tr("Dealer draws until level or ahead")
    if rules.aces is not Aces.EITHER:
        return tr("Dealer stands above 16")
    return (
        tr("Dealer hits soft 17") if rules.dealer_hits_soft_17 else tr("Dealer stands on all 17s")
    )


def help_for(rules: Rules, bets: Sequence[int]) -> Help:
    aim = tr(
        "Bet {bets}, and get nearer to 21 than the dealer. Over 21 loses at once.",
        bets=credits_range(bets),
    )
    cards = tr("Picture cards count 10. {aces}. {shoe}.", aces=ACES[rules.aces], shoe=_shoe(rules))
    play = tr(
        "Hit takes a card, and Stay ends your turn. {dealer}. {ties}.",
        dealer=dealer_rule(rules),
        ties=TIES[rules.ties],
    )
    return Help((aim, cards, play, *_options(rules)), tuple(_pays(rules)))


def _shoe(rules: Rules) -> str:
    if rules.shuffle_each_round:
        return tr("{decks}, shuffled every round", decks=decks(rules))
    return ngettext(
        "{decks}, shuffled at under {n} card",
        "{decks}, shuffled at under {n} cards",
        rules.shuffle_under,
        decks=decks(rules),
    )


def _options(rules: Rules) -> Iterator[str]:
    if rules.peeks:
        yield tr("Blackjack is 21 on the first two cards. Two blackjacks tie.")
    elif rules.has_naturals:
        yield tr("Blackjack is 21 on the first two cards. Yours is paid at once.")
    if rules.double and rules.split_to == 1:
        yield tr("Double the bet on any two cards, for one more card.")
    elif rules.doubles_split_hands:
        yield tr("Double the bet on any two cards, also after a split, for one more card.")
    elif rules.double:
        yield tr("Double the bet on any two cards, but not after a split, for one more card.")
    if rules.split_to > 1:
        yield tr(
            "Split equal values, up to {hands} hands. Split aces get one card each.",
            hands=rules.split_to,
        )
    if rules.insures:
        yield tr("Insurance, against a dealer's ace, costs half the bet.")
    if rules.surrender:
        yield tr("Surrender, as your first play, gives back half the bet.")


def _pays(rules: Rules) -> Iterator[tuple[str, str, str]]:
    if rules.has_naturals and (odds := rules.natural_pays):
        pay = times_bet(figure(float(odds + 1), ".4g"))
        yield tr("Blackjack"), tr("21 on the first two cards, not after a split"), pay
    yield tr("Win"), tr("Nearer to 21 than the dealer, or the dealer busts"), times_bet(2)
    if rules.ties is Ties.PUSH:
        yield tr("Push"), tr("Level with the dealer"), times_bet(1)
    elif rules.ties is Ties.DEALER_AT_21:
        yield tr("Push"), tr("Level with the dealer, under 21"), times_bet(1)
    if rules.insures:
        yield tr("Insurance"), tr("The dealer has blackjack"), tr("3 × its cost")
    if rules.surrender:
        yield tr("Surrender"), tr("You give up your first cards"), times_bet(figure(0.5))
