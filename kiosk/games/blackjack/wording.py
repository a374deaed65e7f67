"""A table's rules in words: its help, and what is printed on its felt."""

from collections.abc import Iterator, Sequence

from kiosk.engine.game import BETS, Help
from kiosk.games.blackjack.side_bets import LABELS, PAIRS, POKER, ROWS
from kiosk.games.blackjack.table_rules import Dealer, Rules, Ties
from kiosk.games.blackjack.totals import Aces
from kiosk.money import credits_range, times_bet
from kiosk.text import figure, joined, ngettext, pgettext, tr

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
_SIDE_BETS = {
    PAIRS: tr("Pairs is a side bet on your first two cards."),
    POKER: tr("Poker is a side bet on your first two cards and the dealer's up card."),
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
        return tr("Dealer stays above 16")
    return tr("Dealer hits soft 17") if rules.dealer_hits_soft_17 else tr("Dealer stays on all 17s")


def charlie(rules: Rules) -> str:
    return tr("{n}-card Charlie wins", n=rules.charlie or 0)


def special_rules(rules: Rules) -> Iterator[str]:
    """What sets a table apart, in a few words each, and the most telling first."""
    if not rules.hole_card:
        yield tr("No hole card")
    if rules.charlie:
        yield charlie(rules)
    if isinstance(rules.double, str):
        yield tr("Double on {low} to 11", low=rules.double_totals[0])


def side_bet_names(rules: Rules) -> Iterator[str]:
    return (tr("{side_bet} side bet", side_bet=LABELS[pays.name]) for pays in rules.side_bets)


def odds_to_one(odds: int) -> str:
    return tr("{odds} to 1", odds=figure(odds))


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
    if rules.dealer_has_naturals:
        yield tr("Blackjack is 21 on the first two cards. Two blackjacks tie.")
    elif rules.has_naturals:
        yield tr("Blackjack is 21 on the first two cards. Yours is paid at once.")
    if not rules.hole_card and rules.has_naturals:
        yield tr(
            "The dealer's second card comes last. A dealer's blackjack also wins what you"
            " doubled or split."
        )
    elif not rules.hole_card:
        yield tr("The dealer's second card comes last.")
    if rules.charlie:
        yield tr("A Charlie, {n} cards that are not bust, wins at once.", n=rules.charlie)
    if rules.double:
        yield _doubling(rules)
    if rules.split_to > 1:
        splitting = tr("Split equal values, up to {hands} hands.", hands=rules.split_to)
        yield joined(" ", (splitting, _split_aces(rules)))
    if rules.insures:
        yield tr("Insurance, against a dealer's ace, costs half the bet.")
    if rules.surrender and rules.has_naturals and not rules.hole_card:
        yield tr("Surrender first, for half the bet back unless the dealer makes blackjack.")
    elif rules.surrender:
        yield tr("Surrender, as your first play, gives back half the bet.")
    if rules.side_bets:
        sizes = tr("A side bet takes {bets}, and its best row pays.", bets=credits_range(BETS))
        yield joined(" ", (*(_SIDE_BETS[pays.name] for pays in rules.side_bets), sizes))


def _doubling(rules: Rules) -> str:
    cards = tr("any two cards")
    if isinstance(rules.double, str):
        cards = tr("two cards that make a hard {low} to 11", low=rules.double_totals[0])
    if rules.split_to == 1:
        return tr("Double the bet on {cards}, for one more card.", cards=cards)
    if rules.double_after_split:
        return tr("Double the bet on {cards}, also after a split, for one more card.", cards=cards)
    return tr("Double the bet on {cards}, but not after a split, for one more card.", cards=cards)


def _split_aces(rules: Rules) -> str:
    again = rules.resplit_aces and rules.split_to > 2
    if rules.hit_split_aces and again:
        return tr("Split aces may be hit or split again, but not doubled.")
    if rules.hit_split_aces:
        return tr("Split aces may be hit, but not doubled or split again.")
    if again:
        return tr("Split aces get one card each, and may be split again.")
    return tr("Split aces get one card each.")


def _pays(rules: Rules) -> Iterator[tuple[str, str, str]]:
    if rules.has_naturals and (odds := rules.natural_pays):
        pay = times_bet(figure(float(odds + 1), ".4g"))
        yield tr("Blackjack"), tr("21 on the first two cards, not after a split"), pay
    yield tr("Win"), tr("Nearer to 21 than the dealer, or the dealer busts"), times_bet(2)
    if rules.charlie:
        yield tr("Charlie"), tr("{n} cards that are not bust", n=rules.charlie), times_bet(2)
    if rules.ties is Ties.PUSH:
        yield tr("Push"), tr("Level with the dealer"), times_bet(1)
    elif rules.ties is Ties.DEALER_AT_21:
        yield tr("Push"), tr("Level with the dealer, under 21"), times_bet(1)
    if rules.insures:
        yield (
            pgettext("a row of the pays", "Insurance"),
            tr("The dealer has blackjack"),
            tr("3 × its cost"),
        )
    if rules.surrender:
        yield (
            pgettext("a row of the pays", "Surrender"),
            tr("You give up your first cards"),
            times_bet(figure(0.5)),
        )
    for pays in rules.side_bets:
        for row, to_one in pays.odds:
            hand = ROWS[pays.name][row].meaning
            meaning = tr("{side_bet} bet: {hand}", side_bet=LABELS[pays.name], hand=hand)
            yield pays.title(row), meaning, odds_to_one(to_one)
