"""Advice for keys that builders know by other names, where the nearest spelling would mislead."""

import re
from collections.abc import Mapping

from kiosk.errors import LONGEST_QUOTE, InputError, quoted, spelling
from kiosk.fields import Fields, Reader

# A pattern to look for in the key, and the advice. The first that matches is given.
SIDE_BET_ADVICE = {
    "pair": "write side_bets.pairs = { suited = 25, coloured = 12, mixed = 6 }",
    r"21.*3|twenty.*three|poker": "write side_bets.poker = { straight = 10, flush = 5 }",
}
RULE_ADVICE = {
    "euro|e?nhc|hole|no-?peek": "for the European game, write hole_card = false",
    "^(no|not|dont)-": "leave out the negative, and set the rule to false",
    "double.*ace": "split aces are never doubled, so remove it",
    "double-after-hit|redouble": "a double is only ever on two cards, so remove it",
    "^double-(?!af)": 'write double = "9-11" or "10-11", or true for any two cards',
    "^(?!.*(hit|resplit)).*split.*ace": "the rules for aces are resplit_aces and hit_split_aces",
    "^re-?splits?(-to|-hands)?$|max.*(split|hand)": "split_to is the most hands that splits make",
    "stand|[sh]17": "write dealer_hits_soft_17 = false for a dealer who stands, or true",
    "early|surrender-": "the only surrender is late surrender: surrender = true",
    "charl|trick": "write charlie = 5, 6 or 7, for the number of cards that wins",
    "side.*(min|max)|(min|max).*side": "a side bet is always 1 to 5 credits, so remove it",
    **SIDE_BET_ADVICE,
}


def advise(fields: Fields, advice: Mapping[str, str]) -> None:
    """Refuses each key that nobody asked for and that a pattern matches."""
    known = set(map(spelling, fields.asked))
    for key in fields:
        word = spelling(key)[:LONGEST_QUOTE]
        matches = (words for pattern, words in advice.items() if re.search(pattern, word))
        if word not in known and (words := next(matches, None)):
            fields.get(key, _refusal(f"unknown key {quoted(key)}; {words}"), None)


def _refusal(message: str) -> Reader[None]:
    def refuse(value: object) -> None:
        raise InputError(message)

    return refuse
