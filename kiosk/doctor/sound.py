"""The sound card. A cabinet plays on without one, so nothing here is a fault."""

import re
import sys
from collections.abc import Iterator

from kiosk.doctor.finding import Finding, ok, warning
from kiosk.doctor.patient import Patient

CARD = re.compile(r"(?m)^ *\d+ \[(\S+) *\]:(.*\n.*)")


def check(patient: Patient) -> Iterator[Finding]:
    wanted, cards = patient.settings.sound.card, CARD.findall(patient.read("/proc/asound/cards"))
    names = ", ".join(name for name, _ in cards)
    choose = f"{patient.edit_config}  # set card under [sound]"
    if not patient.settings.sound.volume:
        yield ok("the volume is 0")
    elif sys.platform != "linux":
        yield ok("it is left to the system")
    elif not cards:
        text = "there is no sound card, so play is silent. Plug in a USB one, and see it listed"
        yield warning(text, "aplay -l")
    elif wanted and not any(wanted.casefold() in "".join(card).casefold() for card in cards):
        yield warning(f"no card is called {wanted}. There is: {names}", choose)
    elif not wanted and len(cards) > 1:
        yield ok(f"the cards are {names}. The first is usual; card under [sound] picks another")
    else:
        yield ok(f"it plays on {wanted or names}")
