import json

import pytest

from kiosk.cli import main
from kiosk.ledger.database import FILE_NAME
from tests.rig import tamper


@pytest.fixture
def meters(capsys):
    def run(folder, *flags, status=0):
        assert main(["meters", "--data", str(folder), *flags]) == status
        return capsys.readouterr()

    return run


def test_json_counts_an_open_rounds_stake(meters, books):
    assert json.loads(meters(books, "--json").out) == {
        "coin_in": 23,
        "service_in": 0,
        "wagered": 11,
        "won": 45,
        "cash_out": 55,
        "pending": 0,
        "credits": 2,
        "games_played": 3,
        "games": {
            "deuces-wild": {"wagered": 1, "won": 0, "games_played": 1},
            "jacks-or-better": {"wagered": 10, "won": 45, "games_played": 2},
        },
    }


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
    assert lines[:2] == ["Coin in 23", "of which mock 20"]
    assert "jacks-or-better 2 10 45" in lines
    assert lines[-1].startswith("No. 1 55 ")


def test_an_impossible_date_does_not_hide_a_pay(meters, books):
    tamper(books, f"UPDATE money SET at = {2**62}")
    assert meters(books).out.split()[-4:] == ["No.", "1", "55", "unknown"]


def test_with_no_ledger_it_reads_zero_and_makes_nothing(meters, tmp_path):
    printed = meters(tmp_path / "none", "--json")
    assert not any(json.loads(printed.out).values())
    assert "no ledger" in printed.err
    assert not (tmp_path / "none").exists()


def test_a_damaged_ledger_gives_a_message_and_no_figures(meters, books):
    (books / FILE_NAME).write_bytes(b"not a database" * 100)
    printed = meters(books, "--json", status=2)
    assert (printed.out, "is damaged" in printed.err) == ("", True)
