import json
from datetime import datetime

import pytest

from kiosk.cabinet.inputs import ClearPay, Collect, Insert, Refill
from kiosk.cli import main
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.identity import cabinet_id
from tests.rig import FREE_PLAY, tamper

TOTALS = ["coin_in", "service_in", "wagered", "won", "cash_out", "pending", "refilled"]
NOTHING = dict.fromkeys(TOTALS, 0) | {"games_played": 0, "games": {}}
NOTHING_DUE = {"collected_at": None, "owed": 0, "held": [], "date": "2031-05-06"}
NO_CASH = {"cash_box": 0, "cash_box_contents": [], "hopper_level": 0, "collections": []}
NOW = datetime(2031, 5, 6, 7, 8).timestamp()


def book(totals, credits=0):
    """One that has never been collected."""
    return totals | {"credits": credits, "progressives": {}, "since_collection": totals}


NO_FREE_PLAY = book(NOTHING) | {"high_scores": []}


@pytest.fixture
def meters(capsys, monkeypatch):
    monkeypatch.setattr("time.time", lambda: NOW)

    def run(folder, *flags, status=0):
        assert main(["meters", "--data", str(folder), *flags]) == status
        return capsys.readouterr()

    return run


def test_json_counts_an_open_rounds_stake(meters, books):
    totals = {
        "coin_in": 23,
        "service_in": 0,
        "wagered": 11,
        "won": 45,
        "cash_out": 55,
        "pending": 0,
        "refilled": 0,
        "games_played": 3,
        "games": {
            "deuces-wild": {"wagered": 1, "won": 0, "games_played": 1},
            "jacks-or-better": {"wagered": 10, "won": 45, "games_played": 2},
        },
    }
    others = NOTHING_DUE | NO_CASH | {"owed": 55, "free_play": NO_FREE_PLAY}
    box = {"cash_box": 3, "cash_box_contents": [{"kind": "coin", "value": 3, "count": 1}]}
    others |= box | {"cabinet": cabinet_id(None, books)}
    assert json.loads(meters(books, "--json").out) == book(totals, credits=2) | others


def test_the_attendants_actions_show_in_every_form(meters, make_cabinet, books):
    make_cabinet(data=books).give(ClearPay(1)).give(Collect()).give(Refill(900)).insert(4)
    read = json.loads(meters(books, "--json").out)
    assert read["since_collection"] == NOTHING | {"coin_in": 4, "refilled": 9}
    assert (read["coin_in"], read["owed"], read["collected_at"] > 0) == (27, 0, True)
    since = " ".join(meters(books).out.split("Since the collection of")[1].split())
    assert ("Coin in 4 " in since, "Hopper refills 9 " in since) == (True, True)
    assert " cleared Cash box" in since
    assert "coin,since_collection,,refilled,9,," in meters(books, "--csv").out


def test_money_is_shown_where_a_currency_is_set(meters, books, tmp_path):
    config = tmp_path / "cabinet.toml"
    config.write_text('[cabinet]\ncurrency = "$"\ncredit_value = "0.25"\n')
    assert meters(books, "--config", str(config)).out.split()[4:8] == ["Coin", "in", "23", "$5.75"]
    assert ",coin_in,23,5.75," in meters(books, "--csv", "--config", str(config)).out


def test_every_form_has_the_id_the_date_and_the_cash(meters, make_cabinet, books, tmp_path):
    config = tmp_path / "cabinet.toml"
    config.write_text('cabinet = { id = "bar-left", currency = "$", credit_value = "0.25" }')
    cabinet = make_cabinet(data=books).give(Collect(200)).give(Collect()).give(Refill(900))
    cabinet.insert(20, "bill validator").give(Insert(100, "coin acceptor", to_hopper=True))
    text, table, data = (
        meters(books, "--config", str(config), *form).out for form in ((), ["--csv"], ["--json"])
    )
    lines = [" ".join(line.split()) for line in text.splitlines()]
    assert lines[0] == "Cabinet bar-left, 2031-05-06 07:08"
    assert lines[-7:] == [
        "Cash box should hold 20 $5.00",
        "1 x bill of 20 ($5.00) 20 $5.00",
        "Hopper level 10 $2.50",
        "",
        "Latest collections Expected Counted Difference",
        "2031-05-06 07:08 0 ($0.00) no",
        "2031-05-06 07:08 3 ($0.75) 2 ($0.50) -1 (-$0.25)",
    ]
    assert "coin,now,,cash_box,20,5.00,bar-left,2031-05-06\n" in table
    assert "coin,now,,hopper_level,10,2.50,bar-left,2031-05-06\n" in table
    read = json.loads(data)
    assert (read["cabinet"], read["cash_box"], read["hopper_level"]) == ("bar-left", 20, 10)
    found = [
        (made["expected"], made["counted"], made["difference"]) for made in read["collections"]
    ]
    assert found == [(0, None, None), (3, 2, -1)]


