"""Turns an outcome's entries into rows and meter readings, inside the ledger's transaction."""

import sqlite3
import time

from kiosk.cabinet.inputs import MOCK_SOURCE, OPERATOR, ClearPay, Collect, Refill, SetHopperLevel
from kiosk.cabinet.outcome import (
    CASH_BOX,
    Began,
    Ended,
    Marked,
    Meter,
    MoneyMoved,
    Noted,
    Outcome,
    PutAway,
    RanEmpty,
    RareHandMade,
    Skipped,
    Voided,
)
from kiosk.cabinet.state import ATTENDANT, BACKUP, HOPPER, Book, State
from kiosk.cabinet.win_tier import WinTier
from kiosk.engine.game import Game
from kiosk.ledger import log, meter_reader, player_rows, round_rows
from kiosk.ledger.errors import CommitFailed, MeterFull
from kiosk.ledger.meter_reader import (
    CLEARED,
    GAMES_PLAYED,
    HAND_PAID,
    LOGGED_METERS,
    MOCK_IN,
    TO_HOPPER,
    MeterKey,
    money_kind,
)
from kiosk.ledger.rule_sets import RuleSets
from kiosk.ledger.schema import PAYS
from kiosk.money import credits_phrase, credits_text
from kiosk.text import tr

# SQLite counts to 9.2 * 10**18. Once a book's wins reach the first figure, a game that has won the
# second deals no more. What is left holds the open round, the other games and the cash out.
MOST_WON, MOST_WON_BY_A_GAME = 10**18, 10**16
LARGEST_INTEGER = 2**63 - 1


def meters_raised_by(moved: MoneyMoved) -> list[MeterKey]:
    if moved.meter in (Meter.WAGERED, Meter.WON):
        return [(moved.source, moved.meter)]
    if moved.meter is Meter.COIN_IN and moved.source == MOCK_SOURCE:
        return [("", moved.meter), ("", MOCK_IN)]
    if moved.meter is Meter.CASH_OUT and moved.source == ATTENDANT:
        return [("", moved.meter), ("", HAND_PAID)]
    if moved.destination == HOPPER:
        return [("", moved.meter), ("", TO_HOPPER)]
    if moved.destination == CASH_BOX:
        by_value = f"{money_kind(moved.source)}s of {credits_text(moved.amount)}"
        return [("", moved.meter), ("", by_value)]
    return [("", moved.meter)]


def _saying_who(by: str, text: str) -> str:
    return tr("By the attendant: {event}", event=text) if by == ATTENDANT else text


