"""Recomputes the books from their rows, and replays every round through its rules."""

import sqlite3
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, zip_longest
from pathlib import Path

from msgspec.structs import replace

from kiosk.cabinet.outcome import Meter, MoneyMoved
from kiosk.cabinet.state import BACKUP, HOPPER, PLAYER, POOL_PARTS, VOID_ROUND, Book, State
from kiosk.engine.recorded_round import RecordedRound
from kiosk.engine.unavailable import UnavailableGame
from kiosk.errors import printable, quoted
from kiosk.ledger import (
    cash_audit,
    database,
    file_checks,
    log,
    meter_reader,
    revision,
    state_reader,
)
from kiosk.ledger.entry_writer import meters_raised_by
from kiosk.ledger.file_names import FILE_NAME
from kiosk.ledger.meter_reader import (
    CLEARED,
    GAMES_PLAYED,
    LOGGED_METERS,
    MeterKey,
    Meters,
    Totals,
)
from kiosk.ledger.round_rows import COLUMNS, RoundRow
from kiosk.ledger.rule_sets import RuleSets
from kiosk.ledger.schema import PAYS
from kiosk.ledger.sum_checks import Discrepancy as Discrepancy
from kiosk.ledger.sum_checks import check_rows_are_all_there
from kiosk.money import credits_text
from kiosk.plugin_errors import is_plugin


@dataclass(frozen=True)
class RoundMoney:
    number: int
    game: str
    staked: int
    won: int
    row: int = field(default=0, compare=False)  # its first in `money`

    def __str__(self) -> str:
        amounts = f"staked {credits_text(self.staked)} and won {credits_text(self.won)}"
        return f"round {self.number} of {printable(self.game)} {amounts}"


class Tally:
    """The meters as the rows give them."""

    def __init__(self, db: sqlite3.Connection) -> None:
        last = db.execute(
            "SELECT id, after_money, after_rounds FROM log WHERE kind = ? ORDER BY id DESC",
            (log.COLLECTION,),
        ).fetchone()
        self.collected = dict(zip(("log", "money", "rounds"), last or (0, 0, 0), strict=True))
        self.lifetime: Counter[MeterKey] = Counter()
        self.since: Counter[MeterKey] = Counter()
        self.unreplayed: Counter[UnavailableGame] = Counter()

    def count_unreplayed(self, play: RecordedRound) -> None:
        if isinstance(play.game, UnavailableGame):
            self.unreplayed[play.game] += 1

    def add(self, table: str, row: int, key: MeterKey, amount: int) -> None:
        self.lifetime[key] += amount
        if row > self.collected[table]:
            self.since[key] += amount


def audit(folder: Path) -> dict[Book, Meters]:
    """The meters, once proved. Raises Discrepancy, or LedgerError if the file is unreadable."""
    with database.reading(folder) as db:
        file_checks.check_pages(db, thorough=True)
        file_checks.check_types(db)
        state = state_reader.unchecked_state(db)
        meters = meter_reader.read_meters(db, state)
        check_rows_are_all_there(db)
        for book in Book:
            try:
                unreplayed = _check_book(db, state.of(book), meters[book]).unreplayed
                meters[book] = replace(meters[book], unreplayable=tuple(unreplayed.items()))
            except Discrepancy as fault:
                where = "in free play, " if book is Book.FREE else ""
                raise Discrepancy(f"{where}{fault}") from None
        revision.check(db)  # last, as the rest can say more of what has changed
    file_checks.check_header(folder / FILE_NAME)
    return meters


def _check_book(db: sqlite3.Connection, state: State, meters: Meters) -> Tally:
    tally = Tally(db)
    _check_money(db, state, tally)
    if state.book is Book.COIN:
        _check_pays(db, state, tally)
        for kind, meter in LOGGED_METERS.items():
            for row, _, amount, _ in log.figures(db, kind):
                tally.add("log", row, ("", meter), amount)
    else:
        _check_bankrolls(db, state)
    _check_rounds(db, state, tally)
    _check_meters(meters, tally.lifetime, "")
    _check_meters(meters.since_collection, tally.since, " since the collection")
    _check_played(db, state.book, 0, "")
    _check_played(db, state.book, tally.collected["rounds"], "_since")
    _check_batches(db, state)
    if state.book is Book.COIN:
        cash_audit.check_collections(db)
    return tally


def _check_meters(totals: Totals, recomputed: Counter[MeterKey], period: str) -> None:
    for game, meter in sorted(totals.values.keys() | recomputed.keys()):
        stored, due = totals.values[game, meter], recomputed[game, meter]
        if stored != due:
            shown = str if meter == GAMES_PLAYED else credits_text
            name = printable(f"{game} {meter}".strip())
            raise Discrepancy(f"the {name} meter{period} reads {shown(stored)}, not {shown(due)}")


