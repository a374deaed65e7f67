"""The menu's tests of each part of the machine."""

from kiosk.service.diagnostics.money import CoinTest, HopperTest
from kiosk.service.diagnostics.panel import LampTest, SwitchTest
from kiosk.service.diagnostics.sound_and_screen import ScreenTest, SoundTest
from kiosk.service.lists import Item, ListPage, link
from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.text import tr


def page(menu: MenuContext) -> MenuPage:
    hopper = link(menu, tr("Hopper"), HopperTest, tr("Pays out a few coins"))
    items = [
        link(menu, tr("Switches"), SwitchTest, tr("Press each button, and see it named")),
        link(menu, tr("Lamps"), LampTest, tr("Lights each lamp in turn")),
        link(menu, tr("Coins"), CoinTest, tr("Shows each coin as it goes in")),
        hopper if menu.settings.hopper else Item(hopper.label, None, "", tr("There is no hopper")),
        link(menu, tr("Sound"), SoundTest, tr("Plays some of the cabinet's sounds")),
        link(menu, tr("Screen"), ScreenTest, tr("Test patterns. Deal shows the next.")),
    ]
    return ListPage(menu, tr("Tests"), lambda: items)
