"""Spelling help for the names of games, hands and wild cards, where a near name is another game."""

import re
from collections.abc import Iterable

from kiosk.errors import LONGEST_QUOTE, pick, spelling

_LEAST_LIKENESS = 0.62
_COUNTS = {"2": "two", "3": "three", "4": "four", "5": "five"}
# A word that says which cards or how many, in the singular.
_SPECIFIC = re.compile(
    r"[\dtjqka]+|one|two|three|four|five|six|sixe|seven|eight|nine|ten|jack|queen|king|ace|deuce"
    r"|trey|face|picture|court|low|high|red|black|club|diamond|heart|spade|suited|jokers?|wild"
    r"|natural|kicker|pair"
)


def name_meant(typed: str, names: Iterable[str]) -> str | None:
    """The nearest name that speaks of the same cards: for `flsuh`, but not for `five-aces`."""
    from difflib import get_close_matches

    typed = spelling(typed)[:LONGEST_QUOTE]
    alike = [name for name in names if _same_cards(_words(typed), _words(name))]
    return next(iter(get_close_matches(typed, alike, 1, _LEAST_LIKENESS)), None)


def pick_game(typed: str, names: Iterable[str]) -> str:
    return pick("game", typed, names, name_meant)


def _same_cards(typed: set[str], name: set[str]) -> bool:
    """A specific word may be missing only if some other word could be its misspelling."""
    from difflib import get_close_matches

    extra, missing = typed - name, name - typed
    if any(map(_SPECIFIC.fullmatch, extra)):
        return False
    return all(
        get_close_matches(word, extra) or any(word in run_together for run_together in extra)
        for word in missing
        if _SPECIFIC.fullmatch(word)
    )


def _words(name: str) -> set[str]:
    first, *rest = re.sub("-(of|and)-a-", "-", name).split("-")
    words = (_COUNTS.get(first, first), *rest)
    return {word if word == "jokers" else word.removesuffix("s") for word in words}
