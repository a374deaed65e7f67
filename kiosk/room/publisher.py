"""What one cabinet says to the broker and hears from it, for the length of one connection."""

import json
import time
from collections.abc import Callable

import msgspec
from msgspec.structs import replace

from kiosk.errors import InputError
from kiosk.ledger.dates import TO_THE_DAY, date_text
from kiosk.ledger.event_reader import EventPlace
from kiosk.room import discovery, topics
from kiosk.room.boards import RoomBoards, SharedBoards
from kiosk.room.cabinet_watch import CabinetWatch
from kiosk.room.commands import CommandQueue
from kiosk.room.connection import BrokerConnection
from kiosk.room.event_sender import EventSender
from kiosk.room.reach import twin_warning
from kiosk.room.twins import Twins
from kiosk.settings.room import RoomSettings

MOST_BYTES = 16_000  # of a message that comes in
PUBLISH_SECONDS = 1.0  # the least between two of a retained topic
MERGE_SECONDS, MOST_UNANSWERED = 2.0, 100
LISTENING_SECONDS, RESEND_SECONDS = 3.0, 10.0  # for Home Assistant to subscribe; between resends


class Publisher:
    def __init__(
        self,
        room: RoomSettings,
        cabinet: str,
        name: str,
        watch: CabinetWatch,
        events: EventSender,
        commands: CommandQueue,
        say: Callable[[str], None],
    ) -> None:
        """Connects. Raises NotReached."""
        self.twins = Twins()
        self.room_boards: SharedBoards | None = None
        self._room, self._cabinet, self._name = room, cabinet, name
        self._watch, self._events, self._commands, self._say = watch, events, commands, say
        self._others = RoomBoards()
        self._retained: dict[str, bytes] = {}  # as we last published them
        self._published_from: object = None
        self._published_at = self._merged_at = self._resent_at = -RESEND_SECONDS
        self._merge_due = True
        self._unseen: EventPlace | None = events.settled  # by Home Assistant, perhaps
        self._resend_at: float | None = None
        self._online = topics.of(cabinet, topics.ONLINE)
        self.connection = connection = BrokerConnection(room, MOST_BYTES, self._online, say)
        events.start_from(events.settled)
        connection.subscribe(topics.of(topics.ANY, topics.BOARDS), self._hear_boards)
        for topic, handle in {
            self._online: self._hear_online,
            topics.of(cabinet, topics.HELLO): self._hear_hello,
            topics.of(cabinet, topics.SET, topics.ANY): self._hear_command,
            topics.HOME_ASSISTANT_STATUS: self._hear_home_assistant,
        }.items():
            connection.subscribe(topic, handle, retained=False)

    def turn(self, now: float) -> None:
        if self._resend_at and now >= self._resend_at and self._events.all_taken:
            self._events.start_from(self._unseen or self._events.settled)
            self._unseen, self._resend_at, self._resent_at = None, None, now
        self._events.turn(now, self.connection, self._cabinet)
        if (
            now - self._published_at >= PUBLISH_SECONDS
            and self.connection.unanswered < MOST_UNANSWERED
        ):
            if hello := self.twins.hello_due(now, self._name):
                self.connection.publish(
                    topics.of(self._cabinet, topics.HELLO), hello, optional=True
                )
            self._publish_changes(now)
        if self._merge_due and now - self._merged_at >= MERGE_SECONDS:
            self._merge_due, self._merged_at = False, now
            self.room_boards = self._others.merged_with(self._cabinet, self._own_boards)

    @property
    def _own_boards(self) -> SharedBoards:
        return replace(self._watch.boards or SharedBoards(), name=self._name)

    def _publish_changes(self, now: float) -> None:
        """`online` goes last, so that nothing is shown as live from an earlier run."""
        cabinet, status, report = self._cabinet, self._watch.status, self._watch.report
        twins, date = self.twins.names(now), date_text(time.time(), TO_THE_DAY)
        if not status or not report or self._published_from == (status, report, twins, date):
            return
        self._published_from, self._published_at = (status, report, twins, date), now
        warnings = [twin_warning(cabinet, twin) for twin in twins]
        for warning in warnings:
            self._say(warning)
        state = report.meters | msgspec.to_builtins(status, str_keys=True)
        state["faults"] = [*status.faults, *filter(None, [report.fault]), *warnings]
        state |= {"cabinet": cabinet, "date": date, "name": self._name, "twins": twins}
        jackpots = sorted(report.meters.get("progressives", ()))
        device = discovery.device(cabinet, self._name, sorted(self._room.allow), jackpots)
        self._retain(topics.discovery(cabinet), json.dumps(device).encode())
        self._retain(topics.of(cabinet, topics.STATE), json.dumps(state).encode())
        if self._watch.boards:
            boards = msgspec.json.encode(self._own_boards)
            self._merge_due |= self._retain(topics.of(cabinet, topics.BOARDS), boards)
        self._retain(self._online, topics.IS_ONLINE)

    def _retain(self, topic: str, payload: bytes) -> bool:
        """Publishes it, if it has changed."""
        changed = self._retained.get(topic) != payload
        if changed:
            self._retained[topic] = payload
            self.connection.publish(topic, payload, retain=True, optional=topic != self._online)
        return changed

    def _publish_all_again(self) -> None:
        self._retained, self._published_from = {}, None

    def _hear_online(self, _: str, payload: bytes) -> None:
        if payload != topics.IS_ONLINE:  # the will of a twin, or of our own last connection
            self.twins.ask_again()
            self._publish_all_again()

    def _hear_hello(self, _: str, payload: bytes) -> None:
        self.twins.hear(payload, time.monotonic())

    def _hear_command(self, topic: str, payload: bytes) -> None:
        if not payload:  # someone is clearing a retained one
            return
        try:
            name = topic.rpartition("/")[2]
            self._commands.add(name, payload, self._room.allow, time.monotonic())
        except InputError as error:
            self._say(f"a command was refused: {error}")

    def _hear_boards(self, topic: str, payload: bytes) -> None:
        cabinet = topics.cabinet_in(topic)
        if cabinet == self._cabinet:
            return
        if cabinet and self._others.take(cabinet, payload):
            self._merge_due = True
        else:
            self._say("boards were dropped, as malformed or from one cabinet too many")

    def _hear_home_assistant(self, _: str, payload: bytes) -> None:
        """It keeps no session, so it is sent again the events that came while it was away."""
        if payload == topics.IS_OFFLINE and not self._resend_at:
            self._unseen = self._events.settled
        elif payload == topics.IS_ONLINE:
            self._publish_all_again()
            soonest = max(time.monotonic() + LISTENING_SECONDS, self._resent_at + RESEND_SECONDS)
            self._resend_at = self._resend_at or soonest
