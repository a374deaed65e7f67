import json
import subprocess
import sys

import pytest
from pytest import approx

from kiosk.cli import main


@pytest.fixture
def par(tmp_path, capsys):
    def run(words, toml=""):
        (tmp_path / "cabinet.toml").write_text(toml)
        status = main(["par", *words.split(), "--config", str(tmp_path / "cabinet.toml")])
        return status, *capsys.readouterr()

    return run


def test_a_poker_sheet_in_json(par):
    status, output, _ = par("Jacks_or_Better --json")
    sheet = json.loads(output)
    assert (status, sheet["game"], sheet["bet"]) == (0, "jacks-or-better", 5)
    assert sheet["return"] == approx(0.995439044, abs=1e-9)
    assert (sheet["variance"], sheet["hit_rate"]) == approx((19.51468, 0.4545653308))
    royal = {"hand": "royal-flush", "pays": 800, "probability": approx(2.47583e-05, abs=1e-10)}
    assert sheet["hands"][0] == royal
    assert sum(row["probability"] for row in sheet["hands"]) == approx(1)
    by_bet = {row["bet"]: row["return"] for row in sheet["returns"]}
    assert by_bet == approx(dict.fromkeys((1, 2, 3, 4), 0.983734569) | {5: 0.995439044})


def test_a_poker_sheet_in_words_at_a_smaller_bet(par):
    lines = [" ".join(line.split()) for line in par("jacks-or-better --bet 2")[1].splitlines()]
    assert lines[0] == "Jacks or Better, with best play at a bet of 2 credits"
    assert {"Return 98.3735%", "1 to 4 credits 98.3735%", "5 credits 99.5439%"} <= set(lines)
    assert any(line.startswith("Royal flush 500 ") for line in lines)


def test_a_changed_pay_changes_the_return(par):
    toml = "[games.jacks-or-better.pays]\nfull-house = 8\nflush = 5"
    assert json.loads(par("jacks-or-better --json", toml)[1])["return"] == approx(0.972984338)


def test_a_table_of_zeros_is_shown(par):
    status, output, _ = par("nil", '[games.nil]\nkind = "video-poker"\npays = { flush = 0 }')
    assert status == 0
    assert "Nothing 0 1.0000000000 1.0 0.0000%" in " ".join(output.split())


def test_of_the_built_in_games_three_can_be_beaten_and_two_counted(par):
    sheets = json.loads(par("--json")[1])
    assert len(sheets) == 29
    warned = {sheet["game"]: "".join(sheet["warnings"]) for sheet in sheets if sheet["warnings"]}
    beaten = [name for name, words in warned.items() if "beats the house" in words]
    assert beaten == ["double-bonus", "deuces-wild", "joker-poker"]
    counted = [name for name, words in warned.items() if "can be counted" in words]
    assert counted == ["blackjack", "blackjack-simple"]
    assert [sheet["game"] for sheet in sheets if "error" in sheet] == ["five-card-draw"]
    summary = par("")[1]
    assert "deuces-wild: best play beats the house, returning 100.7620% at a bet of 5" in summary
    assert "by simulation" in summary


@pytest.mark.parametrize(
    ("name", "keys", "warns"),
    [
        ("blackjack-simple", "shuffle_each_round = true", False),
        ("blackjack-simple", "shuffle_under = 312", False),
        ("blackjack-simple", 'shuffle_each_round = true\nnatural_pays = "2:1"', True),
        ("higher-or-lower", "prize = 5", True),
        ("higher-or-lower", "deck = 3\ncalls = 2\nprize = 1", False),
    ],
)
def test_warnings_follow_the_rules(par, name, keys, warns):
    assert ("warning: " in par(name, f"[games.{name}]\n{keys}")[1]) is warns


def test_the_chart_in_words_and_in_json(par):
    assert "Soft 18 S Ds Ds Ds Ds S S H H H" in " ".join(par("blackjack --chart")[1].split())
    assert json.loads(par("blackjack --chart --json")[1])["chart"]["Pair of 8s"]["A"] == "P"


def test_games_without_the_bet_are_named_and_left_out(par):
    lobby = 'cabinet.games = ["jacks-or-better", "blackjack"]'
    _, output, errors = par("--bet 10 --json", lobby)
    assert [sheet["game"] for sheet in json.loads(output)] == ["blackjack"]
    assert errors == "kiosk: no bet of 10 in jacks-or-better\n"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("jacks-or-better --bet 6", "a bet of 6 is out of range; jacks-or-better takes 1 to 5"),
        ("jacks-or-better --bet 0", "a bet of 0 is out of range"),
        ("jacks-or-better --bet -1", "a bet of -1 is out of range"),
        ("jacks-or-better --bet 1.5", "a bet of 1.5 is out of range"),
        ("blackjack-simple --bet 7", "takes 5 to 25 credits, in steps of 5"),
        ("jacks-or-better --bet nan", '--bet must be a number of credits, such as 5, not "nan"'),
        ("--bet 26", "a bet of 26 is out of range for every game"),
        ("blackjak", 'did you mean "blackjack"?'),
        ("--chart", "--chart needs a blackjack game"),
        ("deuces-wild --chart", "--chart is for blackjack"),
    ],
)
def test_bad_input_is_named(par, words, message):
    status, output, errors = par(words)
    assert (status, output) == (2, "")
    assert message in errors


def test_the_cabinet_and_its_coach_load_without_numpy():
    code = (
        "import sys, kiosk.cli.play, kiosk.cli.terminal, kiosk.coach, kiosk.odds.spread;"
        " sys.exit('numpy' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], timeout=60).returncode == 0


def test_a_side_bet_has_its_return_and_is_warned_of_if_it_beats_the_house(par):
    sheet = json.loads(par("three-card --json")[1])
    assert (sheet["side_bets"], sheet["warnings"]) == ({"pair": pytest.approx(0.97683258)}, [])
    sheet = json.loads(par("three-card --json", "[games.three-card]\nside_bets.pair.pair = 2")[1])
    assert "the side bet pair beats the house, returning 114.6244%" in sheet["warnings"][0]
