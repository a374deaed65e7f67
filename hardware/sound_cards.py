"""ALSA's sound cards, and which of them a cabinet's speakers are most likely to be on."""

import re
from collections.abc import Sequence
from enum import IntEnum
from pathlib import Path

from msgspec import Struct

CARD = re.compile(r"(?m)^ *(\d+) \[(\S+) *\]:(.*\n.*)")
PLAYBACK = re.compile(r"(?m)^(\d+)-00:.* : playback \d")
PI_HDMI = re.compile(r"vc4hdmi(\d?)")
EDID_BLOCK, CTA_TAG, BASIC_AUDIO = 128, 0x02, 0x40


class Outlet(IntEnum):
    """Where a card's sound comes out, the best first."""

    USB = 0
    OTHER = 1  # such as a DAC on the header, which nobody fits by chance
    HDMI = 2
    JACK = 3
    SILENT_SCREEN = 4
    NO_SCREEN = 5
    NOWHERE = 6  # a USB microphone, camera or MIDI device


class SoundCard(Struct, frozen=True):
    name: str  # as ALSA_CARD takes it
    description: str
    outlet: Outlet


def listed(root: Path) -> list[SoundCard]:
    """Every card, by the /proc and /sys under `root`."""
    listing, streams = (
        _read(root / "proc/asound" / name).decode(errors="replace") for name in ("cards", "pcm")
    )
    players = set(map(int, PLAYBACK.findall(streams)))
    return [
        SoundCard(name, about, _outlet(root, name, about, int(number) in players))
        for number, name, about in CARD.findall(listing)
    ]


def named(cards: Sequence[SoundCard], part: str) -> SoundCard | None:
    """The card that has this name, or else the best that has it in its description."""
    part = part.casefold()
    exact = [card for card in cards if card.name.casefold() == part]
    near = [card for card in cards if part in (card.name + card.description).casefold()]
    return min(exact or near, key=lambda card: card.outlet, default=None)


def best(cards: Sequence[SoundCard]) -> SoundCard | None:
    players = (card for card in cards if card.outlet is not Outlet.NOWHERE)
    return min(players, key=lambda card: card.outlet, default=None)


def _outlet(root: Path, name: str, description: str, plays: bool) -> Outlet:
    if description.lstrip().startswith("USB-Audio"):
        return Outlet.USB if plays else Outlet.NOWHERE
    if hdmi := PI_HDMI.fullmatch(name):
        return _hdmi_outlet(root, socket=int(hdmi[1] or 0) + 1)
    return Outlet.JACK if name == "Headphones" else Outlet.OTHER


def _hdmi_outlet(root: Path, socket: int) -> Outlet:
    for port in root.glob(f"sys/class/drm/card*-HDMI-A-{socket}"):
        if _read(port / "status").strip() == b"connected":
            return Outlet.HDMI if _takes_sound(_read(port / "edid")) else Outlet.SILENT_SCREEN
    return Outlet.NO_SCREEN


def _takes_sound(edid: bytes) -> bool:
    """Whether a screen has speakers, which it says in an extension block of its EDID."""
    extensions = range(EDID_BLOCK, len(edid) - EDID_BLOCK + 1, EDID_BLOCK)
    return any(edid[at] == CTA_TAG and edid[at + 3] & BASIC_AUDIO for at in extensions)


def _read(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError:
        return b""
