"""The page that changes the theme."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from kiosk.errors import InputError, printable
from kiosk.service.lists import CHANGE, Item, ListPage, link
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.settings.screen import BUILT_IN_THEMES
from kiosk.settings.theme_folder import theme_folder, theme_folders
from kiosk.text import pgettext, tr

THEME = tr("Theme")
TITLES = pgettext("theme", "Classic"), pgettext("theme", "Retro"), pgettext("theme", "Saloon")
NAMES = dict(zip(BUILT_IN_THEMES, TITLES, strict=True))


def row(menu: MenuContext) -> Item:
    about = tr("The look and the sounds of the cabinet")
    return link(menu, THEME, _page, about, _name(_in_use(menu)))


def _page(menu: MenuContext) -> MenuPage:
    themes = dict.fromkeys([*BUILT_IN_THEMES, *theme_folders(menu.config.parent), _in_use(menu)])

    def choose(theme: str | Path) -> None:
        menu.save({("screen", "theme"): _written(theme, menu.config.parent)})
        menu.say(tr("Saved"))

    def item(theme: str | Path) -> Item:
        mark = tr("On") if theme == _in_use(menu) else ""
        about = printable(str(theme)) if isinstance(theme, Path) else ""
        return Item(_name(theme), partial(choose, theme), mark, about, CHANGE)

    return ListPage(menu, THEME, lambda: [item(theme) for theme in themes]).at_the_one_in_use()


def _in_use(menu: MenuContext) -> str | Path:
    theme = menu.settings.screen.theme
    with suppress(InputError):
        return theme_folder(theme) if isinstance(theme, Path) else theme
    return theme


def _name(theme: str | Path) -> str:
    return printable(theme.name) if isinstance(theme, Path) else NAMES[theme]


def _written(theme: str | Path, home: Path) -> str:
    """As the config names it. The dot keeps a folder apart from a built-in theme of its name."""
    if isinstance(theme, str):
        return theme
    return f"./{theme.relative_to(home).as_posix()}" if theme.is_relative_to(home) else str(theme)
