"""The installed kinds of game, and the games that `[games.NAME]` tables make of them."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache, partial

from kiosk.cards.misspellings import name_meant
from kiosk.engine.game import Definition, Game
from kiosk.engine.rule_checks import check_game
from kiosk.entry_points import load_group
from kiosk.errors import InputError, quoted, spelling
from kiosk.fields import Fields, Problems, choice, text
from kiosk.plugin_errors import cause_of, is_plugin
from kiosk.text import tr

Kinds = Mapping[str, type[Game]]
GROUP = "card_cabinet.games"
MOST_GAMES = 120  # with the presets, so it must grow as they do
LONGEST_NAME = 40
_NAME = re.compile(rf"[^\W_][\w-]{{0,{LONGEST_NAME - 1}}}")
_SMALL_WORDS = ("or", "and", "of", "the")
# Any other preset's name may be one that an owner gave to a game before the preset was added.
_FIRST_PRESETS = (
    *("jacks-or-better", "jacks-or-better-8-5", "bonus-poker", "double-bonus", "deuces-wild"),
    *("double-double-bonus", "joker-poker", "triple-play", "blackjack", "blackjack-simple"),
    *("twenty-one-ace-low", "twenty-one-ace-high", "higher-or-lower", "higher-or-lower-repeats"),
    *("higher-or-lower-52", "five-card-draw"),
)


def _checked_kind(kind: type[Game]) -> str:
    """The name of a kind that can be played. Raises, saying what it lacks, for any other."""
    lacks = [name for name in ("kind", "family") if not isinstance(getattr(kind, name, 0), str)]
    if kind.deal is Game.deal and kind.deal_wager is Game.deal_wager:
        lacks.append("deal")
    if lacks := [*lacks, *sorted(kind.__abstractmethods__)]:
        raise TypeError(f"{kind.__name__} must define {' and '.join(lacks)}")
    for name, preset in kind.presets().items() if is_plugin(kind) else ():
        if not _NAME.fullmatch(name) or name != spelling(name):
            raise ValueError(f"name the preset {quoted(name)} in small letters, digits and hyphens")
        _from_definition(name, {"kind": kind.kind, **preset}, {kind.kind: kind})
    return kind.kind


def read_games(tables: Fields, cabinet: Fields) -> dict[str, Game]:
    """Every preset game, changed as the tables say, and then the tables' own games."""
    if not KINDS:
        raise InputError("no kind of game is installed. In the clone, run pip install -e .")
    defaults = {k: v for kind in KINDS.values() for k, v in kind.cabinet_defaults(cabinet).items()}
    presets, written = _presets(), {spelling(key): key for key in tables}
    for name, key in written.items():
        if name in presets and name not in _FIRST_PRESETS and _gives_its_kind(tables, key):
            del presets[name]
    games: dict[str, Game] = {}
    for name in presets | written:
        key = written.get(name, name)
        if len(games) >= MOST_GAMES:
            tables.fault(key, f"is one game too many; a cabinet holds {MOST_GAMES}")
            break
        if not _NAME.fullmatch(name):
            tables.fault(key, f"name a game with up to {LONGEST_NAME} letters, digits and hyphens")
            continue
        if name in _follow_up_kinds():
            tables.fault(key, "is a part of other games, not one of its own; use another name")
            continue
        fields = tables.table(key)
        fields.defaults = defaults
        fields.inherit(presets.get(name, {"kind": name} if name in KINDS else {}))
        if PLUGIN_WARNINGS and not fields.peek("kind", choice("kind of game", KINDS)):
            tables.warn(key, "is left out, as its kind may be in a plug-in that did not load")
        elif "kind" not in fields:
            _explain_missing_kind(tables, key)
        elif game := _read_game(name, fields, KINDS):
            games[name] = game
    return games | {game.name: game for game in _default_games(games, tables)}


def full_definition(game: Game) -> dict[str, object]:
    return {"kind": game.kind, "title": game.title, **game.definition()}


def definition_json(game: Game) -> str:
    """The rules as they are stored."""
    return json.dumps(full_definition(game), separators=(",", ":"))


def game_from_definition(name: str, definition: Definition) -> Game:
    """The inverse of `full_definition`. Raises ValueError unless an installed kind takes it."""
    kinds = {**KINDS, **_follow_up_kinds()}
    if (kind := str(definition.get("kind"))) not in kinds:
        raise ValueError(tr("the kind of game {kind} is not installed", kind=quoted(kind)))
    return _from_definition(name, definition, kinds)


