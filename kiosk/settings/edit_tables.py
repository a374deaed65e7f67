"""Applies changes to a parsed config, finding each key however it was spelt."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from hardware.line.settings import plain_code
from kiosk.errors import InputError, spelling
from kiosk.fields import KeyPath, Problem
from kiosk.text import tr

Root = TypeVar("Root")


class Editor:
    """Changes plain tables. A subclass can change ones that keep their comments."""

    def apply(self, root: Root, changes: Mapping[KeyPath, object]) -> Root:
        for path, value in changes.items():
            self._change(root, path, _plain(value))
        return root

    def put(self, table: Any, key: str, value: object, path: KeyPath) -> None:
        """Sets one key of a table. `path` leads to that key."""
        table[key] = value

    def append(self, root: Any, key: str, row: object) -> None:
        """Adds a table to an array of them. A lone table counts as an array of one."""
        root[key] = [*_rows(root.get(key, [])), row]

    def _add(self, table: Any, path: KeyPath, depth: int, value: object) -> None:
        """Adds `path[depth]`, which the table lacks, and all that follows it."""
        for key in reversed(path[depth + 1 :]):
            value = {key: value}
        self.put(table, str(path[depth]), value, path[: depth + 1])

    def _change(self, root: Any, path: KeyPath, value: object) -> None:
        if len(path) == 2 and isinstance(path[1], int):
            name = _as_written(root, path[:1]) or str(path[0])
            if path[1] != len(_rows(root.get(name, []))):
                raise InputError(tr("The config has been changed. Restart the cabinet."))
            self.append(root, name, value)
            return
        holder = root
        for depth, part in enumerate(path):
            last = depth == len(path) - 1
            if isinstance(part, int):
                rows = _rows(holder)
                if last or not isinstance(rows, list) or not 0 <= part < len(rows):
                    raise _gone(path[: depth + 1])
                holder = rows[part]
            elif not isinstance(holder, dict):
                raise _gone(path[: depth + 1])
            elif (key := _as_written(holder, path[: depth + 1])) is None:
                if any(isinstance(later, int) for later in path[depth:]):
                    raise _gone(path[: depth + 1])
                if value is not None:
                    self._add(holder, path, depth, value)
                return
            elif not last:
                holder = holder[key]
            elif value is None:
                del holder[key]
            elif isinstance(value, dict) and isinstance(holder[key], dict):
                self._merge(root, path, holder[key], value)
            else:
                self.put(holder, key, value, path)

    def _merge(self, root: Any, path: KeyPath, old: Any, new: dict[str, object]) -> None:
        """Replaces a table key by key, so that those which stay keep their places and comments."""
        kept = {_as_written(old, (*path, key)) for key in new}
        dropped = {key: None for key in old if key not in kept}
        for key, value in (new | dropped).items():
            self._change(root, (*path, key), value)


def _rows(tables: Any) -> Any:
    return [tables] if isinstance(tables, dict) else tables


def _plain(value: object) -> object:
    match value:
        case Mapping():
            return {str(key): _plain(inner) for key, inner in value.items() if inner is not None}
        case list() | tuple():
            return [_plain(inner) for inner in value]
        case str():
            return str(value)  # not an enum
    return value


def _as_written(table: Mapping[str, object], path: KeyPath) -> str | None:
    wanted = str(path[-1])
    essence = _code if path[0] == "acceptor" and path[-2:-1] == ("coins",) else spelling
    matches = (key for key in table if essence(key) == essence(wanted))
    return wanted if wanted in table else next(matches, None)


def _code(key: str) -> str:
    return str(int(key, 16)) if re.fullmatch(r"(?i)0x[0-9a-f]{1,2}", key) else plain_code(key)


def _gone(path: KeyPath) -> InputError:
    return InputError(str(Problem(path, "is no longer in the config. Restart the cabinet.")))
