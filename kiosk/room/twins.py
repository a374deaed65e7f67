"""Notices another cabinet with this one's id, as from a cloned card, by its hello."""

import os
from socket import gethostname

import msgspec
from msgspec import Struct

from hardware.system.addresses import addresses
from kiosk.errors import printable, quoted
from kiosk.room.boards import Words

HELLO_SECONDS, GONE_SECONDS, MOST_TWINS = 60.0, 150.0, 3


class Hello(Struct, frozen=True):
    bridge: Words  # made at random for each run
    name: Words
    host: Words
    address: Words
    wants_answer: bool


class Twins:
    def __init__(self) -> None:
        self._own = os.urandom(8).hex()
        self._heard: dict[str, tuple[float, str]] = {}  # by bridge: when, and who it is
        self._hello_at = 0.0
        self._wants_answer = True

    def names(self, now: float) -> tuple[str, ...]:
        self._heard = {key: at for key, at in self._heard.items() if now - at[0] < GONE_SECONDS}
        return tuple(dict.fromkeys(name for _, name in self._heard.values()))

    def ask_again(self) -> None:
        self._heard, self._hello_at, self._wants_answer = {}, 0.0, True

    def hear(self, payload: bytes, now: float) -> None:
        try:
            hello = msgspec.json.decode(payload, type=Hello)
        except (ValueError, msgspec.MsgspecError, RecursionError):
            return
        if hello.bridge == self._own:
            return
        if hello.wants_answer:
            self._hello_at = 0.0
        if hello.bridge in self._heard or len(self._heard) < MOST_TWINS:
            place = ", ".join(printable(part) for part in (hello.host, hello.address) if part)
            self._heard[hello.bridge] = now, f"{quoted(hello.name)} ({place})"

    def hello_due(self, now: float, name: str) -> bytes | None:
        if now < self._hello_at:
            return None
        address = next(iter(addresses()), "")
        hello = Hello(self._own, name, gethostname()[:80], address, self._wants_answer)
        self._hello_at, self._wants_answer = now + HELLO_SECONDS, False
        return msgspec.json.encode(hello)
