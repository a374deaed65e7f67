"""A player who has only the printed card. It imports nothing from the cabinet."""

import re
from collections import Counter
from itertools import combinations, permutations
from typing import NamedTuple

RANKS = {name: rank for rank, name in enumerate([*"23456789", "10", *"jqka"], 2)}
PLURALS = ["twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines", "tens"]
PLURALS += ["jacks", "queens", "kings", "aces"]
SIZES = {"pair": 2, "three": 3, "four": 4, "five": 5}
STRAIGHTS = [{14, 2, 3, 4, 5}, *(set(range(low, low + 5)) for low in range(2, 11))]
TIE_RULE = "suited cards, then the lowest (top card first, aces high), then the leftmost."
LIST = r"((?:10|[2-9jqka]|–|, | or )+)"


class Held(NamedTuple):
    ranks: tuple[int, ...]  # of the cards that are not wild, highest first
    wilds: int
    suited: bool
    suit_discarded: bool = False
    joker: bool = False

    @property
    def size(self):
        return len(self.ranks) + self.wilds

    @property
    def in_a_straight(self):
        unpaired = len(set(self.ranks)) == len(self.ranks)
        return unpaired and any(set(self.ranks) <= run for run in STRAIGHTS)

    @property
    def gaps(self):
        ace_low = [1 if rank == 14 else rank for rank in self.ranks]
        return min(max(each) - min(each) + 1 for each in (self.ranks, ace_low)) - len(self.ranks)


DRAWS = {
    "royal flush": lambda h: h.suited and all(rank >= 10 for rank in h.ranks),
    "straight flush": lambda h: h.suited and h.in_a_straight,
    "flush": lambda h: h.suited,
    "straight": lambda h: h.in_a_straight,
    "open straight": lambda h: h.in_a_straight and not h.gaps and 14 not in h.ranks,
}


def ranks_in(words):
    runs = [[RANKS[end] for end in item.split("–")] for item in re.split(", | or ", words)]
    return {rank for run in runs for rank in range(run[0], run[-1] + 1)}


def condition(words, high):
    """A test of held cards, or None if the words are no condition."""
    fixed = {
        "with the joker": lambda h: h.joker,
        "no joker": lambda h: not h.joker,
        "none of its suit discarded": lambda h: not h.suit_discarded,
        "no gaps": lambda h: h.gaps == 0,
        "no ace": lambda h: 14 not in h.ranks,
    }
    if m := re.fullmatch(r"at most (\d) gaps?", words):
        return lambda h: h.gaps <= int(m[1])
    if m := re.fullmatch(r"(\d)\+ high cards?", words):
        return lambda h: sum(rank in high for rank in h.ranks) >= int(m[1])
    if m := re.fullmatch(r"none below (\w+)|none above (\w+)|all (\w+) to (\w+)", words):
        low, top = RANKS[m[1] or m[3] or "2"], RANKS[m[2] or m[4] or "a"]
        return lambda h: all(low <= rank <= top for rank in h.ranks)
    if m := re.fullmatch(f"including {LIST}", words):
        return lambda h: not ranks_in(m[1]).isdisjoint(h.ranks)
    return fixed.get(words)


def matching(words, high):
    """A test for a pair or the like, with whatever is held beside it."""
    named = {"high pair": high, "low pair": set(RANKS.values()) - high}
    m = re.fullmatch(
        rf"((?:high |low )?(pair|three|four|five)(?: of a kind)?)(?: \({LIST}\)| (?:of )?(\w+s))?"
        rf"(?: with kicker {LIST}| and (\d) more cards?)?",
        words,
    )
    assert m, f"cannot read {words!r}"
    count, others = SIZES[m[2]], 1 if m[5] else int(m[6] or 0)
    ranks = {PLURALS.index(m[4]) + 2} if m[4] else ranks_in(m[3]) if m[3] else RANKS.values()
    ranks, kickers = named.get(m[1], ranks), m[5] and ranks_in(m[5])
    return lambda h: (
        h.size == count + others
        and any(
            h.ranks.count(rank) + h.wilds >= count
            and (not kickers or kickers & set(h.ranks) - {rank})
            for rank in h.ranks
            if rank in ranks
        )
    )


