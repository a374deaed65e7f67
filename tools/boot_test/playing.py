"""A player at the guest: a coin on its serial port, and keys on its keyboard."""

import json
import time
from typing import Any

from tools.boot_test import screen_waits
from tools.boot_test.guest import Guest
from tools.boot_test.picture import Picture

COIN = 5  # its code and its credits, in coins.toml
PRESSES_FOR_A_DEAL = 10  # one may only skip an animation


def insert_coin(guest: Guest, name: str) -> Picture:
    before = guest.screen()
    guest.drop_coin(COIN)
    return screen_waits.until_it_leaves(guest, name, before)


def press(guest: Guest, key: str, name: str) -> Picture:
    before = guest.screen()
    guest.press(key)
    return screen_waits.until_it_leaves(guest, name, before)


def next_deal(guest: Guest, name: str) -> Picture:
    """Draws to the open hand, if there is one, and deals another."""
    before, dealt = guest.screen(), meters(guest)["games_played"]
    for _ in range(PRESSES_FOR_A_DEAL):
        guest.press("spc")
        time.sleep(screen_waits.STILL_SECONDS)
        if meters(guest)["games_played"] > dealt:
            return screen_waits.until_it_leaves(guest, name, before)
    raise RuntimeError("Deal deals nothing")


def meters(guest: Guest) -> Any:
    return json.loads(guest.run("kiosk meters --json"))
