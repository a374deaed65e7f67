"""Reads the running meters, with the pays and the totals of play that go with them."""

import sqlite3
from collections import Counter
from collections.abc import Mapping
from itertools import chain, islice

from msgspec import Struct, field
from msgspec.structs import replace

from hardware.device_names import BILL_VALIDATOR
from kiosk.cabinet.outcome import Meter
from kiosk.cabinet.scores import Score
from kiosk.cabinet.state import Book, HeldPayout, State
from kiosk.engine.game import Game, Wager
from kiosk.engine.unavailable import UnavailableGame
from kiosk.ledger import log
from kiosk.ledger.database import whole
from kiosk.ledger.round_rows import stored_wager
from kiosk.ledger.rule_sets import RuleSets
from kiosk.ledger.schema import PAYS

GAMES_PLAYED = "games_played"
MOCK_IN = "mock_in"  # the part of coin_in that came from a script or the coin key
HAND_PAID = "attendant_pays"  # the part of cash_out that was booked for the attendant
CLEARED = "pays_cleared"  # the part of that which the attendant has handed over
REFILLED = "refilled"
TO_HOPPER = "to_hopper"  # the part of coin_in that a sorter sent there
CORRECTED = "hopper_corrected"  # what counts of the hopper have added to its level
UNRECORDED = "hopper_unrecorded"  # what it has paid while its level was 0
LOGGED_METERS = {log.REFILL: REFILLED, log.HOPPER_LEVEL: CORRECTED, log.UNRECORDED: UNRECORDED}
COIN, BILL = "coin", "bill"  # each value of these has a meter, such as "coins of 0.5"
RECENT_PAYS = 10
MOST_OWED_LISTED = 100


MeterKey = tuple[str, str]  # the game, or "" for none, and the meter


class Pay(Struct, frozen=True):
    number: int
    amount: int
    at: int


class Played(Struct, frozen=True):
    """The settled rounds of one rule set at one wager."""

    game: Game
    wager: Wager
    rounds: int
    staked: int
    won: int


class Totals(Struct, frozen=True):
    """The meters of one period."""

    values: Counter[MeterKey] = field(default_factory=Counter)
    play: tuple[Played, ...] = ()

    def total(self, meter: str) -> int:
        return sum(value for (_, name), value in self.values.items() if name == meter)

    @property
    def games(self) -> list[str]:
        return sorted({game for game, _ in self.values if game})

    @property
    def refilled(self) -> int:
        return self.total(REFILLED)

    @property
    def to_cash_box(self) -> int:
        return self.total(Meter.COIN_IN) - self.total(MOCK_IN) - self.total(TO_HOPPER)


class Meters(Totals, frozen=True):
    """The lifetime totals of one book, and how it stands now."""

    since_collection: Totals = field(default_factory=Totals)  # lifetime, until the first
    collected_at: int | None = None
    credits: int = 0
    jackpots: Mapping[str, int] = field(default_factory=dict)  # by game
    recent_pays: tuple[Pay, ...] = ()
    owed: tuple[Pay, ...] = ()  # the latest pays that are not cleared, newest first
    owed_count: int = 0
    scores: tuple[Score, ...] = ()
    held_payouts: tuple[HeldPayout, ...] = ()
    unreplayable: tuple[tuple[UnavailableGame, int], ...] = ()  # counts of rounds, from the audit
    recent_losses: tuple[tuple[int, str], ...] = ()  # when, and what an acceptor reported

    @property
    def balance(self) -> int:
        """What the credits must be."""
        return sum(meter.sign * self.total(meter) for meter in Meter)

    @property
    def owed_total(self) -> int:
        return self.total(HAND_PAID) - self.total(CLEARED)

    @property
    def cash_box(self) -> int:
        """What the box should hold."""
        return self.since_collection.to_cash_box

    @property
    def hopper_balance(self) -> int:
        """In, less out. It is under 0 if the hopper has paid coins that nobody recorded."""
        came = sum(map(self.total, (TO_HOPPER, *LOGGED_METERS.values())))
        return came - self.total(Meter.CASH_OUT) + self.total(HAND_PAID)

    @property
    def hopper_level(self) -> int:
        return max(0, self.hopper_balance)

    @property
    def hopper_level_known(self) -> bool:
        """Whether it has ever been refilled, counted or found empty."""
        return bool(self.refilled) or ("", CORRECTED) in self.values


