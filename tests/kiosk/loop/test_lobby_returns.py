from contextlib import closing
from dataclasses import dataclass

import pytest

from tests.jackpot_game import TABLE, Jackpot
from tests.service_rig import Operator


@dataclass(frozen=True)
class BrokenOdds(Jackpot):
    odds_class = "no_such_module:Odds"


@pytest.mark.parametrize("kind", [Jackpot, BrokenOdds])
def test_the_lobby_opens_at_once_and_each_return_follows_if_it_can(install, tmp_path, kind):
    install(kind)
    toml = f'[cabinet]\ngames = ["jackpot", "higher-or-lower", "jacks-or-better"]\n{TABLE}'
    with closing(Operator(tmp_path, toml)) as operator:
        operator.insert(1).key("Games")
        returns = [view.returns for view in operator.views if view.tiles]
        assert returns[0] == ()
        assert dict(returns[-1]) == {
            "higher-or-lower": "Returns 89.81%",
            "jacks-or-better": "Returns 99.54%",
        }
        assert operator.view.faults == ()
        assert operator.press("deal").view.returns == ()
