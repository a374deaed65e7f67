"""Every line that a card might use for one family of holds."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, reduce
from itertools import chain, combinations
from operator import or_
from typing import NamedTuple

import numpy as np

from kiosk.games.video_poker.strategy import phrases
from kiosk.games.video_poker.strategy.conditions import conditions
from kiosk.games.video_poker.strategy.holds import Family
from kiosk.games.video_poker.strategy.phrases import Phrase, TableRanks
from kiosk.games.video_poker.strategy.wording import Term
from kiosk.odds.arrays import Flags, Ints
from kiosk.text import Text, joined, ngettext

_LEAST_USEFUL_SHARE = 0.6  # of a line's holds; the search has no time for worse lines
_MIXED_WEIGHT = 10  # cards of mixed suits are dealt far more often than suited ones


@dataclass
class Description:
    """A line's words: a hand, then any conditions."""

    parts: tuple[Phrase, ...]
    size: int  # of its holds
    dropped: int  # wild cards that it discards

    @cached_property
    def effort(self) -> float:
        """Nobody has to learn to keep a full house, so a made hand takes none."""
        return 0 if self.is_made else 1 + sum(part.effort for part in self.parts)

    @property
    def terms(self) -> Term:
        terms = reduce(or_, (part.terms for part in self.parts))
        return terms | Term.DROP if self.dropped else terms

    @property
    def is_made(self) -> bool:
        return self.parts[0].is_made and len(self.parts) == 1 and not self.dropped

    def words(self) -> Text:
        words = [part.words() for part in self.parts]
        if self.dropped:
            words.append(
                ngettext("but drop {n} wild card", "but drop {n} wild cards", self.dropped)
            )
        return joined(", ", words)


class Vocabulary(NamedTuple):
    numbers: Ints  # of the holds that any of its lines fits, rising
    fits: Flags  # [line, hold]
    lines: list[Description]


def vocabulary(family: Family, table: TableRanks, useful: Flags, dealt: int) -> Vocabulary | None:
    """The lines whose holds are often `useful`. Of lines that fit alike, only the easiest."""
    if not useful.any():
        return None
    good, mixed = _as_bits(useful), _as_bits(~family.suited)

    def weight(holds: int) -> int:
        return holds.bit_count() + _MIXED_WEIGHT * (holds & mixed).bit_count()

    easiest: dict[int, Description] = {}
    for holds, parts in _combinations(family, table, useful):
        line = Description(parts, family.size, dealt - family.wilds)
        is_staple = family.size >= 4 and line.effort <= 1
        is_useful = is_staple or weight(holds & good) > _LEAST_USEFUL_SHARE * weight(holds)
        if is_useful and (holds not in easiest or line.effort < easiest[holds].effort):
            easiest[holds] = line
    if not easiest:
        return None
    used = np.flatnonzero(_as_flags(reduce(or_, easiest), len(useful)))
    fits = np.array([_as_flags(holds, len(useful))[used] for holds in easiest])
    return Vocabulary(family.numbers[used], fits, list(easiest.values()))


def _combinations(
    family: Family, table: TableRanks, useful: Flags
) -> Iterator[tuple[int, tuple[Phrase, ...]]]:
    """Each hand with up to two conditions, and a bit for each hold that they fit."""
    good = _as_bits(useful)
    by_kind = {
        kind: [(_as_bits(each.fits), each) for each in some]
        for kind, some in conditions(family, table).items()
    }
    for hand in chain(
        phrases.straights_and_flushes(family),
        phrases.matched_hands(family, table) if family.naturals else (),
        phrases.loose_cards(family, table, useful),
        phrases.hands_with_extras(family, table),
        phrases.pairs_with_draws(family, table),
    ):
        holds = _as_bits(hand.fits)
        if not holds & good:
            continue
        yield holds, (hand,)
        kinds = [
            [(holds & fits, each) for fits, each in some if holds & fits not in (0, holds)]
            for some in (by_kind.get(kind, []) for kind in (*hand.takes, "joker"))
        ]
        for narrowed, condition in chain(*kinds):
            yield narrowed, (hand, condition)
        for some, others in combinations(kinds, 2):
            for first_holds, first in some:
                for second_holds, second in others:
                    yield first_holds & second_holds, (hand, first, second)


def _as_bits(flags: Flags) -> int:
    return int.from_bytes(np.packbits(flags, bitorder="little").tobytes(), "little")


def _as_flags(bits: int, count: int) -> Flags:
    packed = np.frombuffer(bits.to_bytes(count // 8 + 1, "little"), dtype=np.uint8)
    return np.unpackbits(packed, count=count, bitorder="little").view(bool)