def money_kind(source: str) -> str:
    """BILL or COIN, by the name of the device that took it."""
    return BILL if source.startswith(BILL_VALIDATOR) else COIN


def read_meters(db: sqlite3.Connection, state: State) -> dict[Book, Meters]:
    rules = RuleSets(db)
    return {
        book: _with_play(db, rules, state.of(book), meters_of(db, state.of(book))) for book in Book
    }


def total(db: sqlite3.Connection, book: Book, meter: Meter) -> int:
    """One meter over every game. It is added here, where it cannot overflow."""
    rows = db.execute("SELECT value FROM meters WHERE book = ? AND meter = ?", (book, meter))
    return sum(whole(value) for (value,) in rows)


def readings(db: sqlite3.Connection, book: Book = Book.COIN) -> Meters:
    """The meters of both periods, and nothing that goes with them."""
    lifetime: Counter[MeterKey] = Counter()
    since: Counter[MeterKey] = Counter()
    query = "SELECT game, meter, value, since FROM meters WHERE book = ?"
    for game, meter, value, recent in db.execute(query, (book,)):
        lifetime[str(game), str(meter)] = whole(value)
        if whole(recent):
            since[str(game), str(meter)] = recent
    return Meters(lifetime, since_collection=Totals(since))


def meters_of(db: sqlite3.Connection, state: State) -> Meters:
    collection = db.execute(
        "SELECT at FROM log WHERE kind = 'collection' ORDER BY id DESC LIMIT 1"
    ).fetchone()
    reports = db.execute(
        "SELECT at, text, message FROM log WHERE kind = 'lost' ORDER BY id DESC LIMIT ?",
        (RECENT_PAYS if state.book is Book.COIN else 0,),
    )
    owed = chain.from_iterable(_pays(db, run, MOST_OWED_LISTED) for run in state.uncleared[::-1])
    return replace(
        readings(db, state.book),
        collected_at=collection and whole(collection[0]),
        credits=state.credits,
        jackpots=state.jackpots,
        recent_pays=_pays(db, range(1, state.pays_booked + 1), RECENT_PAYS),
        owed=tuple(islice(owed, MOST_OWED_LISTED)),
        owed_count=sum(map(len, state.uncleared)),
        scores=state.scores,
        held_payouts=state.held_payouts,
        recent_losses=tuple((whole(at), log.text_of(*words)) for at, *words in reports),
    )


def _pays(db: sqlite3.Connection, numbers: range, most: int) -> tuple[Pay, ...]:
    rows = db.execute(
        f"SELECT number, amount, at {PAYS} AND number >= ? AND number < ?"
        " ORDER BY number DESC LIMIT ?",
        (numbers.start, numbers.stop, most),
    )
    return tuple(Pay(*map(whole, row)) for row in rows)


def _with_play(db: sqlite3.Connection, rules: RuleSets, state: State, meters: Meters) -> Meters:
    def played(columns: str) -> tuple[Played, ...]:
        query = f"SELECT rules, bet, {columns}, wager FROM played WHERE book = ? ORDER BY 1, 2"
        rows = db.execute(query, (state.book,)).fetchall()
        return tuple(
            Played(
                game := rules.game(rules_id),
                stored_wager(game, whole(bet), wager),
                whole(rounds),
                whole(staked),
                whole(won),
            )
            for rules_id, bet, rounds, staked, won, wager in rows
            if rounds or staked or won
        )

    since = replace(meters.since_collection, play=played("rounds_since, staked_since, won_since"))
    return replace(meters, play=played("rounds, staked, won"), since_collection=since)