def test_a_broken_config_does_not_hide_the_meters(meters, books, tmp_path):
    (tmp_path / "cabinet.toml").write_text("[cabinet")
    printed = meters(books, "--config", str(tmp_path / "cabinet.toml"))
    assert (printed.out.split()[4:7], "kiosk check" in printed.err) == (["Coin", "in", "23"], True)


def test_the_identity_holds_beside_a_running_cabinet(meters, make_cabinet, tmp_path):
    cabinet = make_cabinet("[games.jacks-or-better.pays]\njacks-or-better = 1.5", data=tmp_path)
    cabinet.insert(9).stack("2c 3c 4c 5c 6c  Js Jd 2d 7h 9s")
    for button, credits in [("deal", 8), ("draw", 9.5), ("cash_out", 0)]:
        cabinet.press(button)
        read = json.loads(meters(tmp_path, "--json").out)
        came = read["coin_in"] + read["service_in"] + read["won"]
        went = read["wagered"] + read["cash_out"] + read["pending"]
        assert came - went == read["credits"] == credits


def test_the_text_marks_mock_money_and_lists_games_and_pays(meters, books):
    lines = [" ".join(line.split()) for line in meters(books).out.splitlines()]
    assert lines[2:4] == ["Coin in 23", "of which mock 20"]
    assert "jacks-or-better 2 10 45" in lines
    assert lines[-4].startswith("No. 1 55 ")


def test_an_impossible_date_does_not_hide_a_pay(meters, books):
    tamper(books, f"UPDATE money SET at = {2**62}")
    assert "No. 1 55 unknown owed" in " ".join(meters(books).out.split())


def test_with_no_ledger_it_reads_zero_and_makes_nothing(meters, tmp_path):
    printed = meters(tmp_path / "none", "--json")
    others = {"cabinet": None, "free_play": NO_FREE_PLAY}
    assert json.loads(printed.out) == book(NOTHING) | NOTHING_DUE | NO_CASH | others
    assert "no ledger" in printed.err
    assert not (tmp_path / "none").exists()


def test_a_damaged_ledger_gives_a_message_and_no_figures(meters, books):
    (books / FILE_NAME).write_bytes(b"not a database" * 100)
    printed = meters(books, "--json", status=2)
    assert (printed.out, "is damaged" in printed.err) == ("", True)


def test_free_play_has_books_of_its_own(meters, make_cabinet, books):
    coin = json.loads(meters(books, "--json").out)
    assert "Free play" not in meters(books).out
    cabinet = make_cabinet(FREE_PLAY, data=books, game="blackjack").stack("9c As 7d Kh")
    cabinet.press("deal", "cash_out", "deal", "deal", "deal")
    free = NOTHING | {
        "service_in": 100,
        "wagered": 1,
        "won": 2.5,
        "cash_out": 101.5,
        "games_played": 1,
        "games": {"blackjack": {"wagered": 1, "won": 2.5, "games_played": 1}},
    }
    free = book(free) | {"high_scores": [{"initials": "AAA", "score": 101.5}]}
    assert json.loads(meters(books, "--json").out) == coin | {"free_play": free}
    money, not_money = meters(books).out.split("Free play")
    assert "blackjack" not in money
    assert not_money.split()[-2:] == ["AAA", "101.5"]
