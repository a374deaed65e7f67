"""The buttons that a panel can have, in the order that `state` lists them."""

from enum import StrEnum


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
        return self.replace("hold", "hold ").replace("_", " ").capitalize()


HOLDS = (Button.HOLD1, Button.HOLD2, Button.HOLD3, Button.HOLD4, Button.HOLD5)
