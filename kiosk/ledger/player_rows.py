"""The rows that belong to named players: themselves, their days of play, and their best hands."""

import sqlite3
from contextlib import suppress

import msgspec
from msgspec.structs import asdict

from kiosk.cabinet.outcome import Marked, RareHandMade
from kiosk.cabinet.player import Player
from kiosk.cabinet.state import Book, State
from kiosk.ledger.database import whole
from kiosk.ledger.saved_state import ENCODER, text_from_code

LARGEST_SUM = 2**62
_COLUMNS = "id", "name", "credits", "top_ups"


def read(db: sqlite3.Connection) -> tuple[Player, ...]:
    """Everyone who has not been removed. A row whose JSON is spoilt keeps its bankroll."""
    players = []
    query = f"SELECT {', '.join(_COLUMNS)}, saved FROM players WHERE name NOTNULL ORDER BY id"
    for number, name, credits, top_ups, saved in db.execute(query):
        player = Player(whole(number), str(name), whole(credits), whole(top_ups), last_seen=1)
        with suppress(msgspec.MsgspecError, ValueError, LookupError, TypeError):
            fields = msgspec.json.decode(saved) | {key: getattr(player, key) for key in _COLUMNS}
            player = msgspec.convert(fields, Player, dec_hook=text_from_code)
        players.append(player)
    return tuple(players)


def write_changes(db: sqlite3.Connection, before: State, after: State) -> None:
    old, new = before.of(Book.FREE).players, after.of(Book.FREE).players
    if old is new:
        return
    gone = {player.id: player for player in old}
    for player in new:
        if gone.pop(player.id, None) != player:
            fields = asdict(player)
            row = [fields.pop(key) for key in _COLUMNS]
            saved = ENCODER.encode(fields).decode()
            db.execute("INSERT OR REPLACE INTO players VALUES (?, ?, ?, ?, ?)", (*row, saved))
    for number in gone:
        db.execute("UPDATE players SET name = NULL, saved = '{}' WHERE id = ?", (number,))


def add_round(db: sqlite3.Connection, state: State, staked: int, won: int) -> None:
    """Counts a round for whoever is signed in. A double up counts for the game that led to it."""
    _add(db, state.player, state.game, state.calendar.day, (1, staked, won, 0, 0))


def add_mark(db: sqlite3.Connection, state: State, mark: Marked) -> None:
    _add(db, mark.player, mark.game, state.calendar.day, (0, 0, 0, mark.played, mark.best))


def add_rare_hand(db: sqlite3.Connection, made: RareHandMade) -> None:
    db.execute(
        "INSERT OR IGNORE INTO best_hands SELECT id, ?, ? FROM rounds"
        " WHERE book = ? AND number = ? ORDER BY id DESC LIMIT 1",
        (made.hand, made.one_in, Book.FREE, made.number),
    )


def _add(
    db: sqlite3.Connection, player: int, game: str, day: int, figures: tuple[int, ...]
) -> None:
    names = "rounds", "staked", "won", "value_played", "value_best"
    sums = ", ".join(f"{name} = min({name} + excluded.{name}, {LARGEST_SUM})" for name in names)
    db.execute(
        "INSERT INTO player_days VALUES (?, ?, ?, ?, ?, ?, ?, ?)"
        f" ON CONFLICT (player, game, day) DO UPDATE SET {sums}",
        (player, game, day, *figures),
    )
