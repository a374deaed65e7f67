"""The power-cut run takes a refused line for a failure, so its player must never send one."""

from random import Random

import pytest

from benchmarks.jackpot_table import JACKPOT_TABLE
from benchmarks.random_player import GAMES, next_line
from kiosk.cabinet.inputs import SetHands, SetSideBet
from kiosk.loop import script
from tests.rig import Cabinet


@pytest.mark.parametrize("game", GAMES)
def test_every_line_is_accepted_however_few_the_credits(game):
    rng, sent = Random(0), set()
    for credits in range(1, 13):
        for _ in range(5):
            cabinet = Cabinet(JACKPOT_TABLE, game=game).insert(credits)
            for _ in range(6):
                (given,) = script.parse(next_line(cabinet.shown, rng))
                cabinet.give(given)
                sent.add(type(given))
    assert SetHands in sent or len(GAMES[game].hand_counts()) == 1
    assert SetSideBet in sent or not GAMES[game].side_bet_sizes()
