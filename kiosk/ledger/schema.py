"""The tables, as the steps that build them. A released step is never edited: add another."""

import sqlite3
from collections.abc import Sequence

from kiosk.ledger import revision

APPLICATION_ID = 0x43436162  # "CCab"

Migration = Sequence[str]


def _append_only(table: str) -> list[str]:
    return [
        f"CREATE TRIGGER {table}_no_{change} BEFORE {change} ON {table}"
        f" BEGIN SELECT RAISE(ABORT, '{table} is append-only'); END"
        for change in ("update", "delete")
    ]


# Amounts are hundredths of a credit. `at` is Unix time, which can jump on a Pi: order by id.
# `book` keeps money apart: "coin" or "free". Each has its own balance and round numbers.
_VERSION_1: Migration = (
    """CREATE TABLE rules (
        id INTEGER PRIMARY KEY,
        game TEXT NOT NULL,
        definition TEXT NOT NULL,  -- JSON, in the form of cabinet.toml
        UNIQUE (game, definition)
    )""",
    """CREATE TABLE money (
        id INTEGER PRIMARY KEY,
        at INTEGER NOT NULL,
        book TEXT NOT NULL,
        meter TEXT NOT NULL,
        amount INTEGER NOT NULL CHECK (typeof(amount) = 'integer'),
        balance INTEGER NOT NULL CHECK (typeof(balance) = 'integer' AND balance >= 0),
        source TEXT NOT NULL,  -- the device, "mock", the game, "hopper", "attendant" or "backup"
        number INTEGER  -- of the round, the hopper batch or the attendant pay
    )""",
    "CREATE UNIQUE INDEX attendant_pays ON money (number)"
    " WHERE meter = 'cash_out' AND source = 'attendant'",
    "CREATE INDEX cash ON money (id)"
    " WHERE book = 'coin' AND (meter = 'coin_in' OR meter = 'service_in' OR meter = 'cash_out')",
    """CREATE TABLE rounds (
        id INTEGER PRIMARY KEY,  -- the row is written as the round is settled
        at INTEGER NOT NULL,
        book TEXT NOT NULL,
        number INTEGER NOT NULL,
        rules INTEGER NOT NULL REFERENCES rules,
        bet INTEGER NOT NULL,
        cards TEXT NOT NULL,
        moves TEXT NOT NULL,
        staked INTEGER NOT NULL,
        won INTEGER NOT NULL,
        stacked INTEGER NOT NULL  -- 1 if a script chose the cards
    )""",
    """CREATE TABLE meters (
        book TEXT NOT NULL,
        game TEXT NOT NULL,  -- empty for meters that belong to no game
        meter TEXT NOT NULL,
        value INTEGER NOT NULL CHECK (typeof(value) = 'integer'),
        since INTEGER NOT NULL,  -- the last collection
        PRIMARY KEY (book, game, meter)
    ) WITHOUT ROWID""",
    """CREATE TABLE played (
        book TEXT NOT NULL,
        rules INTEGER NOT NULL,
        bet INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        staked INTEGER NOT NULL,
        won INTEGER NOT NULL,
        rounds_since INTEGER NOT NULL,
        staked_since INTEGER NOT NULL,
        won_since INTEGER NOT NULL,
        PRIMARY KEY (book, rules, bet)
    ) WITHOUT ROWID""",
    """CREATE TABLE log (
        id INTEGER PRIMARY KEY,
        at INTEGER NOT NULL,
        kind TEXT NOT NULL,
        source TEXT NOT NULL,
        text TEXT NOT NULL,
        figure INTEGER,  -- a refill's amount, a cleared pay, a void round, or pay numbers skipped
        after_money INTEGER NOT NULL,  -- the last row of each of these tables at the time
        after_rounds INTEGER NOT NULL
    )""",
    "CREATE INDEX losses ON log (id) WHERE kind = 'lost'",
    "CREATE INDEX collections ON log (id) WHERE kind = 'collection'",
    "CREATE TABLE state (id INTEGER PRIMARY KEY CHECK (id = 1), saved TEXT NOT NULL)",
    *_append_only("rules"),
    *_append_only("money"),
    *_append_only("rounds"),
    *_append_only("log"),
)

