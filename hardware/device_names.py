"""Devices' names: plain strings in signals and the ledger, and Texts for a person."""

import re

from kiosk.text import as_text, joined, sentence, tr

COIN_ACCEPTOR, BILL_VALIDATOR, HOPPER = "coin acceptor", "bill validator", "hopper"
PANEL, PINS, DOOR, LIGHTS = "panel", "pins", "door switch", "light controller"
INHIBIT_LINE = "'s inhibit line"  # after its acceptor's name

_WORDS = {
    COIN_ACCEPTOR: tr("coin acceptor"),
    BILL_VALIDATOR: tr("bill validator"),
    HOPPER: tr("hopper"),
    PANEL: tr("panel"),
    PINS: tr("pins"),
    DOOR: tr("door switch"),
    LIGHTS: tr("light controller"),
}


def device_text(name: str) -> str:
    """A stored name as a Text whose English is that name. An unknown one stays as it is."""
    if name.endswith(INHIBIT_LINE):
        return tr("{device}'s inhibit line", device=device_text(name.removesuffix(INHIBIT_LINE)))
    # A ccTalk device's money is filed under its serial number, its address and perhaps its port.
    found = re.fullmatch(r"(.+?)(?: ([0-9]+)| #([0-9]+) at ([0-9]+)(?: on (.+))?)?", name)
    if not found or found[1] not in _WORDS:
        return as_text(name)
    device, (number, serial, address, port) = _WORDS[found[1]], found.groups()[1:]
    if not serial:
        return joined(" ", (device, number))
    device = tr("{device} #{serial} at {address}", device=device, serial=serial, address=address)
    return tr("{device} on {port}", device=device, port=port) if port else device


def device_title(name: str) -> str:
    """The same, to start a sentence."""
    return sentence(device_text(name))
