"""The pages that rename or remove a player of free play."""

from collections.abc import Sequence
from functools import partial

from kiosk import operator_actions
from kiosk.cabinet.inputs import BACKSPACE, DOWN, RETURN, RIGHT, Typed
from kiosk.cabinet.name_entry import NameEntry
from kiosk.cabinet.page_content import Page
from kiosk.cabinet.player import Player, in_order
from kiosk.cabinet.state import Book
from kiosk.money import credits_phrase
from kiosk.service.lists import Item, ListPage
from kiosk.service.menu_page import CANCEL, SAVE, Action, Key, MenuContext, MenuPage
from kiosk.service.questions import Question, back_saying
from kiosk.text import tr


class RenamePage(MenuPage):
    def __init__(self, menu: MenuContext, player: Player) -> None:
        super().__init__(menu)
        self._player = player
        self._entry = NameEntry(player.name)

    def content(self) -> Page:
        title = tr("Rename {name}", name=self._player.name)
        return Page(title, figure=self._entry.grid, message=tr("Deal adds the letter"))

    def keys(self) -> Sequence[Key]:
        return [
            Key(CANCEL, self.menu.back),
            Key(tr("Right"), partial(self._press, RIGHT), repeats=True),
            Key(tr("Down"), partial(self._press, DOWN)),
            Key(tr("Erase"), partial(self._press, BACKSPACE), repeats=True),
            Key(SAVE, self._save),
        ]

    def deal(self) -> Action:
        return partial(self._press, RETURN)

    def on_typed(self, key: Typed) -> None:
        if self._entry.ends_with(key):
            self._save()
        else:
            self._entry = self._entry.after(key)

    def _press(self, key: str) -> None:
        self._entry = NameEntry(self._entry.text, self._entry.cursor).after(Typed(key))

    def _save(self) -> None:
        operator_actions.rename_player(self.menu.cabinet, self._player.id, self._entry.text)
        back_saying(self.menu, tr("Renamed"))


def page(menu: MenuContext) -> MenuPage:
    return ListPage(menu, tr("Players"), partial(_items, menu))


def _items(menu: MenuContext) -> list[Item]:
    state, about = menu.cabinet.state.of(Book.FREE), tr("Rename or remove this player")
    return [
        Item(each.name, partial(_ask, menu, each), credits_phrase(state.bankroll_of(each)), about)
        for each in in_order(state.players)
    ] or [Item(tr("Nobody has signed in to free play"), None)]


def _ask(menu: MenuContext, player: Player) -> None:
    rename = Key(tr("Rename"), lambda: menu.open_instead(RenamePage(menu, player)))
    remove = Key(tr("Remove"), partial(_ask_to_remove, menu, player))
    menu.open(
        Question(menu, player.name, [tr("Rename this player, or remove them?")], rename, remove)
    )


def _ask_to_remove(menu: MenuContext, player: Player) -> None:
    def remove() -> None:
        operator_actions.remove_player(menu.cabinet, player.id)
        back_saying(menu, tr("{name} was removed", name=player.name))

    warning = tr("Their bankroll, record and places on the boards go too. This cannot be undone.")
    title = tr("Remove {name}?", name=player.name)
    menu.open_instead(Question(menu, title, [warning], Key(tr("Remove"), remove)))
