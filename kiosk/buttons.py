"""The buttons that a panel can have, in the order that `state` lists them."""

from enum import StrEnum

from kiosk.text import pgettext


class Button(StrEnum):
    HOLD1 = "hold1"
    HOLD2 = "hold2"
    HOLD3 = "hold3"
    HOLD4 = "hold4"
    HOLD5 = "hold5"
    DEAL = "deal"
    DRAW = "draw"
    HIT = "hit"
    STAY = "stay"
    BET = "bet"
    MAX_BET = "max_bet"
    CASH_OUT = "cash_out"
    SERVICE = "service"

    @property
    def caption(self) -> str:
        """Its name for a person."""
        return _CAPTIONS[self]


HOLDS = (Button.HOLD1, Button.HOLD2, Button.HOLD3, Button.HOLD4, Button.HOLD5)
_CAPTIONS = {
    **{hold: pgettext("button", "Hold {n}", n=n) for n, hold in enumerate(HOLDS, 1)},
    Button.DEAL: pgettext("button", "Deal"),
    Button.DRAW: pgettext("button", "Draw"),
    Button.HIT: pgettext("button", "Hit"),
    Button.STAY: pgettext("button", "Stay"),
    Button.BET: pgettext("button", "Bet"),
    Button.MAX_BET: pgettext("button", "Max bet"),
    Button.CASH_OUT: pgettext("button", "Cash out"),
    Button.SERVICE: pgettext("button", "Service"),
}
