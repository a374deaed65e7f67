"""Reads the boards' figures from the ledger."""

import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import msgspec

from kiosk.cabinet.calendar import FIRST_MONDAY, WEEK
from kiosk.cabinet.rare_hands import best_hand
from kiosk.cabinet.records import PlayerTotals, RareHand, Records
from kiosk.engine.table import Result, face_up
from kiosk.ledger.dates import EARLIEST_BELIEVED, TO_THE_DAY, date_text, day_text
from kiosk.ledger.round_rows import COLUMNS, RoundRow
from kiosk.ledger.rule_sets import RuleSets
from kiosk.text import sentence

# `total` cannot overflow, and is exact up to 9 * 10**15.
_SUMS = "total(rounds), total(won - staked), total(value_played), total(value_best)"
_NOT_REMOVED = "player IN (SELECT id FROM players WHERE name NOTNULL)"


class RecordReader(Records):
    """A board that cannot be read is shown empty, since play must go on. `verify` says why."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._rules = RuleSets(db)

    def games(self) -> list[str]:
        query = f"SELECT game FROM player_days WHERE {_NOT_REMOVED}"
        return [str(game) for (game,) in self._rows(f"{query} GROUP BY 1 ORDER BY -total(rounds)")]

    def totals(self, game: str | None, days: range | None = None) -> dict[int, PlayerTotals]:
        query = (
            f"SELECT player, {_SUMS} FROM player_days WHERE (?1 ISNULL OR game = ?1)"
            " AND (?2 ISNULL OR day BETWEEN ?2 AND ?3) GROUP BY player"
        )
        rows = self._rows(query, game, *((days[0], days[-1]) if days else (None, None)))
        return {player: PlayerTotals(*map(int, sums)) for player, *sums in rows}

    def weeks(self, player: int, most: int) -> list[tuple[str, PlayerTotals]]:
        monday = f"day - (day + {WEEK - FIRST_MONDAY}) % {WEEK}"
        query = f"SELECT {monday}, {_SUMS} FROM player_days WHERE player = ?"
        rows = self._rows(f"{query} GROUP BY 1 ORDER BY 1 DESC LIMIT ?", player, most)
        return [(day_text(day), PlayerTotals(*map(int, sums))) for day, *sums in rows]

    def rare_hands(self, player: int | None, most: int) -> list[RareHand]:
        query = (
            f"SELECT hand, one_in, {COLUMNS} FROM best_hands CROSS JOIN rounds ON id = round"
            f" WHERE (?1 ISNULL AND (player ISNULL OR {_NOT_REMOVED})) OR player = ?1"
            " ORDER BY one_in DESC, round DESC LIMIT ?2"
        )
        hands = []
        for name, one_in, *values in self._rows(query, player, most):
            with suppress(ValueError, sqlite3.Error):
                hands.append(self._rare_hand(str(name), one_in, msgspec.convert(values, RoundRow)))
        return hands

    def _rare_hand(self, name: str, one_in: int, row: RoundRow) -> RareHand:
        hand = best_hand(row.replayed(self._rules.game(row.rules)).round.table())
        caption = name.replace("-", " ").capitalize()  # for a game that is gone
        if hand:
            caption = (
                sentence(Result.BLACKJACK.caption) if name == Result.BLACKJACK else hand.caption
            )
        date = date_text(row.at, TO_THE_DAY) if row.at >= EARLIEST_BELIEVED else ""
        return RareHand(row.player or 0, name, caption, face_up(hand) if hand else (), one_in, date)

    def _rows(self, query: str, *values: object) -> Sequence[Any]:
        with suppress(sqlite3.Error):
            return self._db.execute(query, values).fetchall()
        return ()