def _check_money(db: sqlite3.Connection, state: State, tally: Tally) -> None:
    balance = 0
    known = {meter.value: (meter, meter.sign) for meter in Meter}
    for row, name, amount, source, stored, destination in db.execute(
        "SELECT id, meter, amount, source, balance, destination FROM money"
        " WHERE book = ? ORDER BY id",
        (state.book,),
    ):
        if name not in known:
            raise Discrepancy(f"money row {row} names an unknown meter, {quoted(name)}")
        meter, sign = known[name]
        balance += sign * amount
        if balance != stored:
            raise Discrepancy(
                f"money row {row} leaves {credits_text(stored)} credits,"
                f" but the rows add up to {credits_text(balance)}"
            )
        for key in meters_raised_by(MoneyMoved(meter, amount, source, destination=destination)):
            tally.add("money", row, key, amount)
    if balance != state.credits:
        raise Discrepancy(
            f"the machine holds {credits_text(state.credits)} credits,"
            f" but the rows add up to {credits_text(balance)}"
        )


def _check_pays(db: sqlite3.Connection, state: State, tally: Tally) -> None:
    """Checks that attendant pays are numbered in turn, and each is owed or cleared once."""
    skips = [(after, numbers) for _, _, numbers, after in log.figures(db, log.SKIPPED)]
    owed: dict[int, int] = {}
    for row, number, amount in db.execute(f"SELECT id, number, amount {PAYS} ORDER BY id"):
        if number != (due := len(owed) + 1 + sum(n for after, n in skips if after < row)):
            raise Discrepancy(f"money row {row} is attendant pay {number}, where {due} was due")
        owed[number] = amount
    if (booked := state.pays_booked - sum(numbers for _, numbers in skips)) != len(owed):
        raise Discrepancy(f"{booked} attendant pays were booked, but {len(owed)} have rows")
    for row, _, number, _ in log.figures(db, log.CLEARED):
        if number not in owed:
            raise Discrepancy(f"log row {row} clears attendant pay {number}, which was not owed")
        tally.add("log", row, ("", CLEARED), owed.pop(number))
    for due, listed in zip_longest(owed, chain.from_iterable(state.uncleared)):
        if due != listed:
            number = min(number for number in (due, listed) if number is not None)
            raise Discrepancy(f"the rows and the machine differ on whether pay {number} is owed")


def _check_bankrolls(db: sqlite3.Connection, state: State) -> None:
    """Checks that each player has what they took away, less what they have brought back."""
    away: Counter[int] = Counter()
    query = "SELECT number, meter, amount FROM money WHERE book = ? AND source = ?"
    for number, meter, amount in db.execute(query, (state.book, PLAYER)):
        if meter in (Meter.CASH_OUT, Meter.SERVICE_IN):  # a game may be called "player"
            away[number] -= Meter(meter).sign * amount
    for player in state.players:
        if player.credits != away[player.id]:
            raise Discrepancy(
                f"the bankroll of {quoted(player.name)} reads {credits_text(player.credits)},"
                f" but its rows add up to {credits_text(away[player.id])}"
            )


def _check_batches(db: sqlite3.Connection, state: State) -> None:
    """Checks that each payout went into `pending` once, and is still there or settled once."""
    unsettled = {held.number: held.amount for held in state.held_payouts}
    if state.payout and (batch := state.payout.batch):
        unsettled[batch.number] = batch.amount
    batches: defaultdict[int, list[tuple[str, int]]] = defaultdict(list)
    first_rows: dict[int, int] = {}
    for row, number, meter, amount in db.execute(
        "SELECT id, number, meter, amount FROM money WHERE book = ?"
        " AND (meter = 'pending' OR meter = 'cash_out' AND source IN (?, ?, ?)) ORDER BY id",
        (state.book, HOPPER, BACKUP, VOID_ROUND),
    ):
        batches[number].append((meter, amount))
        first_rows.setdefault(number, row)
    for due, (number, rows) in enumerate(batches.items(), 1):
        match rows:
            case [(Meter.PENDING, amount)]:
                sound = unsettled.pop(number, None) == amount
            case [(Meter.PENDING, amount), (Meter.PENDING, released)]:
                sound = released == -amount
            case [(Meter.PENDING, amount), (Meter.PENDING, released), (Meter.CASH_OUT, paid)]:
                sound = released == -amount and 0 < paid <= amount
            case _:
                sound = False
        if not sound or number != due:
            raise Discrepancy(
                f"from money row {first_rows[number]}, the rows of payout {number} do not add up"
            )
    if unsettled or len(batches) != state.batches_begun:
        raise Discrepancy(f"payout {min(unsettled, default=len(batches) + 1)} has no rows")


