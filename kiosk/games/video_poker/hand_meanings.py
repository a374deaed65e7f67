"""What the help says that an owner's hand is."""

from collections.abc import Callable, Sequence

from kiosk.cards.card import DEUCE
from kiosk.cards.poker import RANK_NAMES
from kiosk.games.video_poker.pay_hands import ANY_RANK, ANY_WILDS, Form, PayHand
from kiosk.text import Text, as_text, joined, ngettext, tr

_LONGEST_LIST = 4  # a longer run of ranks is given by its ends
_ONE, _SEVERAL = range(2)  # which of a rank's names
_OF_ANY_RANK = {
    Form.ANY: tr("Any five cards"),
    Form.PAIR: tr("Two of one rank"),
    Form.THREE: tr("Three of one rank"),
    Form.FOUR: tr("Four of one rank"),
    Form.FIVE: tr("Five of one rank"),
}
_OF_RANKS: dict[Form, Callable[[str], str]] = {
    Form.PAIR: lambda ranks: tr("A pair of {ranks}", ranks=ranks),
    Form.THREE: lambda ranks: tr("Three {ranks}", ranks=ranks),
    Form.FOUR: lambda ranks: tr("Four {ranks}", ranks=ranks),
    Form.FIVE: lambda ranks: tr("Five {ranks}", ranks=ranks),
}


def meaning_of(hand: PayHand) -> str:
    words = _matching_cards(hand)
    if _is_a_long_run(hand.kicker):
        low, *_, high = _names(hand.kicker, _ONE)
        words = tr("{hand}, plus any card from {low} to {high}", hand=words, low=low, high=high)
    elif hand.kicker:
        words = tr("{hand}, plus any {rank}", hand=words, rank=one_of(_names(hand.kicker, _ONE)))
    if hand.natural:
        words = tr("{hand}, all as printed", hand=words)
    if hand.wilds == ANY_WILDS:
        return words
    if not (count := hand.wilds[0]):
        return tr("{hand}, with no wild card", hand=words)
    return ngettext(
        "{hand}, with exactly {n} wild card",
        "{hand}, with exactly {n} wild cards",
        count,
        hand=words,
    )


def _matching_cards(hand: PayHand) -> str:
    if hand.ranks == ANY_RANK:
        return _OF_ANY_RANK[hand.form]
    names = _names(hand.ranks, _SEVERAL)
    if _is_a_long_run(hand.ranks):
        low, *_, high = names
        return tr("{hand}, from {low} to {high}", hand=_OF_ANY_RANK[hand.form], low=low, high=high)
    return _OF_RANKS[hand.form](one_of(names))


def _is_a_long_run(ranks: frozenset[int]) -> bool:
    return len(ranks) > _LONGEST_LIST and max(ranks) - min(ranks) < len(ranks)


def _names(ranks: frozenset[int], number: int) -> list[str]:
    return [RANK_NAMES[rank - DEUCE][number] for rank in sorted(ranks)]


def one_of(choices: Sequence[str]) -> Text:
    """Such as "J, Q or K"."""
    *others, last = choices
    if not others:
        return as_text(last)
    return tr("{others} or {last}", others=joined(", ", others), last=last)
