"""The words of a strategy card. A phrase is in lower case until it starts a line."""

from collections.abc import Collection, Iterable
from enum import Flag, auto
from itertools import groupby

from kiosk.cards.card import DEUCE, RANK_LETTERS, TEN
from kiosk.cards.poker import HAND_SIZE, RANK_NAMES, Wild
from kiosk.games.video_poker.hand_meanings import one_of
from kiosk.text import Text, joined, ngettext, tr

OF_A_KIND = {
    2: tr("pair"),
    3: tr("three of a kind"),
    4: tr("four of a kind"),
    5: tr("five of a kind"),
}
_LONGEST_LIST = 4  # more ranks in a row than this are written as a range


class Term(Flag):
    """Words that a card explains if it uses them."""

    NONE = 0
    HIGH = auto()
    GAP = auto()
    OPEN = auto()
    SEVERAL = auto()  # a line names hands of different sizes
    DROP = auto()  # a line discards a wild card


def rank_name(rank: int) -> str:
    return "10" if rank == TEN else RANK_LETTERS[rank]


def any_rank_of(ranks: Collection[int]) -> Text:
    """Such as "J, Q or K", or "5–9 or A"."""
    names: list[str] = []
    for _, places in groupby(enumerate(sorted(ranks)), key=lambda each: each[1] - each[0]):
        run = [rank_name(rank) for _, rank in places]
        is_range = len(run) > 2 and len(ranks) > _LONGEST_LIST
        names += [joined("–", (run[0], run[-1]))] if is_range else run
    return one_of(names)


def all_ranks_of(ranks: Iterable[int]) -> Text:
    """Such as "K-Q-J"."""
    return joined("-", map(rank_name, sorted(ranks, reverse=True)))


def of_a_kind(size: int, ranks: Collection[int] | None) -> Text:
    if ranks is None:
        return OF_A_KIND[size]
    if len(ranks) > 1:
        return tr("{hand} ({ranks})", hand=OF_A_KIND[size], ranks=any_rank_of(ranks))
    name = RANK_NAMES[min(ranks) - DEUCE][1]
    return {
        2: tr("pair of {ranks}", ranks=name),
        3: tr("three {ranks}", ranks=name),
        4: tr("four {ranks}", ranks=name),
        5: tr("five {ranks}", ranks=name),
    }[size]


def two_pairs(some: Collection[int], others: Collection[int]) -> Text:
    return tr("{first} and {second}", first=of_a_kind(2, some), second=of_a_kind(2, others))


def with_kicker(size: int, ranks: Collection[int] | None, kickers: Collection[int]) -> Text:
    return tr("{hand} with kicker {ranks}", hand=of_a_kind(size, ranks), ranks=any_rank_of(kickers))


def with_two_cards(pair: Collection[int], first: Collection[int], second: Collection[int]) -> Text:
    return joined(" + ", (of_a_kind(2, pair), one_card(first), one_card(second)))


def with_others(size: int, ranks: Collection[int] | None, others: int) -> Text:
    hand = of_a_kind(size, ranks)
    return ngettext("{hand} and {n} more card", "{hand} and {n} more cards", others, hand=hand)


def one_card(ranks: Collection[int]) -> Text:
    return tr("one card ({ranks})", ranks=any_rank_of(ranks))


def named_cards(ranks: Collection[int], partners: Collection[int], suited: bool) -> Text:
    """Each of `ranks`, and one of `partners`."""
    if len(partners) == 1:
        cards = all_ranks_of([*ranks, *partners])
    else:
        cards = tr("{cards} with {ranks}", cards=all_ranks_of(ranks), ranks=any_rank_of(partners))
    return tr("suited {cards}", cards=cards) if suited else tr("{cards}, any suits", cards=cards)


def plus_wilds(cards: Text, wilds: int) -> Text:
    if not wilds:
        return cards
    return ngettext("wild card + {cards}", "wild cards + {cards}", wilds, cards=cards)


def only_wilds(wilds: int) -> Text:
    if not wilds:
        return tr("Nothing: draw five")
    if wilds == HAND_SIZE:
        return tr("all five wild cards")
    return ngettext("only the wild card", "only the wild cards", wilds)


def section_title(wilds: int) -> Text:
    return ngettext("{n} wild card", "{n} wild cards", wilds) if wilds else tr("No wild cards")


def notes(terms: Term, high: Collection[int], wild: Wild) -> tuple[Text, ...]:
    """What a reader needs beside the lines: the terms that they use, and how to settle a tie."""
    meanings = []
    if Term.HIGH in terms:
        meanings.append(tr("a high card is {ranks}", ranks=any_rank_of(high)))
    if Term.GAP in terms:
        meanings.append(tr("a gap is a rank missing between held cards"))
    if Term.OPEN in terms:
        meanings.append(tr("open means in a row, with no ace"))
    said = [tr("Here {meanings}.", meanings=joined("; ", meanings))] if meanings else []
    if Term.DROP in terms and wild.rank and wild.jokers:
        said.append(
            tr("Wild cards are held (drop the joker first) and count in hands, not ranks or gaps.")
        )
    elif wild != Wild.NONE:
        said.append(tr("Wild cards are held, and count in hands but not in ranks or gaps."))
    order = tr("suited cards, then the lowest (top card first, aces high), then the leftmost")
    if Term.SEVERAL in terms:
        order = tr("the hand named first, then {order}", order=order)
    return *said, tr("If a line fits two ways, prefer {order}.", order=order)
