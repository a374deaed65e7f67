"""The first page of the menu."""

from collections.abc import Callable
from contextlib import suppress

from kiosk.cabinet.menu_page import Tone
from kiosk.errors import InputError
from kiosk.service import cash, history, meters, options, trials, upkeep
from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.page_base import MenuContext, MenuPage


def home(desk: MenuContext) -> MenuPage:
    def items() -> list[Item]:
        waiting = 0
        with suppress(InputError):  # the pages that need the ledger say what is wrong with it
            waiting = cash.waiting(desk)
        return [
            Item(
                "Pays and cash",
                opener(desk, cash.sheet),
                f"{waiting} waiting" * bool(waiting),
                "Attendant pays, held payouts, service credits, collections and refills",
                tone=Tone.BAD if waiting else Tone.PLAIN,
            ),
            entry("Meters", meters.sheet, "Money in and out, and each game's return"),
            entry("Recall", history.recall, "The last rounds, card by card"),
            entry("Log", history.log, "Coins, payouts, tilts, starts and setting changes"),
            entry("Tests", trials.sheet, "Switches, lamps, coins, hopper, sound and screen"),
            entry("Settings", options.sheet, "Games, pay tables, coins, limits, sound and the PIN"),
            entry("System", upkeep.sheet, "The date, a copy to a USB stick, restart and shut down"),
        ]

    def entry(label: str, sheet: Callable[[MenuContext], MenuPage], about: str) -> Item:
        return Item(label, opener(desk, sheet), about=about)

    return Chooser(desk, "Service Menu", items, back="Exit")
