"""Recomputes the books from their rows, and replays every round through its rules."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, zip_longest
from pathlib import Path

from kiosk.cabinet.messages import Meter, Moved
from kiosk.cabinet.payout import ATTENDANT, HOPPER
from kiosk.cabinet.state import Book, State
from kiosk.cards.card import parse_cards
from kiosk.errors import InputError, quoted
from kiosk.games.play import replay
from kiosk.ledger import books, database
from kiosk.ledger.books import GAMES_PLAYED, MeterKey, Meters
from kiosk.ledger.rule_book import RuleBook
from kiosk.money import credits_text


class Discrepancy(Exception):
    """The first thing in the books that does not add up."""


@dataclass(frozen=True)
class RoundMoney:
    number: int
    game: str
    staked: int
    won: int

    def __str__(self) -> str:
        amounts = f"staked {credits_text(self.staked)} and won {credits_text(self.won)}"
        return f"round {self.number} of {self.game} {amounts}"


def audit(folder: Path) -> dict[Book, Meters]:
    """The meters, once proved. Raises Discrepancy, or LedgerError if the file is unreadable."""
    with database.reading(folder) as db:
        database.check_pages(db, thorough=True)
        database.check_types(db)
        state = books.read_state(db)
        meters = books.read_meters(db, state)
        _check_rows_are_all_there(db)
        for book in Book:
            try:
                recomputed = _check_money(db, state.of(book)) + _check_rounds(db, state.of(book))
                _check_meters(meters[book], recomputed)
                _check_batches(db, state.of(book))
            except Discrepancy as fault:
                raise Discrepancy("in free play, " * (book is Book.FREE) + str(fault)) from None
    return meters


def _check_rows_are_all_there(db: sqlite3.Connection) -> None:
    for expected, (row,) in enumerate(db.execute("SELECT id FROM money ORDER BY id"), 1):
        if row != expected:
            raise Discrepancy(f"money row {expected} is missing")
    for table in ("money", "rounds", "meters"):
        for (book,) in db.execute(f"SELECT DISTINCT book FROM {table}"):
            if book not in list(Book):
                raise Discrepancy(f"the table {table} names an unknown book, {quoted(book)}")


def _check_meters(meters: Meters, recomputed: Counter[MeterKey]) -> None:
    for game, meter in sorted(meters.values.keys() | recomputed.keys()):
        stored, due = meters.values[game, meter], recomputed[game, meter]
        if stored != due:
            shown = str if meter == GAMES_PLAYED else credits_text
            name = f"{game} {meter}".strip()
            raise Discrepancy(f"the {name} meter reads {shown(stored)}, not {shown(due)}")


def _check_money(db: sqlite3.Connection, state: State) -> Counter[MeterKey]:
    totals: Counter[MeterKey] = Counter()
    balance = pays = 0
    query = (
        "SELECT id, meter, amount, source, number, balance FROM money WHERE book = ? ORDER BY id"
    )
    for row, meter, amount, source, number, stored in db.execute(query, (state.book,)):
        moved = Moved(Meter(meter), amount, source, number)
        balance += moved.meter.sign * amount
        if balance != stored:
            raise Discrepancy(
                f"money row {row} leaves {credits_text(stored)} credits,"
                f" but the rows add up to {credits_text(balance)}"
            )
        pays += (moved.meter, source) == (Meter.CASH_OUT, ATTENDANT)
        for key in books.meters_raised_by(moved):
            totals[key] += amount
    if balance != state.credits:
        raise Discrepancy(
            f"the machine holds {credits_text(state.credits)} credits,"
            f" but the rows add up to {credits_text(balance)}"
        )
    if pays != state.pays_booked:
        raise Discrepancy(f"{state.pays_booked} attendant pays were booked, but {pays} have rows")
    return totals


def _check_batches(db: sqlite3.Connection, state: State) -> None:
    """Each is put in `pending` once, and is either still there or settled once."""
    unsettled = {held.number: held.amount for held in state.held}
    if state.payout and (batch := state.payout.batch):
        unsettled[batch.number] = batch.amount
    rows = db.execute(
        "SELECT number, meter, amount FROM money WHERE book = ? AND source = ?"
        " AND meter IN ('pending', 'cash_out') ORDER BY id",
        (state.book, HOPPER),
    )
    begun = 0
    for begun, (number, group) in enumerate(groupby(rows, key=lambda row: row[0]), 1):
        match [row[1:] for row in group]:
            case [(Meter.PENDING, amount)]:
                sound = unsettled.pop(number, None) == amount
            case [(Meter.PENDING, amount), (Meter.PENDING, released)]:
                sound = released == -amount
            case [(Meter.PENDING, amount), (Meter.PENDING, released), (Meter.CASH_OUT, paid)]:
                sound = released == -amount and 0 < paid <= amount
            case _:
                sound = False
        if not sound or number != begun:
            raise Discrepancy(f"the rows of hopper payout {number} do not add up")
    if unsettled or begun != state.batches_begun:
        raise Discrepancy(f"hopper payout {min(unsettled, default=begun + 1)} has no rows")


def _check_rounds(db: sqlite3.Connection, state: State) -> Counter[MeterKey]:
    played: Counter[MeterKey] = Counter()
    by_the_money = _rounds_by_the_money(db, state.book)
    for due, booked in zip_longest(_rounds_by_the_rules(db, state), by_the_money):
        if due != booked:
            raise Discrepancy(
                f"by the rules {due or 'there is no such round'},"
                f" but by the money rows {booked or 'there is no such round'}"
            )
        played[due.game, GAMES_PLAYED] += 1
    if played.total() != state.rounds_dealt:
        raise Discrepancy(f"{state.rounds_dealt} rounds were dealt, but {played.total()} have rows")
    return played


def _rounds_by_the_rules(db: sqlite3.Connection, state: State) -> Iterator[RoundMoney]:
    rule_book = RuleBook(db)
    rows = db.execute(
        "SELECT number, rules, bet, cards, moves, staked, won FROM rounds"
        " WHERE book = ? ORDER BY id",
        (state.book,),
    )
    for number, rules, bet, cards, moves, staked, won in rows:
        try:
            play = replay(rule_book.game(rules), bet, parse_cards(cards), tuple(moves.split()))
        except (ValueError, InputError) as error:
            raise Discrepancy(f"round {number} cannot be replayed: {error}") from None
        recorded = RoundMoney(number, play.game.name, staked, won)
        if (play.round.staked, play.round.won) != (staked, won):
            raise Discrepancy(f"{recorded}, which is not what its cards and rules give")
        yield recorded
    if still_open := state.open_play:
        yield RoundMoney(state.rounds_dealt, still_open.game.name, still_open.round.staked, 0)


def _rounds_by_the_money(db: sqlite3.Connection, book: Book) -> Iterator[RoundMoney]:
    rows = db.execute(
        "SELECT number, source, meter, amount FROM money"
        " WHERE book = ? AND meter IN ('wagered', 'won') ORDER BY id",
        (book,),
    )
    for (number, game), group in groupby(rows, key=lambda row: row[:2]):
        amounts: Counter[str] = Counter()
        for *_, meter, amount in group:
            amounts[meter] += amount
        yield RoundMoney(number, game, amounts[Meter.WAGERED], amounts[Meter.WON])
