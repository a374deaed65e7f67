"""The lobby: a tree of tiles, five to a screen, one above each Hold button."""

from collections.abc import Iterable

from msgspec import Struct

from kiosk.buttons import HOLDS
from kiosk.engine.game import Game
from kiosk.text import tr

WIDTH = len(HOLDS)


class Tile(Struct, frozen=True):
    label: str
    game: Game | None = None
    inside: tuple["Tile", ...] = ()
    overflow: bool = False  # it holds whatever did not fit, and not one family

    @property
    def games(self) -> tuple[Game, ...]:
        return (self.game,) if self.game else tuple(g for t in self.inside for g in t.games)


def tiles_at(games: Iterable[Game], path: tuple[int, ...]) -> tuple[Tile, ...]:
    families: dict[str, list[Tile]] = {}
    for game in games:
        families.setdefault(game.family, []).append(Tile(game.title, game))
    top = [
        tiles[0] if len(tiles) == 1 else Tile(family, inside=_folded(tiles))
        for family, tiles in families.items()
    ]
    tiles = top[0].inside if len(top) == 1 and top[0].inside else _folded(top)
    for place in path:
        tiles = tiles[place].inside
    return tiles


def _folded(tiles: list[Tile]) -> tuple[Tile, ...]:
    """At most five tiles: the first as they are, the rest under as few More tiles as will do."""
    while len(tiles) > WIDTH:
        folders: list[Tile] = []
        while tiles and len(tiles) + len(folders) > WIDTH:
            size = min(WIDTH, len(tiles) + len(folders) - WIDTH + 1)
            folders.insert(0, Tile(tr("More"), inside=tuple(tiles[-size:]), overflow=True))
            tiles = tiles[:-size]
        tiles = tiles + folders
    return tuple(tiles)
