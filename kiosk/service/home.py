"""The first page of the menu."""

from contextlib import suppress
from functools import partial

from kiosk.cabinet.page_content import Tone
from kiosk.cabinet.state import Book
from kiosk.errors import InputError
from kiosk.service import cash, diagnostics, history, meters, players, settings_pages, system_pages
from kiosk.service.lists import Item, ListPage, link
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.text import ngettext, tr


def home(menu: MenuContext) -> MenuPage:
    return ListPage(menu, tr("Service Menu"), partial(_items, menu), back=tr("Exit"))


def _items(menu: MenuContext) -> list[Item]:
    waiting = 0
    with suppress(InputError):  # the pages that need the ledger say what is wrong with it
        waiting = cash.waiting(menu)
    count = ngettext("{n} waiting", "{n} waiting", waiting) if waiting else ""
    about = tr("Attendant pays, held payouts, service credits, collections and refills")
    tone = Tone.BAD if waiting else Tone.PLAIN
    others = (
        (tr("Meters"), meters.page, tr("Money in and out, and each game's return")),
        (tr("Recall"), history.recall, tr("The last rounds, card by card")),
        (tr("Log"), history.log, tr("Coins, payouts, tilts, starts and setting changes")),
        (tr("Tests"), diagnostics.page, tr("Switches, lamps, coins, hopper, sound and screen")),
        (
            tr("Settings"),
            settings_pages.page,
            tr("Games, pay tables, coins, limits, sound and the PIN"),
        ),
        (
            tr("System"),
            system_pages.page,
            tr("Date, USB stick, restart, shut down and version"),
        ),
    )
    first = link(menu, tr("Pays and cash"), cash.page, about, count, tone)
    items = [first, *(link(menu, *row) for row in others)]
    if menu.cabinet.state.of(Book.FREE).players:
        items.append(link(menu, tr("Players"), players.page, tr("Rename or remove a player")))
    return items