# No statement here reads the long tables, so it takes no longer on an old cabinet than a new one.
_VERSION_2: Migration = (
    # JSON of the hands and side bets, or empty for the game's usual wager.
    "ALTER TABLE rounds ADD COLUMN wager TEXT NOT NULL DEFAULT ''",
    "ALTER TABLE rounds ADD COLUMN pool INTEGER NOT NULL DEFAULT 0",  # as the round was dealt
    "ALTER TABLE rounds ADD COLUMN pool_rate INTEGER NOT NULL DEFAULT 0",  # millionths of `staked`
    "ALTER TABLE rounds ADD COLUMN pool_won INTEGER NOT NULL DEFAULT 0",  # a part of `won`
    "ALTER TABLE rounds ADD COLUMN player INTEGER",
    # Of a coin: "cash box" or "hopper". NULL for a mock coin, and in the rows of format 1.
    "ALTER TABLE money ADD COLUMN destination TEXT",
    "ALTER TABLE log ADD COLUMN message TEXT",  # JSON of the message and values behind `text`
    "CREATE TABLE played_before AS SELECT * FROM played",
    "DROP TABLE played",
    # The key comes first, or SQLite 3.40's integrity check misreads a table with no rowid.
    """CREATE TABLE played (
        book TEXT NOT NULL,
        rules INTEGER NOT NULL,
        bet INTEGER NOT NULL,
        wager TEXT NOT NULL,
        rounds INTEGER NOT NULL,
        staked INTEGER NOT NULL,
        won INTEGER NOT NULL,
        rounds_since INTEGER NOT NULL,
        staked_since INTEGER NOT NULL,
        won_since INTEGER NOT NULL,
        PRIMARY KEY (book, rules, bet, wager)
    ) WITHOUT ROWID""",
    "INSERT INTO played SELECT book, rules, bet, '', rounds, staked, won,"
    " rounds_since, staked_since, won_since FROM played_before",
    "DROP TABLE played_before",
    """CREATE TABLE players (
        id INTEGER PRIMARY KEY,
        name TEXT,  -- NULL once removed, as rounds still give the id
        credits INTEGER NOT NULL,  -- free credits, while someone else is playing
        top_ups INTEGER NOT NULL,
        saved TEXT NOT NULL  -- JSON: a game that was put away, and mistakes to drill
    )""",
    """CREATE TABLE player_days (
        player INTEGER NOT NULL,
        game TEXT NOT NULL,
        day INTEGER NOT NULL,
        rounds INTEGER NOT NULL,
        staked INTEGER NOT NULL,
        won INTEGER NOT NULL,
        value_played INTEGER NOT NULL,  -- what their choices were worth, and what the best were
        value_best INTEGER NOT NULL,
        PRIMARY KEY (player, game, day)
    ) WITHOUT ROWID""",
    """CREATE TABLE best_hands (
        round INTEGER PRIMARY KEY,  -- its id in rounds, which gives the player and the date
        hand TEXT NOT NULL,
        one_in INTEGER NOT NULL
    )""",
    """CREATE TABLE cash_counts (
        log INTEGER PRIMARY KEY,  -- the collection's id in log
        expected INTEGER NOT NULL,
        counted INTEGER,
        coins TEXT NOT NULL  -- JSON: how many of each value
    )""",
)

PAYS = "FROM money WHERE meter = 'cash_out' AND source = 'attendant'"  # as in their index
CASH = (
    "FROM money INDEXED BY cash WHERE book = 'coin'"
    " AND (meter = 'coin_in' OR meter = 'service_in' OR meter = 'cash_out')"
)

MIGRATIONS: list[Migration] = [_VERSION_1, _VERSION_2]
SMALL_TABLES = ("rules", "meters", "played", "state")  # format 1's that do not grow with play


def version_of(db: sqlite3.Connection) -> int:
    return int(db.execute("PRAGMA user_version").fetchone()[0])


def migrate(db: sqlite3.Connection, to: int | None = None) -> None:
    """Applies the missing steps in one transaction, so a power cut leaves the old format whole."""
    found, wanted = version_of(db), to or len(MIGRATIONS)
    if found == wanted:
        return
    with db:
        db.execute("BEGIN IMMEDIATE")
        if found:
            revision.check(db)
        for migration in MIGRATIONS[found:wanted]:
            for statement in migration:
                db.execute(statement)
        if found:
            revision.renew_checksum(db)
        db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {wanted}")


def empty_model(version: int) -> sqlite3.Connection:
    """An empty ledger of this format, in memory."""
    model = sqlite3.connect(":memory:", isolation_level=None)
    migrate(model, version)
    return model
