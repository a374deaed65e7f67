"""The sound card. A cabinet plays on without one, so nothing here is a fault."""

import os
import re
import sys
from collections.abc import Iterator

from hardware import sound_cards
from hardware.sound_cards import Outlet, SoundCard
from kiosk.doctor.checked_system import CheckedSystem
from kiosk.doctor.finding import Finding, ok, warning

OUTLETS = {
    Outlet.USB: " (USB)",
    Outlet.HDMI: " (HDMI)",
    Outlet.JACK: " (the headphone jack)",
    Outlet.SILENT_SCREEN: " (HDMI, to a screen that does not say that it has speakers)",
    Outlet.NO_SCREEN: " (HDMI, with no screen on it)",
    Outlet.NOWHERE: " (USB, with no output)",
}
UNHEARD = (Outlet.NO_SCREEN, Outlet.NOWHERE)


def check(system: CheckedSystem) -> Iterator[Finding]:
    cards = sound_cards.listed(system.root)
    if not system.settings.sound.volume:
        yield ok("the volume is 0")
    elif sys.platform != "linux":
        yield ok("it is left to the system")
    elif best := sound_cards.best(cards):
        yield _choice(system, cards, best)
    else:
        text = "there is no sound card, so play is silent. Plug in a USB one, and see it listed"
        yield warning(text, "aplay -l")


def _choice(system: CheckedSystem, cards: list[SoundCard], best: SoundCard) -> Finding:
    wanted, usual = system.settings.sound.card, _usual_card(system)
    named = sound_cards.named(cards, wanted) if wanted else None
    picks_card = (system.installed or system.on_pi) and not usual
    if card := named or (best if picks_card else None):
        text = f"it plays on {card.name}{OUTLETS.get(card.outlet, '')}"
    else:
        text = f"it plays on {usual}, as ALSA_CARD says" if usual else "it is left to the system"
    if others := [other.name for other in cards if other != card]:
        text += f". Setting card under [sound] picks from: {', '.join(others)}"
    choose = f"{system.edit_config}  # set card under [sound]"
    if wanted and not named:
        return warning(f"no card is called {wanted}, so {text}", choose)
    return warning(text, choose) if named and named.outlet in UNHEARD else ok(text)


def _usual_card(system: CheckedSystem) -> str | None:
    if not system.installed:
        return os.environ.get("ALSA_CARD")
    given = re.search(r"\bALSA_CARD=(\S+)", system.unit("Environment"))
    return given[1] if given else None
