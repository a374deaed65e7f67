"""The page that changes the screen's language."""

from functools import partial

from kiosk.languages import choices
from kiosk.service.lists import CHANGE, Item, ListPage, link
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.text import tr

TITLE = tr("Language")


def row(menu: MenuContext) -> Item:
    """It shows the language by its own name, so that it can be found in a strange one."""
    name = choices(menu.settings.folder).get(_spoken(menu), "")
    return link(menu, TITLE, _page, tr("Also how numbers and money are written"), name)


def _page(menu: MenuContext) -> MenuPage:
    def choose(code: str) -> None:
        if code != _spoken(menu):  # which would turn de_AT into de
            menu.save({("cabinet", "language"): code})
        menu.say(tr("Saved"))

    def items() -> list[Item]:
        return [
            Item(
                name, partial(choose, code), tr("On") if code == _spoken(menu) else "", verb=CHANGE
            )
            for code, name in choices(menu.settings.folder).items()
        ]

    return ListPage(menu, TITLE, items).at_the_one_in_use()


def _spoken(menu: MenuContext) -> str:
    return (menu.settings.cabinet.language or "en").partition("_")[0]
