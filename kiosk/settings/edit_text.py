"""Makes changes in a config's text, leaving the rest of it as it was."""

import contextlib
from collections.abc import Mapping
from decimal import Decimal
from typing import Any

import tomlkit
from msgspec.structs import replace
from tomlkit.items import AoT, Array, Comment, InlineTable, Table, Whitespace

from kiosk.errors import InputError
from kiosk.fields import KeyPath
from kiosk.settings.document import Document
from kiosk.settings.edit_tables import Editor
from kiosk.text import tr

DEEPEST_HEADING = {"games": 3, "panel": 2}  # [games.NAME.pays], [panel.buttons]


def rewritten(document: Document, changes: Mapping[KeyPath, object], wanted: object) -> Document:
    """The changed document. It is compared with what is `wanted`, as tomlkit can misplace a key."""
    for headings in (True, False):  # among dotted keys, a heading would capture those below it
        with contextlib.suppress(Exception):  # tomlkit has errors of many kinds
            editor, text = _TextEditor(headings), document.text
            parsed = tomlkit.parse(text if text.endswith("\n") or not text else text + "\n")
            after = replace(document, text=tomlkit.dumps(editor.apply(parsed, changes)))
            if _same_content(after.parse(), wanted):
                return after
    why = tr("cannot save this in {path} as it is laid out. Edit it by hand.", path=document.name)
    raise InputError(why)


def _same_content(one: object, other: object) -> bool:
    """Equality, but an empty table counts as none: one that its keys implied goes with them."""
    if isinstance(one, dict) and isinstance(other, dict):
        return all(_same_content(one.get(key, {}), other.get(key, {})) for key in {*one, *other})
    if isinstance(one, list) and isinstance(other, list):
        return len(one) == len(other) and all(map(_same_content, one, other))
    return one == other


class _TextEditor(Editor):
    def __init__(self, headings: bool) -> None:
        self._headings = headings

    def put(self, table: Any, key: str, value: object, path: KeyPath) -> None:
        inline = isinstance(table, InlineTable) or (len(path) > 1 and not self._headings)
        item = _item(value, path, inline)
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

    def append(self, root: Any, key: str, row: object) -> None:
        rows = root.get(key)
        if isinstance(rows, Array):
            rows.append(_item(row, (key,), inline=True))
            return
        if not isinstance(rows, AoT):
            root.pop(key, None)
            root[key] = AoT([rows] if isinstance(rows, Table) else [])
        root[key].append(_item(row, (key,), inline=False))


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
