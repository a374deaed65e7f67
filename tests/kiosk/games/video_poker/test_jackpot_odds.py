import json
from itertools import combinations

import pytest
from pytest import approx

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import Press
from kiosk.cabinet.step import step
from kiosk.cards.card import parse_cards
from kiosk.cli import main
from kiosk.coach import advise
from kiosk.games.video_poker.jackpot_odds import jackpot_odds
from kiosk.odds.game_odds import best_return, odds_of
from tests.rig import setup_from

GAME = "jacks-or-better"
THREE_TO_A_ROYAL = "Js Qs Ks Jd 4c"  # with no jackpot, the pair is the best hold


def table(hand="royal-flush", rate=1, more=""):
    return f'[games.{GAME}]\n{more}\nprogressive = {{ hand = "{hand}", rate = {rate} }}\n'


@pytest.fixture
def run(capsys, tmp_path):
    def command(toml, *words):
        (tmp_path / "c.toml").write_text(toml)
        assert main([*words, "--config", str(tmp_path / "c.toml"), "--data", str(tmp_path)]) == 0
        return capsys.readouterr().out

    return command


@pytest.mark.parametrize(("hand", "pay"), [("royal-flush", 4000), ("four-of-a-kind", 125)])
def test_at_break_even_a_table_that_simply_paid_the_pool_would_return_one(hand, pay):
    game = setup_from(table(hand)).games[GAME]
    pool = odds_of(game).break_even()
    below, above = (
        best_return(game.with_pays({hand: (pay * 100 + int(pool) + up,) * 5}), 500).value
        for up in (0, 1)
    )
    assert below <= 1 < above


def test_more_hands_need_a_larger_pool_as_winners_share_it():
    pools = [
        odds_of(setup_from(table(more=f"hands = {n}")).games[GAME]).break_even() for n in (1, 10)
    ]
    assert pools[1] > pools[0] == approx(88_000, abs=100)
    pays = setup_from().games[GAME].pays
    assert jackpot_odds(pays, "royal-flush", pools[1], 10).value == approx(1, abs=1e-9)


@pytest.mark.parametrize("hands", [1, 50])
def test_a_hold_is_worth_its_pays_and_its_chance_of_the_pool(hands):
    game, cards, pool = setup_from(table("flush")).games[GAME], parse_cards(THREE_TO_A_ROYAL), 7_000
    draws = combinations([card for card in game.deck if card not in cards], 2)
    rows = [game.pays.winner(cards[:3] + draw, 500) for draw in draws]
    pay = sum(row.pays(500) for row in rows if row) / len(rows)
    chance = rows.count(game.pays.row("flush")) / len(rows)
    odds = odds_of(game).with_pool(pool, hands)
    whole_round = hands * pay + pool * (1 - (1 - chance) ** hands)
    assert hands * odds.values_of_holds(500, cards)[0b111] == approx(whole_round, rel=1e-12)
    assert odds.values_of_holds(400, cards) == odds_of(game).values_of_holds(400, cards)


def test_hints_use_the_pool_as_it_stands(make_cabinet, run, tmp_path):
    toml = "[cabinet]\ncoach = 'hints'\n" + table(rate=50)

    def best_holds():
        first = json.loads(run(toml, "hint", GAME, THREE_TO_A_ROYAL, "--json"))["plays"][0]
        cabinet.stack(THREE_TO_A_ROYAL).press("max_bet")
        [asked] = step(cabinet.setup, cabinet.state, Press(Button.BET), cabinet.rng).requests
        cabinet.press("draw")
        return " ".join(first["hold"]), advise(asked.question).words

    cabinet = make_cabinet(toml, game=GAME, data=tmp_path).insert(9000)
    assert best_holds() == ("Js Jd", "hold Js Jd")
    cabinet.hands_at_once(100)
    for _ in range(6):
        cabinet.stack("2c 4d 6h 8s Tc").press("max_bet", *HOLDS, "draw")
    cabinet.hands_at_once(1)
    assert best_holds() == ("Js Qs Ks", "hold Js Qs Ks")
    cabinet.close()
    assert json.loads(run(toml, "meters", "--json"))["progressives"] == {GAME: 1505}
    sheet = json.loads(run(table(rate=0.1), "par", GAME, "--json"))
    assert (sheet["progressive"], "is past break-even" in sheet["warnings"][0]) == (1505, True)


def test_par_gives_the_break_even_and_warns_of_a_pool_that_beats_the_house(run):
    sheet = json.loads(run(table(), "par", GAME, "--json"))
    assert (sheet["return"], sheet["long_run_return"]) == approx((0.995439, 1.005439), abs=1e-6)
    assert sheet["break_even"] == approx(880, abs=1)
    assert "set the jackpot's rate under 0.45" in sheet["warnings"][0]
    assert json.loads(run(table(rate=0.45), "par", GAME, "--json"))["warnings"] == []
    assert "Break-even jackpot" in run(table(), "par", GAME)


def test_a_table_that_already_beats_the_house_breaks_even_at_nothing():
    game = setup_from(table(more="pays.full-house = 10")).games[GAME]
    assert odds_of(game).break_even() == 0
