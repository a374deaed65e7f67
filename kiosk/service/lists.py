"""Pages made of rows: one to choose from, and one to read."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from kiosk.cabinet.page_content import MOST_ROWS, Page, Row, Tone
from kiosk.service.menu_page import BACK, Action, Key, MenuContext, MenuPage
from kiosk.text import tr

OPEN, CHANGE = tr("Open"), tr("Change")


class Item(Struct, frozen=True):
    """A row of a ListPage. With no action, it is faint."""

    label: str
    action: Action | None
    value: str = ""
    about: str = ""
    verb: str = OPEN
    tone: Tone = Tone.PLAIN


class ListPage(MenuPage):
    """Rows to choose from. `items` is asked again whenever something may have changed."""

    def __init__(
        self, menu: MenuContext, title: str, items: Callable[[], Sequence[Item]], back: str = BACK
    ) -> None:
        super().__init__(menu)
        self.back_key = Key(back, menu.back)
        self._title = title
        self._list = items
        self._items = items()
        self._at = 0

    def at_the_one_in_use(self) -> Self:
        """Selects the row that has a value, so that a press too many changes nothing."""
        self._at = next((place for place, item in enumerate(self._items) if item.value), 0)
        return self

    def content(self) -> Page:
        first, count = self._at - self._at % MOST_ROWS, len(self._items)
        shown = self._items[first : first + MOST_ROWS]
        return Page(
            self._title,
            rows=tuple(Row((i.label, i.value), i.tone if i.action else Tone.FAINT) for i in shown),
            selected=self._at - first,
            position=out_of(self._at + 1, count) if count > MOST_ROWS else "",
            message=self._items[self._at].about,
        )

    def keys(self) -> Sequence[Key]:
        several = len(self._items) > 1
        return [
            self.back_key,
            Key(tr("Up"), partial(self._move, -1) if several else None, repeats=True),
            Key(tr("Down"), partial(self._move, 1) if several else None, repeats=True),
            Key(),
            Key(self._items[self._at].verb, self.deal()),
        ]

    def deal(self) -> Action | None:
        return self._choose if self._items[self._at].action else None

    def resume(self) -> None:
        self._items = self._list()
        self._at = min(self._at, len(self._items) - 1)

    def _move(self, by: int) -> None:
        self._at = (self._at + by) % len(self._items)

    def _choose(self) -> None:
        if action := self._items[self._at].action:
            action()
        self.resume()


class Pager(MenuPage):
    """Several pages to turn through, of which only the one on show is made."""

    turn_labels = tr("Previous"), tr("Next")

    def __init__(self, menu: MenuContext, count: int, make: Callable[[int], Page]) -> None:
        super().__init__(menu)
        self._count = count
        self._make = make
        self._turn_to(0)

    def content(self) -> Page:
        return self._content

    def keys(self) -> Sequence[Key]:
        turns = map(self._key, self.turn_labels, (-1, 1))
        return [self.back_key, *(turns if self._count > 1 else ())]

    def _key(self, label: str, by: int) -> Key:
        to = self._at + by
        return Key(label, partial(self._turn_to, to) if 0 <= to < self._count else None, True)

    def _turn_to(self, at: int) -> None:
        position = out_of(at + 1, self._count) if self._count > 1 else ""
        self._at, self._content = at, replace(self._make(at), position=position)


def paged(menu: MenuContext, page: Page) -> Pager:
    """A page with any number of rows, or none, split into as many as they need."""

    def part(at: int) -> Page:
        return replace(page, rows=page.rows[at * MOST_ROWS :][:MOST_ROWS])

    return Pager(menu, math.ceil(len(page.rows) / MOST_ROWS), part)


def link(
    menu: MenuContext,
    label: str,
    page: Callable[[MenuContext], MenuPage],
    about: str = "",
    value: str = "",
    tone: Tone = Tone.PLAIN,
) -> Item:
    """A row that opens a page."""
    return Item(label, lambda: menu.open(page(menu)), value, about, tone=tone)


def out_of(part: int, total: int) -> str:
    return tr("{part} of {total}", part=part, total=total)
