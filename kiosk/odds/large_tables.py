"""A cache for the odds' large tables, which keeps those of one kind of game at a time."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar, cast

Make = TypeVar("Make", bound=Callable[..., object])

_clearers: list[tuple[str, Callable[[], None]]] = []


def large_table(kind: str, maxsize: int = 1) -> Callable[[Make], Make]:
    """Like `lru_cache`, but before a table is made, those of other kinds are dropped."""

    def cached(make: Make) -> Make:
        @lru_cache(maxsize)
        def table(*arguments: object) -> object:
            keep_only_tables_of(kind)
            return make(*arguments)

        _clearers.append((kind, table.cache_clear))
        return cast(Make, table)

    return cached


def keep_only_tables_of(kind: str) -> None:
    for other, clear in _clearers:
        if other != kind:
            clear()