class EntryWriter:
    def __init__(self, db: sqlite3.Connection, rules: RuleSets) -> None:
        self._db = db
        self._rules = rules

    def write(self, before: State, outcome: Outcome) -> None:
        after = outcome.state
        balances = {book: before.of(book).credits for book in Book}
        for entry in outcome.entries:
            match entry:
                case MoneyMoved():
                    if entry.destination == HOPPER:
                        self._write_off_unrecorded_coins()
                    balances[entry.book] += entry.meter.sign * entry.amount
                    self._move(entry, balances[entry.book])
                case Began(game):
                    self._check_room_to_win(after.book, game)
                    self._raise_meter(after.book, (game, GAMES_PLAYED), 1)
                case Ended():
                    self._mark_end(after.book, entry, balances[after.book])
                    self._record_round(after, entry)
                case PutAway(game, number):
                    self._raise_meter(Book.FREE, (game, GAMES_PLAYED), -1)
                    text = tr("Round {number} of free play was put away", number=number)
                    log.append(self._db, log.PUT_AWAY, game, text, number)
                case Marked():
                    player_rows.add_mark(self._db, after, entry)
                case RareHandMade():
                    player_rows.add_rare_hand(self._db, entry)
                case Noted(kind, source, text):
                    log.append(self._db, kind, source, text)
                case ClearPay(number, by):
                    self._clear_pay(number, by)
                case Collect(counted):
                    self._collect(counted)
                case Refill(amount, by):
                    self._write_off_unrecorded_coins()
                    text = tr("Hopper refilled with {credits}", credits=credits_phrase(amount))
                    self._log_amount(log.REFILL, by, _saying_who(by, text), amount)
                case SetHopperLevel(amount):
                    text = tr("Hopper counted: {credits}", credits=credits_phrase(amount))
                    self._set_hopper_level(OPERATOR, text, amount)
                case RanEmpty():
                    self._set_hopper_level(HOPPER, tr("The hopper ran empty"), 0)
                case Voided(book, number):
                    text = tr("Round {number} is void", number=number)
                    if book is Book.FREE:
                        text = tr("Round {number} of free play is void", number=number)
                    log.append(self._db, log.VOID, book, text, number)
                case Skipped(numbers):
                    first = after.of(Book.COIN).pays_booked + 1
                    text = tr("Attendant pays go on from No. {number}", number=first)
                    log.append(self._db, log.SKIPPED, BACKUP, text, numbers)
        player_rows.write_changes(self._db, before, after)
        if any(balance != after.of(book).credits for book, balance in balances.items()):
            raise CommitFailed("the credits changed without a matching entry")

    def _check_room_to_win(self, book: Book, game: str) -> None:
        query = "SELECT value FROM meters WHERE book = ? AND game = ? AND meter = 'won'"
        won = self._db.execute(query, (book, game)).fetchone()
        if (
            won
            and won[0] >= MOST_WON_BY_A_GAME
            and meter_reader.total(self._db, book, Meter.WON) >= MOST_WON
        ):
            raise MeterFull(tr("this game has won all that the meters can count"))

    def _clear_pay(self, number: int, by: str) -> None:
        pay = self._db.execute(f"SELECT amount {PAYS} AND number = ?", (number,)).fetchone()
        if pay is None:
            raise CommitFailed(f"attendant pay {number} has no row")
        self._raise_meter(Book.COIN, ("", CLEARED), pay[0])
        text = tr(
            "Attendant pay No. {number} cleared: {credits}",
            number=number,
            credits=credits_phrase(pay[0]),
        )
        log.append(self._db, log.CLEARED, by, _saying_who(by, text), number)

    def _log_amount(self, kind: str, source: str, text: str, amount: int) -> None:
        self._raise_meter(Book.COIN, ("", LOGGED_METERS[kind]), amount)
        log.append(self._db, kind, source, text, amount)

    def _set_hopper_level(self, source: str, why: str, level: int) -> None:
        meters = meter_reader.readings(self._db)
        was = credits_phrase(meters.hopper_level)
        text = tr("{event}. Its level had been {credits}", event=why, credits=was)
        self._log_amount(log.HOPPER_LEVEL, source, text, level - meters.hopper_balance)

    def _write_off_unrecorded_coins(self) -> None:
        """Brings the hopper's balance up to 0, so that coins going in raise its level in full."""
        if (extra := -meter_reader.readings(self._db).hopper_balance) > 0:
            credits = credits_phrase(extra)
            text = tr("The hopper has paid {credits} more than its level", credits=credits)
            self._log_amount(log.UNRECORDED, log.LEDGER, text, extra)

    def _collect(self, counted: int | None) -> None:
        from kiosk.ledger import cash_box

        cash_box.record_collection(self._db, counted)
        self._db.execute("UPDATE meters SET since = 0")
        self._db.execute("UPDATE played SET rounds_since = 0, staked_since = 0, won_since = 0")

    def _move(self, moved: MoneyMoved, balance: int) -> None:
        if max(abs(moved.amount), balance) > LARGEST_INTEGER:
            raise MeterFull(tr("the credits would be more than the meters can count"))
        self._db.execute(
            "INSERT INTO money (at, book, meter, amount, balance, source, number, destination)"
            " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            (
                int(time.time()),
                moved.book,
                moved.meter,
                moved.amount,
                balance,
                moved.source,
                moved.number,
                moved.destination,
            ),
        )
        for key in meters_raised_by(moved):
            self._raise_meter(moved.book, key, moved.amount)

    def _raise_meter(self, book: Book, key: MeterKey, by: int) -> None:
        raised = self._db.execute(
            "INSERT INTO meters VALUES (?, ?, ?, ?, ?) ON CONFLICT (book, game, meter)"
            " DO UPDATE SET value = value + excluded.value, since = since + excluded.value"
            " WHERE typeof(value + excluded.value) = 'integer'",  # an overflow would give a real
            (book, *key, by, by),
        )
        if not raised.rowcount:
            raise MeterFull(tr("the {meter} meter can count no higher", meter=key[1]))

    def _mark_end(self, book: Book, ended: Ended, balance: int) -> None:
        """Gives a lost round a win of 0 if other money has moved, so that recall finds its end."""
        query = "SELECT book, source, number FROM money ORDER BY id DESC LIMIT 1"
        game = ended.play.game.name
        if self._db.execute(query).fetchone() != (book, game, ended.number):
            self._move(MoneyMoved(Meter.WON, 0, game, ended.number, book), balance)

    def _log_jackpot(self, book: Book, game: Game, won: int) -> None:
        credits = credits_phrase(won)
        if book is Book.COIN:
            text = tr("Jackpot of {credits} on {game}", credits=credits, game=game.title)
        else:
            text = tr("Free play jackpot of {credits} on {game}", credits=credits, game=game.title)
        log.append(self._db, log.JACKPOT, game.name, text, won if book is Book.COIN else None)

    def _record_round(self, state: State, ended: Ended) -> None:
        row = round_rows.insert(self._db, state, self._rules.id_of(ended.play.game), ended)
        if row.pool_won or WinTier.of(row.won, row.staked) is WinTier.JACKPOT:
            self._log_jackpot(state.book, ended.play.game, row.won)
        if state.player:
            player_rows.add_round(self._db, state, row.staked, row.won)
        self._db.execute(
            "INSERT INTO played"
            " VALUES (:book, :rules, :bet, :wager, 1, :staked, :won, 1, :staked, :won)"
            " ON CONFLICT (book, rules, bet, wager) DO UPDATE SET"
            " rounds = rounds + 1, staked = staked + :staked, won = won + :won,"
            " rounds_since = rounds_since + 1, staked_since = staked_since + :staked,"
            " won_since = won_since + :won",
            row._asdict(),
        )
