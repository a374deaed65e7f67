import tomllib
from random import Random

import pytest

from kiosk.games.video_poker.built_in_hands import BUILT_IN
from tests.rig import setup_from

# Between them: every form, with and without each of ranks, kicker, natural and wilds.
OWN_HANDS = """
own_hands.faces = { hand = "four-of-a-kind", ranks = "J Q K" }
own_hands.faces-kicked = { hand = "four-of-a-kind", ranks = "J Q K", kicker = "J A" }
own_hands.real-sevens = { hand = "four-of-a-kind", ranks = "7", kicker = "A 2", natural = true }
own_hands.real-three = { hand = "three-of-a-kind", natural = true }
own_hands.three-kicked = { hand = "three-of-a-kind", ranks = "2 A", kicker = "7" }
own_hands.real-pair = { hand = "pair", ranks = "2 7", natural = true }
own_hands.pair-kicked = { hand = "pair", ranks = "A", kicker = "K", wilds = 1 }
own_hands.five-low = { hand = "five-of-a-kind", ranks = "2 3 7" }
own_hands.clean-four = { hand = "four-of-a-kind", wilds = 0 }
own_hands.two-wilds = { wilds = 2 }
own_hands.five-wilds = { wilds = 5 }
"""


@pytest.fixture(scope="session")
def paying_every_hand():
    """Makes a game that pays for every built-in hand and those above, in a shuffled order."""

    def make(wild):
        names = [*BUILT_IN, *tomllib.loads(OWN_HANDS)["own_hands"]]
        pays = "".join(f"pays.{n} = {Random(wild + n).randint(1, 999)}\n" for n in names)
        toml = f'[games.all]\nkind = "video-poker"\nwild = "{wild}"\n{OWN_HANDS}{pays}'
        return setup_from(toml).games["all"]

    return make
