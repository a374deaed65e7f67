"""Learns a panel from presses, and coin codes from coins."""

from kiosk.service.page_base import MenuContext, MenuPage
from kiosk.service.wizard.coins import CoinWizard
from kiosk.service.wizard.introduction import Introduction
from kiosk.service.wizard.offer import Offer
from kiosk.service.wizard.walk import Walk


def offer(desk: MenuContext) -> MenuPage:
    """For a cabinet with no saved panel, in front of whoever is there."""
    return Walk(desk, Offer)


def learn_panel(desk: MenuContext) -> MenuPage:
    return Introduction(desk)


def learn_coins(desk: MenuContext) -> MenuPage:
    return CoinWizard(desk)
