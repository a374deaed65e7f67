"""Reading the books: the saved state and the running meters."""

import sqlite3
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from kiosk.cabinet.messages import MOCK_SOURCE, Meter, Moved
from kiosk.cabinet.scores import Score
from kiosk.cabinet.state import Book, Held, State
from kiosk.ledger import database, saved
from kiosk.ledger.rule_book import RuleBook

GAMES_PLAYED = "games_played"
MOCK_IN = "mock_in"  # the part of coin_in that came from a script or the coin key
RECENT_PAYS = 10

MeterKey = tuple[str, str]  # the game, or "" for none, and the meter


@dataclass(frozen=True)
class Pay:
    number: int
    amount: int
    at: int


@dataclass(frozen=True)
class Meters:
    values: Counter[MeterKey] = field(default_factory=Counter)
    credits: int = 0
    recent_pays: tuple[Pay, ...] = ()
    scores: tuple[Score, ...] = ()
    held: tuple[Held, ...] = ()
    recent_losses: tuple[tuple[int, str], ...] = ()  # when, and what an acceptor reported

    def total(self, meter: str) -> int:
        return sum(value for (_, name), value in self.values.items() if name == meter)

    @property
    def games(self) -> list[str]:
        return sorted({game for game, _ in self.values if game})

    @property
    def balance(self) -> int:
        """What the credits must be."""
        return sum(meter.sign * self.total(meter) for meter in Meter)


def meters_raised_by(moved: Moved) -> list[MeterKey]:
    if moved.meter in (Meter.WAGERED, Meter.WON):
        return [(moved.source, moved.meter)]
    if moved.meter is Meter.COIN_IN and moved.source == MOCK_SOURCE:
        return [("", moved.meter), ("", MOCK_IN)]
    return [("", moved.meter)]


def read_state(db: sqlite3.Connection) -> State:
    row = db.execute("SELECT saved FROM state").fetchone()
    if row is None:
        raise ValueError("the saved state is missing")
    return saved.decode(row[0], RuleBook(db).game)


def read_meters(db: sqlite3.Connection, state: State) -> dict[Book, Meters]:
    return {book: _meters_of(db, state.of(book)) for book in Book}


def meters_in(folder: Path) -> dict[Book, Meters]:
    with database.reading(folder) as db:
        return read_meters(db, read_state(db))


def _meters_of(db: sqlite3.Connection, state: State) -> Meters:
    rows = db.execute("SELECT game, meter, value FROM meters WHERE book = ?", (state.book,))
    values = Counter({(str(game), str(meter)): _whole(value) for game, meter, value in rows})
    pays = db.execute(
        "SELECT number, amount, at FROM money WHERE meter = 'cash_out' AND source = 'attendant'"
        " ORDER BY number DESC LIMIT ?",
        (min(RECENT_PAYS, state.pays_booked),),
    )
    recent = tuple(Pay(*map(_whole, row)) for row in pays)
    reports = db.execute(
        "SELECT at, text FROM log WHERE kind = 'lost' ORDER BY id DESC LIMIT ?",
        (RECENT_PAYS * (state.book is Book.COIN),),
    )
    losses = tuple((_whole(at), str(text)) for at, text in reports)
    return Meters(values, state.credits, recent, state.scores, state.held, losses)


def _whole(value: object) -> int:
    if not isinstance(value, int):
        raise ValueError("a meter or an attendant pay holds a value that is not a whole number")
    return value
