"""Learns a panel from presses, and coin codes from coins."""

from kiosk.service.sheet import Desk, Sheet
from kiosk.service.wizard.coins import CoinWizard
from kiosk.service.wizard.introduction import Introduction
from kiosk.service.wizard.offer import Offer
from kiosk.service.wizard.walk import Walk


def offer(desk: Desk) -> Sheet:
    """For a cabinet with no saved panel, in front of whoever is there."""
    return Walk(desk, Offer)


def learn_panel(desk: Desk) -> Sheet:
    return Introduction(desk)


def learn_coins(desk: Desk) -> Sheet:
    return CoinWizard(desk)
