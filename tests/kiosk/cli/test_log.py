import json

import pytest

from kiosk.cli import main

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


def test_a_devices_words_stay_inert(log, make_cabinet, tmp_path):
    make_cabinet(data=tmp_path).insert(1, ODD).ledger.log(ODD, ODD, ODD)
    assert [line.isprintable() for line in log(tmp_path).out.splitlines()] == [True, True]
    assert json.loads(log(tmp_path, "--json").out)[0]["text"] == ODD


def test_a_bad_count_is_explained(log, books):
    assert "number of events from 1 to 10000" in log(books, "ten", status=2).err


def test_with_no_ledger_the_list_is_empty(log, tmp_path):
    printed = log(tmp_path / "none", "--json")
    assert (json.loads(printed.out), "nothing has been logged" in printed.err) == ([], True)
