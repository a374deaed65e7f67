"""Learns a panel from presses, and coin codes from coins."""

from kiosk.service.menu_page import MenuContext, MenuPage
from kiosk.service.wizard.coin_switch import CoinSwitchWizard
from kiosk.service.wizard.coins import CoinWizard
from kiosk.service.wizard.introduction import Introduction
from kiosk.service.wizard.language import AskLanguage
from kiosk.service.wizard.offer import Offer
from kiosk.service.wizard.steps import PanelWizard

__all__ = ["CoinSwitchWizard", "CoinWizard", "Introduction", "offer"]


def offer(menu: MenuContext) -> MenuPage:
    """The first page of a cabinet with no saved panel, shown to whoever is there."""
    return PanelWizard(menu, Offer if menu.settings.cabinet.language else AskLanguage)
