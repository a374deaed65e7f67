from itertools import islice
from random import Random

import pytest

from kiosk.cabinet.demo import demo_round
from kiosk.coach import advise
from tests.rig import EVERY_GAME, setup_from

MOST_STEPS = 100


@pytest.mark.parametrize("name", EVERY_GAME)
def test_a_demo_plays_one_whole_round(name):
    game, chance, wins = setup_from().games[name], Random(1), 0
    for _ in range(40):
        updates = islice(demo_round(game, chance, advise), MOST_STEPS)
        first, *played, last = (update.view for update in updates)
        assert first.table is None
        assert all(view.in_round for view in played)
        assert (last.game, last.in_round) == (game, False)
        assert last.credits == first.credits - last.table.staked + last.win
        assert all(hand.result for hand in last.table.hands)
        wins += last.win > 0
    assert 0 < wins < 40
