"""The built-in blackjack tables, in the form of `[games.NAME]` and in the lobby's order."""

from kiosk.engine.game import Definition
from kiosk.text import tr

PRESETS: dict[str, Definition] = {
    "blackjack": {"title": tr("Blackjack")},
    "blackjack-simple": {
        "title": tr("Simple Blackjack"),
        "shuffle_under": 26,
        "min_bet": 5,
        "bet_step": 5,
        "peek": False,
        "insurance": False,
        "double": False,
        "split_to": 1,
    },
    "twenty-one-ace-low": {
        "title": tr("Twenty-One Ace Low"),
        "decks": 1,
        "shuffle_each_round": True,
        "max_bet": 5,
        "first_cards": 1,
        "aces": "always-1",
        "ties": "dealer-at-21",
        "natural_pays": "none",
        "insurance": False,
        "double": False,
        "split_to": 1,
    },
    "twenty-one-ace-high": {
        "title": tr("Twenty-One Ace High"),
        "decks": 1,
        "shuffle_each_round": True,
        "max_bet": 5,
        "aces": "always-11",
        "dealer": "chases",
        "ties": "dealer",
        "natural_pays": "none",
        "insurance": False,
        "double": False,
        "split_to": 1,
    },
    "blackjack-european": {
        "title": tr("European Blackjack"),
        "shuffle_each_round": True,
        "hole_card": False,
        "double": "9-11",
    },
    "blackjack-side-bets": {
        "title": tr("Side Bet Blackjack"),
        "shuffle_each_round": True,
        "side_bets": {
            "pairs": {"suited": 25, "coloured": 12, "mixed": 6},
            "poker": {
                "suited-trips": 100,
                "straight-flush": 40,
                "three-of-a-kind": 30,
                "straight": 10,
                "flush": 5,
            },
        },
    },
}
