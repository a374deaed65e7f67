"""The phrases that lines are made of: hands such as "4 to a flush" or "pair of aces"."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import NamedTuple

import numpy as np

from kiosk.cards.card import ACE, RANKS, TEN
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.video_poker.best_play import Schedule
from kiosk.games.video_poker.pay_hands import Form
from kiosk.games.video_poker.strategy import wording
from kiosk.games.video_poker.strategy.holds import Family
from kiosk.games.video_poker.strategy.wording import Term
from kiosk.odds.arrays import Flags
from kiosk.text import Text, ngettext, tr

RankSet = frozenset[int]
Words = Callable[[], Text]  # made late, since few of the thousands of phrases are ever printed


def ready(words: Text) -> Words:
    """Words that are made already."""
    return lambda: words


class Phrase(NamedTuple):
    fits: Flags  # for each hold of a family
    words: Words
    effort: float = 0  # how much harder it makes a line to learn; a plain line is 1
    terms: Term = Term.NONE
    is_made: bool = False  # a finished hand, named in a word or two
    takes: tuple[str, ...] = ()  # the kinds of condition that may follow it


class TableRanks:
    """The sets of ranks that are worth naming on one pay table."""

    def __init__(self, schedule: Schedule) -> None:
        wild, hands, pays = schedule
        self.natural = [rank for rank in RANKS if rank != wild.rank]
        every = frozenset(self.natural)
        pairs = [
            (hand.ranks, pay)
            for hand, pay in zip(hands, pays, strict=True)
            if hand.form is Form.PAIR and not hand.kicker
        ]
        paid = {rank: max((pay for of, pay in pairs if rank in of), default=0) for rank in every}
        self.high = frozenset(rank for rank in every if paid[rank] > min(paid.values()))
        named = {hand.ranks & every for hand in hands if hand.form is not Form.STRAIGHT}
        named |= {hand.kicker & every for hand in hands} | {self.high}
        self.named = sorted(named - {every, frozenset()}, key=sorted)
        self.kicked_pairs = [
            (hand.ranks & every, hand.kicker & every)
            for hand in hands
            if hand.form is Form.PAIR and hand.kicker
        ]
        self.singles = [frozenset({rank}) for rank in self.natural]
        ends = combinations(range(len(every) + 1), 2)
        runs = [frozenset(self.natural[low:high]) for low, high in ends]
        self.choices = [ranks for ranks in (*self.named, *runs) if ranks != every]


def matched_hands(family: Family, table: TableRanks) -> Iterator[Phrase]:
    """Pairs and the like."""
    size, wilds = family.size, family.wilds
    if family.naturals > 1 or size == HAND_SIZE:
        alike = family.different == 1
        yield Phrase(alike, partial(wording.of_a_kind, size, None), is_made=size > 2)
        if size == 2 and table.high:  # these read better than a bare "pair"
            high = family.count(table.high) > 0
            yield Phrase(alike & high, ready(tr("high pair")), -0.01, Term.HIGH)
            yield Phrase(alike & ~high, ready(tr("low pair")), -0.01, Term.HIGH)
        for ranks in table.choices:
            fits = alike & family.among(ranks)[:, 0]
            yield Phrase(fits, partial(wording.of_a_kind, size, ranks), _effort(ranks, table))
    if size == HAND_SIZE:
        fits = (family.different <= 2) & (family.copies <= 3).all(axis=1)
        yield Phrase(fits, ready(tr("full house")), is_made=True, takes=("rank",))
    if size == 4 and wilds < 2:
        fits = (family.different == 2) & (family.copies <= 2).all(axis=1)
        yield Phrase(fits, ready(tr("two pair")), is_made=True, takes=("rank",))
        for some, others in combinations(table.named + table.singles, 2) if not wilds else ():
            first, second = family.among(some), family.among(others)
            both = first[:, 0] & second[:, -1] | first[:, -1] & second[:, 0]
            yield Phrase(fits & both, partial(wording.two_pairs, some, others), 0.6)


def hands_with_extras(family: Family, table: TableRanks) -> Iterator[Phrase]:
    """Pairs and the like, with a kicker or with cards that keep a wild card out."""
    for matched in range(max(2, family.wilds + 1), family.size):
        others = family.size - matched
        for ranks in (None, *table.named, *table.singles):
            main = family.among(ranks or RANKS) & (family.copies >= matched - family.wilds)
            effort = 0.5 + (_effort(ranks, table) if ranks else 0)
            words = partial(wording.with_others, matched, ranks, others)
            yield Phrase(main.sum(axis=1) > 0, words, effort)
            if others == 1 and family.naturals > 1:
                for kickers in (*table.named, *table.singles):
                    kicker = family.among(kickers)
                    fits = main[:, 0] & kicker[:, -1] | main[:, -1] & kicker[:, 0]
                    words = partial(wording.with_kicker, matched, ranks, kickers)
                    yield Phrase(fits & (family.different == 2), words, effort + 0.1)


def pairs_with_draws(family: Family, table: TableRanks) -> Iterator[Phrase]:
    """A pair, beside a kicker and a card that it would be the kicker of."""
    if (family.size, family.wilds) != (4, 0):
        return
    singles = (family.copies == 1) & (family.different == 3)[:, None]
    for ranks, kickers in table.kicked_pairs:
        first, second = family.among(ranks) & singles, family.among(kickers) & singles
        both = first.any(axis=1) & second.any(axis=1) & ((first | second).sum(axis=1) == 2)
        for paired in table.named:
            fits = both & (family.among(paired) & ~singles).any(axis=1)
            yield Phrase(fits, partial(wording.with_two_cards, paired, ranks, kickers), 1)


def straights_and_flushes(family: Family) -> Iterator[Phrase]:
    """Made, or drawn to."""
    if family.naturals < 2:
        return
    size, suited, span = family.size, family.suited, family.span()
    straight = family.unpaired & (span <= HAND_SIZE)
    royal = suited & (family.ranks[:, 0] >= TEN)
    if size == HAND_SIZE:
        made = partial(Phrase, is_made=True, takes=("rank",))
        yield made(royal, ready(tr("wild royal")) if family.wilds else ready(tr("royal flush")))
        yield made(straight & suited, ready(tr("straight flush")))
        yield made(suited, ready(tr("flush")))
        yield made(straight, ready(tr("straight")))
        return
    draw = partial(Phrase, effort=0.3 if size == 2 else 0)  # two cards are easier to name
    in_a_row = "gaps", "high", "range"
    yield draw(royal, ready(tr("{n} to a royal flush", n=size)), takes=("rank", "suit"))
    words = ready(tr("{n} to a straight flush", n=size))
    yield draw(straight & suited, words, takes=(*in_a_row, "suit"))
    yield draw(suited, ready(tr("{n} to a flush", n=size)), takes=("high", "rank"))
    yield draw(straight, ready(tr("{n} to a straight", n=size)), takes=in_a_row)
    if family.naturals == 4:
        is_open = straight & (span == size) & (family.ranks[:, -1] < ACE)
        words = ready(tr("4 to an open straight"))
        yield Phrase(is_open, words, 0, Term.OPEN, takes=("high", "rank"))


def loose_cards(family: Family, table: TableRanks, useful: Flags) -> Iterator[Phrase]:
    """Cards that are held for their ranks. `useful` marks the holds that are ever best."""
    n, every = family.naturals, np.ones_like(family.suited)
    if not n:
        yield Phrase(every, partial(wording.only_wilds, family.wilds))
        return
    high = family.count(table.high) == n
    phrases = [
        Phrase(high, ready(ngettext("{n} high card", "{n} high cards", n)), 0, Term.HIGH),
        Phrase(every, ready(ngettext("any {n} card", "any {n} cards", n)), 0.3),
    ]
    words: Words
    if n == 1:
        for ranks in table.choices:
            fits, words = family.count(ranks) > 0, partial(wording.one_card, ranks)
            phrases.append(Phrase(fits, words, _effort(ranks, table), takes=("suit",)))
    else:
        words = ready(tr("{n} suited high cards", n=n))
        phrases.append(Phrase(high & family.suited, words, 0, Term.HIGH))
        words = ready(tr("{n} unpaired cards", n=n))
        phrases.append(Phrase(family.unpaired, words, 0.3, takes=("high", "rank")))
        phrases += _named_cards(family, table, useful)
    for phrase in phrases:
        yield phrase._replace(words=partial(_plus_wilds, phrase.words, family.wilds))


def _named_cards(family: Family, table: TableRanks, useful: Flags) -> Iterator[Phrase]:
    """Such as "suited K-Q-J", or "suited 10 with J, Q or K"."""
    if family.naturals == HAND_SIZE:
        return
    bits = (1 << family.ranks).sum(axis=1) * family.unpaired
    memorable = useful & family.unpaired & ((family.span() <= HAND_SIZE) | (family.naturals <= 3))
    for suited in (True, False):
        right_suits, takes = family.suited | (not suited), ("suit",) if suited else ()
        named = family.ranks[memorable & (family.suited == suited)].tolist()
        for *ranks, last in named:
            fits = right_suits & (bits == sum(1 << rank for rank in (*ranks, last)))
            words = partial(wording.named_cards, ranks, [last], suited)
            yield Phrase(fits, words, 0.2, takes=takes)
        for rank in table.natural if family.naturals == 2 else ():
            partners = {a + b - rank for a, b in named if rank in (a, b)}
            with_rank = right_suits & family.unpaired & (family.count([rank]) > 0)
            for choice in table.choices:
                if len(choice) > 1 and choice <= partners:
                    words = partial(wording.named_cards, [rank], choice, suited)
                    yield Phrase(with_rank & (family.count(choice) > 0), words, 0.35, takes=takes)


def _effort(ranks: RankSet, table: TableRanks) -> float:
    return 0.1 if len(ranks) == 1 else 0.2 if ranks in table.named else 0.3


def _plus_wilds(words: Words, wilds: int) -> Text:
    return wording.plus_wilds(words(), wilds)
