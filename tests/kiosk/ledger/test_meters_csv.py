import csv
from collections import Counter
from datetime import datetime
from decimal import Decimal

import pytest

from kiosk.cabinet.inputs import Collect
from kiosk.cabinet.state import Book
from kiosk.ledger.meter_reader import Meters
from kiosk.ledger.meters_csv import meters_csv
from kiosk.ledger.state_reader import meters_in
from kiosk.money import Currency
from tests.rig import FREE_PLAY


def test_each_figure_has_a_row_and_only_the_coin_book_has_money(make_cabinet, books, monkeypatch):
    make_cabinet(FREE_PLAY, data=books).give(Collect()).insert(4000)
    monkeypatch.setattr("time.time", lambda: datetime(2031, 5, 6, 12).timestamp())
    table = meters_csv(meters_in(books), Currency("kr", Decimal("2.5")), "1e5")
    rows = list(csv.reader(table.split()))
    assert rows[0] == ["book", "period", "game", "meter", "value", "money", "cabinet", "date"]
    assert {tuple(row[6:]) for row in rows[1:]} == {("'1e5", "2031-05-06")}
    figures = {tuple(row[:4]): row[4:6] for row in rows[1:]}
    assert len(figures) == len(rows) - 1
    assert figures["coin", "lifetime", "", "coin_in"] == ["4023", "10057.50"]
    assert figures["coin", "since_collection", "", "coin_in"] == ["4000", "10000.00"]
    assert figures["coin", "lifetime", "jacks-or-better", "games_played"] == ["2", ""]
    assert figures["coin", "now", "", "owed"] == ["55", "137.50"]
    assert figures["free", "now", "", "credits"] == ["100", ""]


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("=cmd|' /C calc'!A0", "'=cmd|' /C calc'!A0"),
        ("@sum", "'@sum"),
        ("\t+1", "' +1"),
        ("9-6", "'9-6"),
        ("1e5", "'1e5"),
        ("mar-5", "'mar-5"),
        ("true", "'true"),
        ('a;=1,"b"\n=2', 'a =1,"b" =2'),
        ("póker-21", "póker-21"),
    ],
)
def test_a_games_name_stays_text(name, cell):
    meters = Meters(Counter({(name, "won"): 100}))
    rows = csv.DictReader(meters_csv({Book.COIN: meters}).splitlines())
    assert {row["game"] for row in rows} == {"", cell}
