"""Makes changes in a config's text, leaving the rest of it as it was."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import tomlkit
from tomlkit.items import Comment, InlineTable, Table, Whitespace

from kiosk.fields import KeyPath
from kiosk.settings.changes import Editor

DEEPEST_HEADING = {"games": 3, "panel": 2}  # [games.NAME.pays], [panel.buttons]


def rewritten(text: str, changes: Mapping[KeyPath, object]) -> str:
    ended = text if text.endswith("\n") or not text else text + "\n"
    return tomlkit.dumps(_TextEditor().apply(tomlkit.parse(ended), changes))


class _TextEditor(Editor):
    def put(self, table: Any, key: str, value: object, path: KeyPath) -> None:
        item = _item(value, path, inline=isinstance(table, InlineTable))
        if key in table or not isinstance(table, Table):
            table[key] = item
            return
        # tomlkit would add it below the comments that lead up to the next heading.
        body, tail = table.value.body, []
        ends = (Comment,) if isinstance(item, Table) else (Comment, Whitespace)
        while body and isinstance(body[-1][1], ends):
            tail.append(body.pop())
        table[key] = item
        if isinstance(item, Table):
            item.add(tomlkit.nl())
        body.extend(reversed(tail))


def _item(value: object, path: KeyPath, inline: bool) -> Any:
    match value:
        case Decimal():
            return tomlkit.value(f"{value:f}")
        case list():
            return tomlkit.value(f"[{', '.join(_text(inner, path) for inner in value)}]")
        case dict() if inline or len(path) > DEEPEST_HEADING.get(str(path[0]), 1):
            pairs = (f"{tomlkit.key(k).as_string()} = {_text(v, path)}" for k, v in value.items())
            return tomlkit.value(f"{{ {', '.join(pairs)} }}")
        case dict():
            items = {key: _item(inner, (*path, key), False) for key, inner in value.items()}
            only_tables = bool(items) and all(isinstance(i, Table) for i in items.values())
            table = tomlkit.table(is_super_table=only_tables)
            table.update(items)
            return table
    return tomlkit.item(value)


def _text(value: object, path: KeyPath) -> str:
    return str(_item(value, path, inline=True).as_string())
