"""An acceptor's buffer of five events, and which of them are certainly new."""

import re
from enum import Enum, auto

from msgspec import Struct

BUFFERED = 5
READING_LENGTH = 1 + 2 * BUFFERED
Event = tuple[int, int]
BLANK: Event = (0, 0)


class EventBuffer(Struct, frozen=True):
    counter: int
    events: tuple[Event, ...]  # newest first; a rewound reading has fewer than five

    @classmethod
    def parse(cls, data: bytes) -> "EventBuffer":
        return cls(data[0], tuple(zip(data[1::2], data[2::2], strict=True)))

    @classmethod
    def from_bookmark(cls, bookmark: str) -> "EventBuffer | None":
        sound = re.fullmatch(r"[0-9a-f]{2}([0-9a-f]{4}){1,5}", bookmark)
        return cls.parse(bytes.fromhex(bookmark)) if sound else None

    @property
    def bookmark(self) -> str:
        return bytes([self.counter, *(byte for event in self.events for byte in event)]).hex()

    def rewound(self, events: int) -> "EventBuffer":
        """As it stood before its newest events."""
        return EventBuffer((self.counter - events - 1) % 255 + 1, self.events[events:])

    def ahead_of(self, earlier: "EventBuffer") -> int:
        """How many events have come since, by the counters alone."""
        return (self.counter - earlier.counter) % 255 if earlier.counter else self.counter

    def holds(self, earlier: "EventBuffer", shift: int) -> bool:
        """Whether the earlier events are still here, so many places along."""
        return all(a == b for a, b in zip(self.events[shift:], earlier.events, strict=False))

    def follows(self, earlier: "EventBuffer") -> bool:
        """Whether it continues the earlier one with nothing missed."""
        if earlier.counter and not self.counter:
            return False
        shift = self.ahead_of(earlier)
        return shift <= BUFFERED and self.holds(earlier, shift)


class Gap(Enum):
    NONE = auto()
    RESET = auto()
    OVERRUN = auto()
    UNKNOWN = auto()


def news(last: EventBuffer, now: EventBuffer) -> tuple[int, Gap]:
    """How many of the newest events came after `last`, and what may lie between."""
    if now.follows(last):
        return now.ahead_of(last), Gap.NONE
    if now.counter < BUFFERED:
        if not now.counter or set(now.events[now.counter :]) == {BLANK}:
            return now.counter, Gap.RESET
        if now.holds(last, now.counter):  # a wrap, or a reset that kept the buffer
            return now.counter, Gap.UNKNOWN
    if now.ahead_of(last) > BUFFERED:
        return BUFFERED, Gap.OVERRUN
    return 0, Gap.UNKNOWN


def confirms(last: EventBuffer | None, first: EventBuffer, second: EventBuffer) -> bool:
    """Whether every new event in `first` was read twice. Coins may arrive in between."""
    if first == second:
        return True
    if not last or not first.follows(last) or not second.follows(first):
        return False
    return second.ahead_of(last) <= BUFFERED
