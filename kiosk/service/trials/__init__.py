"""Tests of each part of the machine."""

from kiosk.service.lists import Chooser, Item, opener
from kiosk.service.page_base import MenuContext, MenuPage
from kiosk.service.trials.money import CoinTest, HopperTest
from kiosk.service.trials.panel import LampTest, SwitchTest
from kiosk.service.trials.sound_and_screen import ScreenTest, SoundTest


def sheet(desk: MenuContext) -> MenuPage:
    hopper = opener(desk, HopperTest) if desk.settings.hopper else None
    items = [
        Item("Switches", opener(desk, SwitchTest), about="Press each button, and see it named"),
        Item("Lamps", opener(desk, LampTest), about="Lights each lamp in turn"),
        Item("Coins", opener(desk, CoinTest), about="Shows each coin as it goes in"),
        Item("Hopper", hopper, about="Pays out a few coins" if hopper else "There is no hopper"),
        Item("Sound", opener(desk, SoundTest), about="Plays some of the cabinet's sounds"),
        Item("Screen", opener(desk, ScreenTest), about="Test patterns. Deal shows the next."),
    ]
    return Chooser(desk, "Tests", lambda: items)
