"""Sheets made of rows: one to choose from, and one to read."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from kiosk.cabinet.menu_page import MOST_ROWS, Page, Row, Tone
from kiosk.service.page_base import Act, Key, MenuContext, MenuPage


@dataclass(frozen=True)
class Item:
    label: str
    act: Act | None
    value: str = ""
    about: str = ""
    verb: str = "Open"
    tone: Tone = Tone.PLAIN


class Chooser(MenuPage):
    """`items` is asked again whenever something may have changed."""

    def __init__(
        self, desk: MenuContext, title: str, items: Callable[[], Sequence[Item]], back: str = "Back"
    ) -> None:
        self._desk = desk
        self._title = title
        self._list = items
        self._back = back
        self._items = items()
        self._at = 0

    def page(self) -> Page:
        first = self._at - self._at % MOST_ROWS
        shown = self._items[first : first + MOST_ROWS]
        rows = (Row((i.label, i.value), i.tone if i.act else Tone.FAINT) for i in shown)
        several_pages = len(self._items) > MOST_ROWS
        return Page(
            self._title,
            rows=tuple(rows),
            selected=self._at - first,
            position=f"{self._at + 1} of {len(self._items)}" * several_pages,
            message=self._items[self._at].about,
        )

    def keys(self) -> Sequence[Key]:
        several = len(self._items) > 1
        return [
            Key(self._back, self._desk.back),
            Key("Up", (lambda: self._move(-1)) if several else None, repeats=True),
            Key("Down", (lambda: self._move(1)) if several else None, repeats=True),
            Key(),
            Key(self._items[self._at].verb, self.deal()),
        ]

    def deal(self) -> Act | None:
        return self._choose if self._items[self._at].act else None

    def resume(self) -> None:
        self._items = self._list()
        self._at = min(self._at, len(self._items) - 1)

    def _move(self, by: int) -> None:
        self._at = (self._at + by) % len(self._items)

    def _choose(self) -> None:
        if act := self._items[self._at].act:
            act()
        self.resume()


class Pager(MenuPage):
    """Several pages, of which only the one on show is made."""

    turning = "Previous", "Next"

    def __init__(self, desk: MenuContext, count: int, make: Callable[[int], Page]) -> None:
        self._desk = desk
        self._count = count
        self._make = make
        self._turn_to(0)

    def page(self) -> Page:
        return self._page

    def keys(self) -> Sequence[Key]:
        turns = map(self._key, self.turning, (-1, 1))
        return [Key("Back", self._desk.back), *(turns if self._count > 1 else ())]

    def _key(self, label: str, by: int) -> Key:
        to = self._at + by
        turn = (lambda: self._turn_to(to)) if 0 <= to < self._count else None
        return Key(label, turn, repeats=True)

    def _turn_to(self, at: int) -> None:
        position = f"{at + 1} of {self._count}" * (self._count > 1)
        self._at, self._page = at, replace(self._make(at), position=position)


def reader(desk: MenuContext, page: Page) -> Pager:
    """The page may have any number of rows, or none."""

    def part(at: int) -> Page:
        return replace(page, rows=page.rows[at * MOST_ROWS :][:MOST_ROWS])

    return Pager(desk, math.ceil(len(page.rows) / MOST_ROWS), part)


def opener(desk: MenuContext, sheet: Callable[[MenuContext], MenuPage]) -> Act:
    return lambda: desk.open(sheet(desk))
