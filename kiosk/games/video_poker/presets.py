"""The built-in pay tables, in the form of `[games.NAME]` and in the lobby's order."""

from kiosk.engine.game import Definition
from kiosk.text import tr

ROYAL = [250, 500, 750, 1000, 4000]
JACKS_OR_BETTER = {
    "royal-flush": ROYAL,
    "straight-flush": 50,
    "four-of-a-kind": 25,
    "full-house": 9,
    "flush": 6,
    "straight": 4,
    "three-of-a-kind": 3,
    "two-pair": 2,
    "jacks-or-better": 1,
}
OWN_HANDS: dict[str, Definition] = {
    "four-faces": {"hand": "four-of-a-kind", "ranks": "J Q K", "title": tr("Four J, Q, K")},
    "four-aces-eights": {"hand": "four-of-a-kind", "ranks": "8 A", "title": tr("Four aces or 8s")},
    "four-sevens": {
        "hand": "four-of-a-kind",
        "ranks": "7",
        "natural": True,
        "title": tr("Four sevens"),
    },
    "four-deuces-ace": {
        "hand": "four-of-a-kind",
        "ranks": "2",
        "kicker": "A",
        "natural": True,
        "title": tr("Four deuces + A"),
    },
    "five-aces": {"hand": "five-of-a-kind", "ranks": "A", "title": tr("Five aces")},
    "five-3-5": {"hand": "five-of-a-kind", "ranks": "3 4 5", "title": tr("Five 3–5")},
    "five-wilds": {"wilds": 5, "title": tr("Four deuces + joker")},
}


def _table(title: str, pays: Definition, wild: str = "none") -> Definition:
    """A preset with the usual royal flush, and those of OWN_HANDS that it pays for."""
    own = {key: OWN_HANDS[key] for key in pays if key in OWN_HANDS}
    return {"title": title, "wild": wild, "own_hands": own, "pays": {"royal-flush": ROYAL, **pays}}


def _lower(*pays: int) -> dict[str, int]:
    """The pays from a full house down, as far as they are given."""
    hands = ("full-house", "flush", "straight", "three-of-a-kind", "two-pair", "jacks-or-better")
    return dict(zip(hands, pays, strict=False))


