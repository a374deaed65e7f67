"""The pay editor's rows for side bets, the ante bonus and an owner's hands."""

import pytest

from tests.rig import setup_from

MINE = '[games.mine]\nkind = "blackjack"\nside_bets.pairs = { suited = 25, mixed = 6 }\n'


@pytest.mark.parametrize(
    ("toml", "game", "row", "path", "odds", "said"),
    [
        (
            "",
            "blackjack-side-bets",
            "Pairs: Suited pair",
            "side_bets pairs suited",
            26,
            "Pairs 95.4",
        ),
        (MINE, "mine", "Pairs: Pair", "side_bets pairs mixed", 7, "Pairs 88.1"),
        ("", "three-card", "Pair bet: Flush", "side_bets pair flush", 5, "players can profit"),
        ("", "three-card", "Ante bonus: Straight", "ante_bonus straight", 2, "returns 99.88"),
    ],
)
def test_odds_are_changed_with_their_return_on_show(
    make_operator, toml, game, row, path, odds, said
):
    before = setup_from(toml).games[game]
    operator = make_operator(toml).go("Settings", "Pay tables", before.title, row)
    assert said in operator.key("More 1").page.message
    operator.key("Keep", "Save")
    expected = table = before.definition()
    *tables, key = path.split()
    for name in tables:
        table = table[name]
    table[key] = odds
    assert setup_from(operator.config.read_text()).games[game].definition() == expected


def test_a_side_bet_stays_at_one_to_one_or_more(make_operator):
    operator = make_operator("").go("Settings", "Pay tables", "Three Cards", "Pair bet: Pair")
    assert "Less 1" not in operator.keys


def test_a_presets_own_hand_has_its_row(make_operator):
    operator = make_operator("").go("Settings", "Pay tables", "Aces and Faces", "Four J, Q, K")
    operator.key("Less 1", "Keep", "Save")
    game = setup_from(operator.config.read_text()).games["aces-and-faces"]
    assert game.pays.row("four-faces").pays(100) == 3900
