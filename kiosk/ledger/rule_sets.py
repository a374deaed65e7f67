"""Each rule set that a round was ever dealt with, stored once."""

import json
import sqlite3

from kiosk.engine.catalogue import definition_json, game_from_definition
from kiosk.engine.game import Game
from kiosk.engine.unavailable import UnavailableGame
from kiosk.errors import printable


class RuleSets:
    """The `rules` table: an id for each game, and a game for each id."""

    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._ids: dict[Game, int] = {}
        self._latest: dict[str, tuple[Game, int]] = {}  # spares hashing a pay table at each press
        self._games: dict[int, Game] = {}

    def id_of(self, game: Game) -> int:
        """The id of its rules, stored if they are new. `forget` them if that is rolled back."""
        if (latest := self._latest.get(game.name)) and latest[0] is game:
            return latest[1]
        if game not in self._ids:
            row = game.name, definition_json(game)
            self._db.execute("INSERT OR IGNORE INTO rules (game, definition) VALUES (?, ?)", row)
            found = self._db.execute("SELECT id FROM rules WHERE game = ? AND definition = ?", row)
            self._ids[game] = found.fetchone()[0]
        self._latest[game.name] = game, self._ids[game]
        return self._ids[game]

    def forget(self) -> None:
        self._ids.clear()
        self._latest.clear()

    def game(self, rules: int) -> Game:
        """The game with these rules, or a stand-in if no installed kind takes them."""
        if rules not in self._games:
            query = "SELECT game, definition FROM rules WHERE id = ?"
            row = self._db.execute(query, (rules,)).fetchone()
            if row is None or not isinstance(definition := json.loads(row[1]), dict):
                raise ValueError(f"rule set {rules} is missing")
            try:
                self._games[rules] = game_from_definition(row[0], definition)
            except ValueError as error:
                title = printable(str(definition.get("title", row[0])))
                self._games[rules] = UnavailableGame(row[0], title, error.args[0])
        return self._games[rules]
