import json

import pytest

from hardware.cctalk.settings import HOPPER_EMPTY
from kiosk import languages
from kiosk.cli import main
from kiosk.ledger.history import recent_events
from kiosk.text import Text

ODD = "a\x1b[2J\nb"


@pytest.fixture
def log(capsys):
    def run(folder, *words, status=0):
        assert main(["log", *words, "--data", str(folder)]) == status
        return capsys.readouterr()

    return run


def test_it_lists_the_newest_first_beside_a_running_cabinet(log, make_cabinet, books):
    make_cabinet(data=books).ledger.log("door", "switch", "The door was opened")
    events = json.loads(log(books, "2", "--json").out)
    assert all(event.pop("at") > 0 for event in events)
    assert events == [
        {"kind": "door", "source": "switch", "text": "The door was opened"},
        {"kind": "coin", "source": "coin acceptor", "text": "3 credits in, from coin acceptor"},
    ]
    assert [line[18:] for line in log(books).out.splitlines()][1:] == [
        "coin  3 credits in, from coin acceptor",
        "pay   Attendant pay No. 1 booked: 55 credits",
        "coin  20 credits in, from mock",
    ]


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("hopper", "Fault cleared: hopper"),
        ("coin acceptor 2", "Fault cleared: coin acceptor 2"),
        ("Hold 1 button", "Fault cleared: Hold 1 button"),
        ("a plug-in's {own}", "Fault cleared: a plug-in's {own}"),
        ("theme", "The theme warning is no longer shown"),
        ("start", "The start-up warning is no longer shown"),
    ],
)
def test_a_cleared_fault_gives_no_order(log, make_cabinet, tmp_path, source, line):
    make_cabinet(data=tmp_path).ledger.log("mended", source, HOPPER_EMPTY)
    [event] = json.loads(log(tmp_path, "1", "--json").out)
    assert (event["kind"], event["source"], event["text"]) == ("mended", source, line)


@pytest.mark.parametrize(
    ("source", "name"),
    [
        ("coin acceptor #710402 at 2", "coin acceptor (serial 710402, address 2)"),
        ("bill validator #7 at 40 on /dev/a", "bill validator (serial 7, address 40) on /dev/a"),
        ("coin acceptor 2", "coin acceptor 2"),
    ],
)
def test_a_devices_numbers_are_labelled_in_the_text_only(log, make_cabinet, tmp_path, source, name):
    make_cabinet(data=tmp_path).insert(5, source)
    [event] = json.loads(log(tmp_path, "1", "--json").out)
    assert (event["source"], event["text"]) == (source, f"5 credits in, from {name}")


def test_a_cleared_part_is_translated(make_cabinet, tmp_path):
    make_cabinet(data=tmp_path).ledger.log("mended", "hopper level", "The hopper is running low.")
    german, _ = languages.load("de", tmp_path)
    assert german.say(recent_events(tmp_path, 1)[0].text) == "Störung behoben: Hopper-Füllstand"


def test_a_row_whose_message_has_since_been_reworded_still_shows(make_cabinet, tmp_path):
    old = Text({"id": "The clock was asked to go to {date}", "values": {"date": "noon"}})
    make_cabinet(data=tmp_path).ledger.log("setting", "menu", old)
    german, _ = languages.load("de", tmp_path)
    assert german.say(recent_events(tmp_path, 1)[0].text) == "The clock was asked to go to noon"


def test_a_devices_words_stay_inert(log, make_cabinet, tmp_path):
    make_cabinet(data=tmp_path).insert(1, ODD).ledger.log(ODD, ODD, ODD)
    assert [line.isprintable() for line in log(tmp_path).out.splitlines()] == [True, True]
    assert json.loads(log(tmp_path, "--json").out)[0]["text"] == ODD


def test_a_bad_count_is_explained(log, books):
    assert "number of events from 1 to 10000" in log(books, "ten", status=2).err


def test_with_no_ledger_the_list_is_empty(log, tmp_path):
    printed = log(tmp_path / "none", "--json")
    assert (json.loads(printed.out), "nothing has been logged" in printed.err) == ([], True)