def _check_rounds(db: sqlite3.Connection, state: State, tally: Tally) -> None:
    void = {number for _, book, number, _ in log.figures(db, log.VOID) if book == state.book}
    put_away = set()
    for row, game, number, _ in log.figures(db, log.PUT_AWAY) if state.book is Book.FREE else ():
        put_away.add(number)
        tally.add("log", row, (game, GAMES_PLAYED), -1)
    by_the_rules, dealt = _rounds_by_the_rules(db, state, tally), 0
    for booked in chain(_rounds_by_the_money(db, state.book), [None]):
        if booked and (booked.number in void or booked.number in put_away):
            due: RoundMoney | None = RoundMoney(booked.number, booked.game, 0, 0)
            if booked.number in void:
                tally.unreplayed[UnavailableGame(booked.game, "", "the cabinet voided them")] += 1
        else:
            due = next(by_the_rules, None)
        if due != booked:
            raise Discrepancy(
                (f"at money row {booked.row}, " if booked else "")
                + f"by the rules {due or 'there is no such round'},"
                f" but by the money rows {booked or 'there is no such round'}"
            )
        if booked:
            dealt += 1
            tally.add("money", booked.row, (booked.game, GAMES_PLAYED), 1)
    if dealt != state.rounds_dealt:
        raise Discrepancy(f"{state.rounds_dealt} rounds were dealt, but {dealt} have rows")


def _rounds_by_the_rules(
    db: sqlite3.Connection, state: State, tally: Tally
) -> Iterator[RoundMoney]:
    rule_sets = RuleSets(db)
    pools: Counter[str] = Counter()
    query = f"SELECT id, {COLUMNS} FROM rounds WHERE book = ? ORDER BY id"
    for row_id, *values in db.execute(query, (state.book,)):
        row = RoundRow(*values)
        try:
            play = row.replayed(rule_sets.game(row.rules))
        except ValueError as error:
            raise Discrepancy(
                f"at rounds row {row_id}, round {row.number} cannot be replayed: {error}"
            ) from None
        recorded = RoundMoney(row.number, play.game.name, row.staked, row.won)
        if not _agrees(row, play, pools[play.game.name]):
            hint = ". Has its plug-in been changed to pay otherwise? Then undo that"
            raise Discrepancy(
                f"at rounds row {row_id}, {recorded}, which is not what its cards and rules give"
                + (hint if is_plugin(type(play.game)) else "")
            )
        tally.count_unreplayed(play)
        pools[play.game.name] += row.staked * row.pool_rate - row.pool_won * POOL_PARTS
        yield recorded
    for game in sorted({*pools, *dict(state.pools)}):
        if pools[game] != dict(state.pools).get(game, 0):
            raise Discrepancy(f"the pool of {printable(game)} is not what its rounds leave")
    if still_open := state.open_play:
        tally.count_unreplayed(still_open)
        yield RoundMoney(state.rounds_dealt, still_open.game.name, still_open.round.staked, 0)


def _agrees(row: RoundRow, play: RecordedRound, pool_before: int) -> bool:
    """Whether the row's money is that of its replay. A stand-in has only the row's own."""
    game, replayed = play.game, play.round
    if isinstance(game, UnavailableGame):
        return True
    pool = (pool_before + game.wager_cost(play.wager) * game.pool_rate()) // POOL_PARTS
    due = replayed.staked, replayed.won, pool, game.pool_rate(), replayed.pool_won
    return due == (row.staked, row.won, row.pool, row.pool_rate, row.pool_won)


def _rounds_by_the_money(db: sqlite3.Connection, book: Book) -> Iterator[RoundMoney]:
    rows = db.execute(
        "SELECT number, source, id, meter, amount FROM money"
        " WHERE book = ? AND meter IN ('wagered', 'won') ORDER BY id",
        (book,),
    )
    for (number, game), group in groupby(rows, key=lambda row: row[:2]):
        moves = [row[2:] for row in group]
        staked = sum(amount for _, meter, amount in moves if meter == Meter.WAGERED)
        won = sum(amount for _, meter, amount in moves if meter == Meter.WON)
        yield RoundMoney(number, game, staked, won, moves[0][0])


def _check_played(db: sqlite3.Connection, book: Book, after: int, suffix: str) -> None:
    due = db.execute(
        "SELECT rules, bet, wager, count(*), sum(staked), sum(won) FROM rounds"
        " WHERE book = ? AND id > ? GROUP BY rules, bet, wager",
        (book, after),
    )
    stored = db.execute(
        f"SELECT rules, bet, wager, rounds{suffix}, staked{suffix}, won{suffix}"
        " FROM played WHERE book = ?",
        (book,),
    )
    if wrong := set(due) ^ {row for row in stored if any(row[3:])}:
        rules, bet, *_ = min(wrong)
        period = " since the collection" if suffix else ""
        raise Discrepancy(
            f"the totals of {printable(RuleSets(db).game(rules).name)} at a bet of"
            f" {credits_text(bet)}{period} are not those of its rounds"
        )
