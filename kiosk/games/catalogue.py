"""Turns `[games.NAME]` tables into games, and games back into tables."""

import re
import tomllib
from collections.abc import Mapping
from decimal import Decimal
from functools import cache
from pathlib import Path

from kiosk.errors import spelling
from kiosk.fields import Fields, Findings, choice, text
from kiosk.games.blackjack import Blackjack
from kiosk.games.double_up import DoubleUp
from kiosk.games.five_card_draw import FiveCardDraw
from kiosk.games.higher_or_lower import HigherOrLower
from kiosk.games.interface import Game
from kiosk.games.video_poker import VideoPoker

Kinds = Mapping[str, type[Game]]

KINDS: Kinds = {game.kind: game for game in (VideoPoker, Blackjack, HigherOrLower, FiveCardDraw)}
ENCORES: Kinds = {DoubleUp.kind: DoubleUp}  # reached from another game, never from the lobby

MOST_GAMES = 100
LONGEST_NAME = 40
_NAME = re.compile(rf"[^\W_][\w-]{{0,{LONGEST_NAME - 1}}}")
_SMALL_WORDS = ("or", "and", "of", "the")


def read_games(tables: Fields, house: Mapping[str, object] | None = None) -> dict[str, Game]:
    """Every built-in game, changed as the tables say, and then the tables' own games.

    `house` gives keys to every game that has a use for them and does not set them itself.
    """
    built_in = _built_in_tables()
    written = {spelling(key): key for key in tables}
    games: dict[str, Game] = {}
    for name in built_in | written:
        key = written.get(name, name)
        if len(games) >= MOST_GAMES:
            tables.fault(key, f"is one game too many; a cabinet holds {MOST_GAMES}")
            break
        if not _NAME.fullmatch(name):
            tables.fault(key, f"name a game with up to {LONGEST_NAME} letters, digits and hyphens")
            continue
        if name in ENCORES:
            tables.fault(key, "is a part of other games, not one of its own; use another name")
            continue
        fields = tables.table(key)
        fields.house = house or {}
        if name in built_in:
            fields.inherit(built_in[name])
        elif "kind" not in fields:
            _explain_missing_kind(tables, key)
            continue
        if game := _read_game(name, fields, KINDS):
            games[name] = game
    return games


def full_definition(game: Game) -> dict[str, object]:
    return {"kind": game.kind, "title": game.title, **game.definition()}


def game_from_definition(name: str, definition: Mapping[str, object]) -> Game:
    """The inverse of `full_definition`. Raises ValueError if it is not one."""
    findings = Findings()
    game = _read_game(name, Fields(definition, findings), {**KINDS, **ENCORES})
    if findings.faults or game is None:
        raise ValueError(f"the rules of {name} cannot be read ({findings.faults[0]})")
    return game


@cache
def _built_in_tables() -> dict[str, dict[str, object]]:
    source = Path(__file__).with_name("built_in.toml").read_text(encoding="utf-8")
    tables: dict[str, dict[str, object]] = tomllib.loads(source, parse_float=Decimal)["games"]
    return tables


def _read_game(name: str, fields: Fields, kinds: Kinds) -> Game | None:
    kind = fields.require("kind", choice("kind of game", kinds), '"video-poker"')
    if kind is None:
        return None
    title = fields.get("title", text(LONGEST_NAME), _title_from(name))
    game = kinds[kind].read(name, title, fields)
    fields.finish()
    return game


def _explain_missing_kind(tables: Fields, key: str) -> None:
    from difflib import get_close_matches

    nearest = get_close_matches(spelling(key), _built_in_tables(), n=1)
    guess = f'did you mean "{nearest[0]}"? If it is a new game,' if nearest else "for a new game,"
    kinds = " or ".join(f'"{kind}"' for kind in KINDS)
    tables.fault(key, f"is not a built-in game; {guess} add kind = {kinds}")


def _title_from(name: str) -> str:
    return " ".join(w if w in _SMALL_WORDS else w.capitalize() for w in name.split("-")).strip()
