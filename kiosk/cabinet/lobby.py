"""The lobby: a tree of tiles, five to a screen, one above each Hold button."""

from collections.abc import Callable, Iterable, Sequence

from msgspec import Struct

from kiosk.buttons import HOLDS
from kiosk.cabinet.state import Setup, State
from kiosk.engine.game import Game
from kiosk.text import tr

WIDTH = len(HOLDS)
MOST_SCREENS = 4  # so that with the Games key, a game is five presses away
LATEST = 2  # how many of a family's games come first for having been played last
REMEMBERED = 10


class Tile(Struct, frozen=True):
    label: str
    game: Game | None = None
    inside: tuple["Tile", ...] = ()
    overflow: bool = False  # it holds whatever did not fit, and not one family or group
    last_played: bool = False  # of its family

    @property
    def games(self) -> tuple[Game, ...]:
        return (self.game,) if self.game else tuple(g for t in self.inside for g in t.games)


Tiles = tuple[Tile, ...]


def tiles_shown(setup: Setup, state: State) -> Tiles:
    families = _split(setup.games.values(), lambda game: game.family)
    tiles = _tree(families, state.recent_games, _grouped)
    if _screens(tiles) > MOST_SCREENS:
        tiles = _tree(families, state.recent_games, _folded)
    for place in state.lobby_path:
        tiles = tiles[place].inside
    return tiles


def with_latest(recent: tuple[str, ...], game: str) -> tuple[str, ...]:
    """The names of the games played last, latest first, once this one has been played."""
    return (game, *(name for name in recent if name != game))[:REMEMBERED]


def _tree(
    families: dict[str, list[Game]], recent: Sequence[str], fit: Callable[[Tiles], Tiles]
) -> Tiles:
    top = tuple(
        _folder(family, fit(_latest_first(games, recent))) for family, games in families.items()
    )
    return top[0].inside if len(top) == 1 and top[0].inside else _folded(top)


def _latest_first(games: list[Game], recent: Sequence[str]) -> Tiles:
    latest = [game for name in recent for game in games if game.name == name][:LATEST]
    rest = [game for game in games if game.name not in {each.name for each in latest}]
    marked = latest[0] if latest and len(games) > 1 else None
    return tuple(Tile(game.title, game, last_played=game is marked) for game in latest + rest)


def _grouped(tiles: Tiles) -> Tiles:
    """At most five tiles: the first as they are, the rest under their games' lobby groups."""
    room = WIDTH - len({tile.games[0].lobby_group for tile in tiles})
    if len(tiles) <= WIDTH or not LATEST <= room < WIDTH - 1:
        return _folded(tiles)
    groups = _split((tile.games[0] for tile in tiles[room:]), lambda game: game.lobby_group)
    folders = (
        _folder(group or tr("More"), _folded(tuple(Tile(game.title, game) for game in games)))
        for group, games in groups.items()
    )
    return (*tiles[:room], *folders)


def _folded(tiles: Tiles) -> Tiles:
    """At most five tiles: the first as they are, the rest under as few More tiles as will do."""
    while len(tiles) > WIDTH:
        folders: Tiles = ()
        while tiles and len(tiles) + len(folders) > WIDTH:
            size = min(WIDTH, len(tiles) + len(folders) - WIDTH + 1)
            folders = (Tile(tr("More"), inside=tiles[-size:], overflow=True), *folders)
            tiles = tiles[:-size]
        tiles += folders
    return tiles


def _folder(label: str, tiles: Tiles) -> Tile:
    return tiles[0] if len(tiles) == 1 else Tile(label, inside=tiles)


def _split(games: Iterable[Game], heading: Callable[[Game], str]) -> dict[str, list[Game]]:
    lists: dict[str, list[Game]] = {}
    for game in games:
        lists.setdefault(heading(game), []).append(game)
    return lists


def _screens(tiles: Tiles) -> int:
    """How many screens lead to the farthest game."""
    return 1 + max((_screens(tile.inside) for tile in tiles if tile.inside), default=0)