PRESETS: dict[str, Definition] = {
    "jacks-or-better": {"title": tr("Jacks or Better"), "pays": JACKS_OR_BETTER},
    "jacks-or-better-8-5": {
        "title": tr("Jacks or Better 8/5"),
        "pays": {
            "royal-flush": 800,
            "straight-flush": 50,
            "four-of-a-kind": 25,
            "full-house": 8,
            "flush": 5,
            "straight": 4,
            "three-of-a-kind": 3,
            "two-pair": 2,
            "jacks-or-better": 1,
        },
    },
    "bonus-poker": {
        "title": tr("Bonus Poker"),
        "pays": {
            "royal-flush": ROYAL,
            "straight-flush": 50,
            "four-aces": 80,
            "four-2-4": 40,
            "four-5-k": 25,
            "full-house": 8,
            "flush": 5,
            "straight": 4,
            "three-of-a-kind": 3,
            "two-pair": 2,
            "jacks-or-better": 1,
        },
    },
    "double-bonus": {
        "title": tr("Double Bonus"),
        "pays": {
            "royal-flush": ROYAL,
            "straight-flush": 50,
            "four-aces": 160,
            "four-2-4": 80,
            "four-5-k": 50,
            "full-house": 10,
            "flush": 7,
            "straight": 5,
            "three-of-a-kind": 3,
            "two-pair": 1,
            "jacks-or-better": 1,
        },
    },
    "double-double-bonus": {
        "title": tr("Double Double Bonus"),
        "pays": {
            "royal-flush": ROYAL,
            "straight-flush": 50,
            "four-aces-kicker": 400,
            "four-2-4-kicker": 160,
            "four-aces": 160,
            "four-2-4": 80,
            "four-5-k": 50,
            "full-house": 9,
            "flush": 6,
            "straight": 4,
            "three-of-a-kind": 3,
            "two-pair": 1,
            "jacks-or-better": 1,
        },
    },
    "deuces-wild": {
        "title": tr("Deuces Wild"),
        "wild": "deuces",
        "pays": {
            "royal-flush": ROYAL,
            "four-deuces": 200,
            "wild-royal-flush": 25,
            "five-of-a-kind": 15,
            "straight-flush": 9,
            "four-of-a-kind": 5,
            "full-house": 3,
            "flush": 2,
            "straight": 2,
            "three-of-a-kind": 1,
        },
    },
    "joker-poker": {
        "title": tr("Joker Poker"),
        "wild": "joker",
        "pays": {
            "royal-flush": ROYAL,
            "five-of-a-kind": 200,
            "wild-royal-flush": 100,
            "straight-flush": 50,
            "four-of-a-kind": 20,
            "full-house": 7,
            "flush": 5,
            "straight": 3,
            "three-of-a-kind": 2,
            "two-pair": 1,
            "kings-or-better": 1,
        },
    },
    "triple-play": {"title": tr("Three-Hand Jacks"), "hands": 3, "pays": JACKS_OR_BETTER},
    "tens-or-better": _table(
        tr("Tens or Better"),
        {"straight-flush": 50, "four-of-a-kind": 25, **_lower(6, 5, 4, 3, 2), "tens-or-better": 1},
    ),
    "bonus-deluxe": _table(
        tr("Bonus Deluxe"),
        {"straight-flush": 50, "four-of-a-kind": 80, **_lower(9, 6, 4, 3, 1, 1)},
    ),
    "triple-double-bonus": _table(
        tr("Triple Double Bonus"),
        {"four-aces-kicker": 800, "four-2-4-kicker": 400, "four-aces": 160, "four-2-4": 80}
        | {"straight-flush": 50, "four-5-k": 50, **_lower(9, 7, 4, 2, 1, 1)},
    ),
    "aces-and-faces": _table(
        tr("Aces and Faces"),
        {"four-aces": 80, "straight-flush": 50, "four-faces": 40, "four-of-a-kind": 25}
        | _lower(8, 5, 4, 3, 2, 1),
    ),
    "aces-and-eights": _table(
        tr("Aces and Eights"),
        {"four-aces-eights": 80, "straight-flush": 50, "four-sevens": 50, "four-of-a-kind": 25}
        | _lower(8, 5, 4, 3, 2, 1),
    ),
    "bonus-deuces": _table(
        tr("Bonus Deuces"),
        {"four-deuces-ace": 400, "four-deuces": 200, "five-aces": 80, "five-3-5": 40}
        | {"wild-royal-flush": 25, "five-of-a-kind": 20, "straight-flush": 9, "four-of-a-kind": 4}
        | _lower(4, 3, 1, 1),
        wild="deuces",
    ),
    "sevens-wild": _table(
        tr("Sevens Wild"),
        {"four-sevens": 200, "wild-royal-flush": 25, "five-of-a-kind": 15, "straight-flush": 9}
        | {"four-of-a-kind": 5, **_lower(3, 2, 2, 1)},
        wild="sevens",
    ),
    "two-jokers": _table(
        tr("Two Jokers"),
        {"wild-royal-flush": 100, "five-of-a-kind": 50, "straight-flush": 25, "four-of-a-kind": 8}
        | _lower(5, 4, 3, 2, 1),
        wild="two-jokers",
    ),
    "deuces-and-joker": _table(
        tr("Deuces and Joker"),
        {"five-wilds": [0, 0, 0, 0, 10000], "four-deuces": 25, "wild-royal-flush": 12}
        | {"five-of-a-kind": 9, "straight-flush": 6, "four-of-a-kind": 3, **_lower(3, 3, 2, 1)},
        wild="deuces-and-joker",
    ),
}
