"""What Three Cards says: its help, and how a round ended."""

from collections.abc import Mapping, Sequence

from kiosk.engine.game import Help
from kiosk.engine.table import Result
from kiosk.games.three_card.hands import HandClass, Strength
from kiosk.money import credits_range
from kiosk.text import ngettext, tr


def to_one(odds: int) -> str:
    return tr("{odds} to 1", odds=odds)


def verdict(result: Result, mine: Strength, theirs: Strength | None) -> str:
    """How the round ended, in words. `theirs` is None after a fold."""
    if theirs is None:
        return tr("You fold")
    if not theirs.qualifies:
        return tr("The dealer lacks queen high: the ante wins")
    if result is Result.PUSH:
        return tr("A tie: your bets come back")
    if mine.caption == theirs.caption:
        won = result is Result.WIN
        return tr("You win on the kicker") if won else tr("The dealer wins on the kicker")
    return tr("You beat the dealer") if result is Result.WIN else tr("The dealer wins")


def help_for(
    bets: Sequence[int], bonus: Mapping[HandClass, int], pair: Mapping[HandClass, int]
) -> Help:
    rules = (
        tr(
            "Ante {bets} and press Deal. You and the dealer get three cards each, from one deck.",
            bets=credits_range(bets),
        ),
        tr("Fold and lose the ante, or Play for the same again. A deal needs credits for both."),
        tr("The dealer needs queen high. Without it the ante wins 1 to 1 and the play bet pushes."),
        tr("With it, the higher hand wins both bets at 1 to 1, and a tie pushes."),
        tr(
            "Best first: straight flush, three of a kind, straight, flush, pair, high card."
            " A 2 3 is the lowest straight."
        ),
        tr("The ante bonus is paid on a hand that you play, whatever the dealer holds."),
        tr("Pair is a side bet on your three cards alone. It is paid even if you fold."),
    )
    bonuses = (
        (hand.title, tr("Ante bonus"), ngettext("{n} ante more", "{n} antes more", antes))
        for hand, antes in bonus.items()
        if antes
    )
    side_bet = (
        (tr("Pair bet: {hand}", hand=hand.title.lower()), tr("Side bet"), to_one(odds))
        for hand, odds in pair.items()
    )
    win = tr("Win"), tr("The ante, and the play bet if the dealer has queen high"), to_one(1)
    return Help(rules, (win, *bonuses, *side_bet))