@lru_cache(maxsize=MOST_GAMES)
def as_stored(game: Game) -> Game:
    """The game as the ledger will give it back. Raises ValueError if it could not."""
    definition = json.loads(definition_json(game))
    return _from_definition(game.name, definition, {game.kind: type(game)})


def _from_definition(name: str, definition: Definition, kinds: Kinds) -> Game:
    problems = Problems()
    game = _read_game(name, Fields(definition, problems), kinds)
    if problems.faults or game is None:
        fault = str(problems.faults[0])
        raise ValueError(tr("its rules are now refused ({fault})", fault=fault))
    return game


def _presets() -> dict[str, Definition]:
    """Every registered kind's presets, in the lobby's order.

    Of two with one name, the cabinet's own stands, or else the earlier.
    """
    presets: dict[str, Definition] = {}
    kinds = [kind for name, kind in KINDS.items() if name in REGISTERED]
    own = {name for kind in kinds if not is_plugin(kind) for name in kind.presets()}
    for kind in sorted(kinds, key=lambda kind: kind.lobby_order):
        for name, preset in kind.presets().items():
            if not (is_plugin(kind) and name in own):
                presets.setdefault(name, {"kind": kind.kind, **preset})
    return presets


def _gives_its_kind(tables: Fields, key: str) -> bool:
    table = tables.peek(key, lambda value: value)
    return isinstance(table, Mapping) and "kind" in map(spelling, table)


def _default_games(games: Mapping[str, Game], tables: Fields) -> Iterator[Game]:
    """A game of each registered kind that has none, so that installing one puts it in the lobby."""
    for name, kind in KINDS.items():
        if name not in REGISTERED or kind.presets() or any(g.kind == name for g in games.values()):
            continue
        if spelling(name) in games:
            tables.warn(name, "is another game's name, so the plug-in of this kind needs a table")
            continue
        fields = Fields({"kind": name}, Problems())
        game = _read_game(spelling(name), fields, KINDS)
        if game and not fields.problems.faults:
            yield game
        elif (fault := fields.problems.faults[0]).path == ("kind",):  # not just a missing key
            tables.warn(name, f"is left out, as {fault.message}")


def _follow_up_kinds() -> Kinds:
    return {other.kind: other for kind in KINDS.values() for other in kind.follow_up_kinds}


def _read_game(name: str, fields: Fields, kinds: Kinds) -> Game | None:
    kind = fields.require("kind", partial(_kind, kinds), '"video-poker"')
    if kind is None:
        return None
    title = fields.get("title", text(LONGEST_NAME), _title_from(name))
    # A preset's own title is a message to translate, and the owner's is not.
    own = kinds[kind].presets().get(name, {}).get("title")
    try:
        game = kinds[kind].read(
            name, own if isinstance(own, str) and own == title else title, fields
        )
        if is_plugin(kinds[kind]) and not fields.problems.faults:
            check_game(game)
    except Exception as error:  # a plug-in may raise anything
        cause = cause_of(error, kinds[kind])
        fields.fault("kind", f"{kind} could not make this game ({cause}); check its keys and code")
        return None
    fields.finish()
    return game


def _kind(kinds: Kinds, value: object) -> str:
    try:
        return choice("kind of game", kinds)(value)
    except InputError as error:
        if not isinstance(value, str) or str(error).endswith("?"):  # a slip, with its correction
            raise
        raise InputError(f"{error}; or else install its plug-in or remove this table") from None


def _explain_missing_kind(tables: Fields, key: str) -> None:
    nearest = name_meant(key, _presets())
    guess = f'did you mean "{nearest}"? If it is a new game,' if nearest else "for a new game,"
    gone = "" if nearest else ". If its plug-in is gone, remove this table"
    kinds = " or ".join(f'"{kind}"' for kind in KINDS)
    tables.fault(key, f"is not a built-in game; {guess} add kind = {kinds}{gone}")


def _title_from(name: str) -> str:
    return " ".join(w if w in _SMALL_WORDS else w.capitalize() for w in name.split("-")).strip()


REGISTERED, PLUGIN_WARNINGS = load_group(GROUP, Game, _checked_kind)  # type: ignore[type-abstract]
KINDS = dict(sorted(REGISTERED.items(), key=lambda item: item[1].lobby_order))
