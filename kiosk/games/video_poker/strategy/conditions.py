"""The conditions that may narrow a hand in a line, such as "no gaps" or "none below 5"."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations

from kiosk.cards.card import ACE
from kiosk.cards.poker import HAND_SIZE
from kiosk.games.video_poker.strategy.holds import Family
from kiosk.games.video_poker.strategy.phrases import Phrase, RankSet, TableRanks, ready
from kiosk.games.video_poker.strategy.wording import Term, any_rank_of, rank_name
from kiosk.text import Text, ngettext, tr


def conditions(family: Family, table: TableRanks) -> dict[str, list[Phrase]]:
    """By the kinds that `Phrase.takes` names. Any hand may take one about the joker."""
    found = {
        "joker": [
            Phrase(family.has_joker, ready(tr("with the joker")), 0.3),
            Phrase(~family.has_joker, ready(tr("no joker")), 0.3),
        ],
        "suit": [Phrase(~family.discards_suit, ready(tr("none of its suit discarded")), 2)],
    }
    if family.naturals > 1:
        found["gaps"], found["high"] = list(_gaps(family)), list(_high_cards(family, table))
        found["rank"] = list(_ranks(family, table))
        found["range"] = [*found["rank"], *_ranges(family, table)]
    return found


def _gaps(family: Family) -> Iterator[Phrase]:
    gaps = family.span() - family.naturals
    yield Phrase(gaps == 0, ready(tr("no gaps")), 0.2, Term.GAP)
    for most in range(1, HAND_SIZE - family.naturals):
        words = ready(ngettext("at most {n} gap", "at most {n} gaps", most))
        yield Phrase(gaps <= most, words, 0.25, Term.GAP)


def _high_cards(family: Family, table: TableRanks) -> Iterator[Phrase]:
    highs = family.count(table.high)
    for least in range(1, family.naturals + 1):
        words = ready(ngettext("{n}+ high card", "{n}+ high cards", least))
        yield Phrase(highs >= least, words, 0.2, Term.HIGH)


def _ranks(family: Family, table: TableRanks) -> Iterator[Phrase]:
    lowest, highest = family.ranks[:, 0], family.ranks[:, -1]
    yield Phrase(highest < ACE, ready(tr("no ace")), 0.2)
    for rank in table.natural[1:-1]:
        yield Phrase(lowest >= rank, ready(tr("none below {rank}", rank=rank_name(rank))), 0.3)
        yield Phrase(highest <= rank, ready(tr("none above {rank}", rank=rank_name(rank))), 0.3)
    for ranks in (*table.named, table.singles[-1]):
        yield Phrase(family.count(ranks) > 0, partial(_including, ranks), 0.35)


def _ranges(family: Family, table: TableRanks) -> Iterator[Phrase]:
    for low, high in combinations(table.natural[1:-1], 2):
        words = ready(tr("all {low} to {high}", low=rank_name(low), high=rank_name(high)))
        yield Phrase((family.ranks[:, 0] >= low) & (family.ranks[:, -1] <= high), words, 0.4)


def _including(ranks: RankSet) -> Text:
    return tr("including {ranks}", ranks=any_rank_of(ranks))