def hand(words, high):
    """A test of held cards, for a line without its conditions."""
    words = re.sub(r"^wild cards? \+ ", "", words).replace("wild royal", "royal flush")
    if words in ("nothing: draw five", "all five wild cards") or words.startswith("only the wild"):
        return lambda h: not h.ranks
    if m := re.fullmatch(rf"(?:(\d) to an? )?({'|'.join(DRAWS)})", words):
        return lambda h: h.size == int(m[1] or 5) and DRAWS[m[2]](h)
    if words in ("two pair", "full house"):
        size, most = (4, 2) if words == "two pair" else (5, 3)
        return lambda h: (
            h.size == size and len(set(h.ranks)) <= 2 and max(Counter(h.ranks).values()) <= most
        )
    if m := re.fullmatch(r"(any )?(\d) (suited )?(high |unpaired )?cards?", words):
        return lambda h: (
            len(h.ranks) == int(m[2])
            and (h.suited or not m[3])
            and (m[4] != "high " or set(h.ranks) <= high)
            and (m[4] != "unpaired " or len(set(h.ranks)) == len(h.ranks))
        )
    if m := re.fullmatch(rf"one card \({LIST}\)", words):
        return lambda h: len(h.ranks) == 1 and h.ranks[0] in ranks_in(m[1])
    if m := re.fullmatch(rf"(suited )?([-0-9jqka]+)(?: with {LIST})?(, any suits)?", words):
        ranks = [RANKS[name] for name in m[2].split("-")]
        choices = [[*ranks, other] for other in ranks_in(m[3])] if m[3] else [ranks]
        wanted = {tuple(sorted(each, reverse=True)) for each in choices}
        return lambda h: h.ranks in wanted and (h.suited or bool(m[4]))
    if m := re.fullmatch(rf"(pair.*) \+ one card \({LIST}\) \+ one card \({LIST}\)", words):
        pair, some, others = matching(m[1], high), ranks_in(m[2]), ranks_in(m[3])
        return lambda h: (
            (h.size, len(h.ranks), len(set(h.ranks))) == (4, 4, 3)
            and any(
                pair(Held((a, b), 0, False)) and c in some and d in others
                for a, b, c, d in permutations(h.ranks)
            )
        )
    if m := re.fullmatch(r"(pair.*) and (pair.*)", words):
        first, second = matching(m[1], high), matching(m[2], high)
        return lambda h: (
            h.size == 4
            and len(set(h.ranks)) == 2
            and any(
                first(Held(a, 0, False)) and second(Held(b, 0, False))
                for a, b in permutations((h.ranks[:2], h.ranks[2:]))
            )
        )
    return matching(words, high)


def read_line(words, high):
    """How many wild cards a line drops, and a test for each hand that it names."""
    dropped = 0
    if m := re.fullmatch(r"(.*), but drop (\d) wild cards?", words):
        words, dropped = m[1], int(m[2])
    if re.fullmatch(r"([a-z ]{4,}, )*[a-z ]{4,} or [a-z ]{4,}", words):
        return dropped, [hand(each, high) for each in re.split(", | or ", words)]
    tests = []
    for comma in reversed(list(re.finditer(", ", words))):
        if test := condition(words[comma.end() :], high):
            words, tests = words[: comma.start()], [test, *tests]
    tests.insert(0, hand(words, high))
    return dropped, [lambda h: all(test(h) for test in tests)]


class Reader:
    def __init__(self, printed):
        prose = " ".join(printed.split())
        assert TIE_RULE in prose
        high = re.search(r"a high card is (.*?)[;.]", prose)
        high = ranks_in(high[1].lower()) if high else set()
        self.takes_first_named = "prefer the hand named first" in prose
        self.drops_joker_first = "drop the joker first" in prose
        self.sections, wilds = {}, 0
        for row in printed.lower().splitlines():
            if m := re.fullmatch(r"(\d) wild cards?", row):
                wilds = int(m[1])
            elif m := re.match(r" *(\d+)  (.+?)  ", row):
                self.sections.setdefault(wilds, []).append((int(m[1]), *read_line(m[2], high)))

    def turn(self, held, dealt):
        """What sorts the holds of a deal with `dealt` wild cards, or None if no line fits."""
        if held.joker and held.wilds < dealt and self.drops_joker_first:
            return None
        for number, dropped, hands in self.sections[dealt]:
            for place, fits in enumerate(hands if held.wilds == dealt - dropped else ()):
                if fits(held):
                    return number, place * self.takes_first_named, not held.suited, held.ranks
        return None

    def play(self, cards, wild_rank=None):
        """The number of the line to follow and the places to hold, for cards such as "Th"."""
        wild = [card == "Jk" or card[0] == wild_rank for card in cards]
        turns = []
        for places in (each for size in range(6) for each in combinations(range(5), size)):
            natural = [cards[place] for place in places if not wild[place]]
            suits = {card[1] for card in natural}
            rest = [cards[n] for n in range(5) if n not in places and not wild[n]]
            held = Held(
                tuple(sorted(("23456789TJQKA".index(c[0]) + 2 for c in natural), reverse=True)),
                wilds=len(places) - len(natural),
                suited=len(suits) <= 1,
                suit_discarded=any(card[1] in suits for card in rest),
                joker=any(cards[place] == "Jk" for place in places),
            )
            if turn := self.turn(held, sum(wild)):
                turns.append((turn, places))
        turn, places = min(turns)
        return turn[0], set(places)
