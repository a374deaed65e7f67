import json
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from kiosk.buttons import HOLDS
from kiosk.cabinet.demo import demo_round
from kiosk.cabinet.inputs import SetHands
from kiosk.cli import main
from kiosk.coach import advise
from kiosk.engine.catalogue import as_stored
from kiosk.errors import InputError
from kiosk.games.video_poker.progressive import Progressive
from kiosk.ledger.audit import audit
from tests.rig import setup_from
from tests.service_rig import Operator

GAME = "jacks-or-better"
TABLE = f"[games.{GAME}.progressive]\n"
ROYALS = TABLE + 'hand = "Royal Flush"\nrate = 1.25'
LOSER, ROYAL = "2c 4d 6h 8s Tc", "Ts Js Qs Ks As"


def stand_on(cabinet, cards, deal="max_bet"):
    return cabinet.stack(cards).press(deal, *HOLDS, "draw")


def test_the_rate_is_kept_in_millionths_and_stored_whole():
    game = setup_from(ROYALS).games[GAME]
    assert (game.progressive, game.pool_rate()) == (Progressive("royal-flush", 12_500), 12_500)
    assert as_stored(game) == game
    assert (
        "1.25% of every bet goes to the jackpot. Royal flush, at a bet of 5,"
        in game.help().rules[4]
    )
    assert "progressive" not in setup_from().games[GAME].definition()


def test_the_named_hand_takes_its_pay_and_the_pool(make_cabinet, tmp_path):
    cabinet = make_cabinet(ROYALS, game=GAME, data=tmp_path).insert(20)
    for _ in range(3):
        stand_on(cabinet, LOSER)
    assert cabinet.stack(ROYAL).press("max_bet", *HOLDS).shown["progressive"] == 0.25
    assert cabinet.view.table.pool_won == 0
    shown = cabinet.restart().press("draw").shown
    assert (shown["win"], shown["progressive"], cabinet.view.table.pool_won) == (4000.25, 0, 25)
    audit(tmp_path)


def test_a_smaller_bet_feeds_the_pool_and_cannot_win_it(make_cabinet):
    cabinet = make_cabinet(ROYALS, game=GAME).insert(4).press("bet", "bet", "bet")
    shown = stand_on(cabinet, ROYAL, "deal").shown
    assert (shown["win"], shown["progressive"]) == (1000, 0.05)


def test_a_hand_that_is_paid_as_a_better_row_does_not_win_it(make_cabinet):
    cabinet = make_cabinet(TABLE + 'hand = "flush"\nrate = 10', game=GAME).insert(5)
    assert stand_on(cabinet, ROYAL).shown["progressive"] == 0.5


def test_hands_of_one_deal_share_it_to_the_hundredth(make_cabinet):
    cabinet = make_cabinet(ROYALS, game=GAME).insert(25).give(SetHands(5))
    cabinet.stack("Ts Js Qs Ks 2d  3d As As 4d As").press("max_bet", *HOLDS[:4], "draw")
    assert [hand.won for hand in cabinet.view.table.hands] == [0, 400_011, 400_010, 0, 400_010]
    assert [hand.won_pool for hand in cabinet.view.table.hands] == [False, True, True, False, True]
    assert (cabinet.state.credits, cabinet.shown["progressive"]) == (1_200_031, 0)


@pytest.mark.parametrize(
    ("keys", "complaint"),
    [
        ('hand = "royal"\nrate = 1', 'did you mean "royal-flush"'),
        ('hand = "five-of-a-kind"\nrate = 1', 'unknown row of the pay table "five-of-a-kind"'),
        ('hand = "four-kings"\nrate = 1', "choose from .* own_hands"),
        (f'hand = "four-aces"\nrate = 1\n[games.{GAME}.pays]\nfour-aces = 24', "could never win"),
        (
            f'hand = "five-of-a-kind"\nrate = 1\n[games.{GAME}.pays]\nfive-of-a-kind = 9',
            "never win",
        ),
        ("hand = 1\nrate = 1", "hand: must be some text"),
        ("rate = 1", "hand: is missing"),
        ('hand = "flush"', "rate: is missing"),
        ('hand = "flush"\nrate = 0', "from 0.0001 to 50 with at most 4 decimals"),
        ('hand = "flush"\nrate = 50.5', "from 0.0001 to 50"),
        ('hand = "flush"\nrate = 1\nseed = 5', 'unknown key "seed"'),
        (f'hand = "flush"\nrate = 1\n[games.{GAME}.pays]\nflush = [1, 2, 3, 4, 0]', "must pay at"),
    ],
)
def test_a_jackpot_that_cannot_work_is_refused(keys, complaint):
    with pytest.raises(InputError, match=complaint):
        setup_from(TABLE + keys)


def test_the_pay_editor_will_not_save_a_table_without_the_row(tmp_path):
    toml = TABLE + 'hand = "jacks-or-better"\nrate = 1\n'
    with closing(Operator(tmp_path, toml)) as operator:
        operator.go("Settings", "Pay tables", "Jacks or Better", "Jacks or better")
        assert "Best play returns" in operator.key("Less 1").page.message
        assert "wins the jackpot, so it must pay" in operator.key("Keep", "Save").page.message
        assert operator.config.read_text() == toml


def test_a_demo_never_wins_a_pool():
    game = setup_from(TABLE + 'hand = "jacks-or-better"\nrate = 50').games[GAME]
    rng, game = Random(1), replace(game, hands=100)
    *_, last = demo_round(game, rng, advise)
    assert "jacks-or-better" in [hand.result for hand in last.view.table.hands]
    assert last.view.table.pool_won == 0


def test_recall_names_the_pool_that_was_won(tmp_path, capsys):
    with closing(Operator(tmp_path, ROYALS)) as operator:
        operator.insert(500).stack(ROYAL, GAME).give(SetHands(100)).press("max_bet", *HOLDS, "draw")
        assert "a jackpot of 6.25 credits" in operator.go("Recall").page.message
    main(["recall", "--data", str(operator.data)])
    assert "won 400006.25, of which the jackpot 6.25" in capsys.readouterr().out
    main(["recall", "--json", "--data", str(operator.data)])
    assert json.loads(capsys.readouterr().out)[0]["progressive_won"] == 6.25
