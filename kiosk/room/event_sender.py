"""Sends the ledger's events to the broker, in order and at least once.

The ledger is the queue, so all that is kept here is a place in it. A broker acknowledges a message
before it has passed it on, and may then die. So the place moves past an event only once the
connection has outlived the acknowledgement, and each new connection starts from the place.
"""

import json
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec

from kiosk.ledger import database, event_reader
from kiosk.ledger.errors import LedgerError
from kiosk.ledger.event_reader import BookedEvent, EventPlace
from kiosk.money import credits_json
from kiosk.recovery import synced_files
from kiosk.room import topics
from kiosk.room.connection import KEEPALIVE_SECONDS, BrokerConnection

PLACE_NAME = "events-sent"
MOST_AT_ONCE, RETRY_SECONDS = 20, 2.0
SETTLED_SECONDS = 3 * KEEPALIVE_SECONDS  # a dead connection is noticed within two


class EventSender:
    def __init__(self, data: Path, own_folder: Path, say: Callable[[str], None]) -> None:
        self.due = True  # the ledger may have more
        self.settled = EventPlace()
        self._data, self._file, self._say = data, own_folder / PLACE_NAME, say
        with suppress(OSError, ValueError, msgspec.MsgspecError):  # then all are sent again
            self.settled = msgspec.json.decode(self._file.read_bytes(), type=EventPlace)
        self._sent = self._taken = self.settled
        self._acknowledged: deque[tuple[float, EventPlace]] = deque()
        self._retry_at = 0.0

    @property
    def all_taken(self) -> bool:
        return self._taken == self._sent

    def start_from(self, place: EventPlace) -> None:
        self._sent, self._taken, self.due = place, place, True
        self._acknowledged.clear()

    def turn(self, now: float, connection: BrokerConnection, cabinet: str) -> None:
        if self.due and self.all_taken and now >= self._retry_at:
            try:
                events = self._next_events()
            except LedgerError as error:
                self._say(f"no events are being sent, as {error}")
                self._retry_at = now + RETRY_SECONDS
                return
            self.due = len(events) == MOST_AT_ONCE
            for event in events:
                taken = partial(self._note_acknowledged, event.place)
                connection.publish(
                    topics.of(cabinet, topics.EVENTS), _payload(cabinet, event), then=taken
                )
                self._sent = event.place
        self.settle(now - SETTLED_SECONDS)

    def settle(self, acknowledged_by: float) -> None:
        before = self.settled
        while self._acknowledged and self._acknowledged[0][0] <= acknowledged_by:
            self.settled = self._acknowledged.popleft()[1]
        if self.settled != before:
            try:
                synced_files.write(self._file, msgspec.json.encode(self.settled))
            except OSError as error:
                self._say(f"cannot save {self._file} ({error.strerror}), so events may repeat")

    def _note_acknowledged(self, place: EventPlace) -> None:
        self._taken, second = place, time.monotonic() // 1 + 1
        if self._acknowledged and self._acknowledged[-1][0] == second:  # a long history is many
            self._acknowledged.pop()
        self._acknowledged.append((second, place))

    def _next_events(self) -> list[BookedEvent]:
        if not database.exists(self._data):
            return []
        with database.reading(self._data, upgraded=False) as db:
            if not event_reader.still_holds(db, self._sent):
                self._sent = self._taken = EventPlace()
            return event_reader.events_after(db, self._sent, MOST_AT_ONCE)


def _payload(cabinet: str, event: BookedEvent) -> bytes:
    keys = {
        "id": f"{cabinet}-{event.place.key}",
        "cabinet": cabinet,
        "sequence": event.place.sequence,
        "kind": event.kind,
        "at": event.at,
        "source": event.source,
        "text": event.text,
        "credits": event.amount and credits_json(event.amount),
    }
    return json.dumps(keys).encode()
