"""One connection to the broker, with limits on what may come from it. It has no thread."""

import os
import select
import socket
import ssl
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from paho.mqtt.client import Client, MQTTMessage, MQTTv5
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from kiosk.room import credentials, topics
from kiosk.room.reach import NotReached, Reach
from kiosk.settings.room import RoomSettings

ANSWER_SECONDS, KEEPALIVE_SECONDS = 5.0, 15
MOST_MESSAGES, FLOOD_SECONDS, DEAF_SECONDS = 1000, 10.0, 60.0  # for each subscription
_LOGIN_REFUSED = ("Bad user name or password", "Not authorized", "Banned")

Handler = Callable[[str, bytes], None]  # given the topic and the payload


@dataclass
class _Subscription:
    topic: str
    handle: Handler
    retained: bool
    counted_from: float = 0.0
    count: int = 0
    deaf_until: float | None = None


class _LimitedClient(Client):
    """A client that hangs up on an oversized packet, which paho would read whole."""

    most_bytes = 0

    def _sock_recv(self, bufsize: int) -> bytes:
        if bufsize > self.most_bytes:
            raise ConnectionError("the broker sent more than it was told that it may")
        return super()._sock_recv(bufsize)


class BrokerConnection:
    """Raises NotReached as it is made, or from `poll`. After that it can only be closed."""

    def __init__(
        self,
        room: RoomSettings,
        most_bytes: int,
        last_will: str | None = None,
        warn: Callable[[str], None] = lambda line: None,
    ) -> None:
        """`last_will` is the topic on which the broker is to say `offline` for us."""
        self._broker, self._warn = room.broker, warn
        self._subscriptions: list[_Subscription] = []
        self._received: list[tuple[_Subscription, MQTTMessage]] = []
        self._awaited: dict[int, Callable[[], object] | None] = {}  # by packet id
        self._optional: dict[int, str] = {}  # their topics, likewise
        self._answered: list[int] = []
        self._failure: NotReached | None = None
        self.has_published = False  # the broker has taken a message of ours
        # Not the cabinet's id, or two cabinets with one id would throw each other off.
        name = f"{topics.ROOT}-{os.urandom(5).hex()}"
        self._client = client = _LimitedClient(
            CallbackAPIVersion.VERSION2, name, protocol=MQTTv5, reconnect_on_failure=False
        )
        client.most_bytes, client.connect_timeout = most_bytes, ANSWER_SECONDS
        client.on_connect = lambda _, __, ___, reason, ____: self._on_connect(reason)
        client.on_publish = lambda _, __, packet, reason, ___: self._on_publish(packet, reason)
        client.on_unsubscribe = lambda _, __, packet, *___: self._answered.append(packet)
        if room.username:
            client.username_pw_set(room.username, credentials.password(room))
        if room.tls:
            client.tls_set_context(credentials.tls_context(room))
        if last_will:
            client.will_set(last_will, topics.IS_OFFLINE, qos=1, retain=True)
        try:
            self._open(room, most_bytes)
            self._wait_until(client.is_connected)
        except BaseException:
            self.close()
            raise

    def subscribe(self, topic: str, handle: Handler, retained: bool = True) -> None:
        """At QoS 0, so that the broker never delivers a message twice."""
        subscription = _Subscription(topic, handle, retained)
        self._subscriptions.append(subscription)
        self._client.message_callback_add(topic, partial(self._on_message, subscription))
        self._listen(subscription)

    def publish(
        self,
        topic: str,
        payload: bytes,
        retain: bool = False,
        then: Callable[[], object] | None = None,
        optional: bool = False,
    ) -> None:
        """At QoS 1. `then` is called once the broker has taken it.

        If the broker forbids it, that ends the connection, unless it is `optional`.
        """
        packet = self._client.publish(topic, payload, 1, retain).mid
        self._awaited[packet] = then
        if optional:
            self._optional[packet] = topic

    @property
    def unanswered(self) -> int:
        """How many of our messages the broker has yet to take."""
        return len(self._awaited)

    def poll(self, seconds: float) -> None:
        """Waits up to so long for the broker, and hands on what it has sent."""
        self._exchange(seconds)
        answered, self._answered = self._answered, []
        received, self._received = self._received, []
        for packet in answered:
            if then := self._awaited.pop(packet, None):
                then()
        for subscription, message in received:
            subscription.handle(message.topic, bytes(message.payload))
        if self._failure:
            raise self._failure
        for each in self._subscriptions:
            if each.deaf_until and time.monotonic() >= each.deaf_until:
                self._listen(each)

    def catch_up(self) -> None:
        """Returns once the broker has answered all that we have sent, retained messages too."""
        _, packet = self._client.unsubscribe(topics.ROOT)  # a question that changes nothing
        self._awaited[packet or 0] = None
        self._wait_until(lambda: not self._awaited)

    def close(self) -> None:
        """Hangs up with no goodbye, so that the broker publishes any last will."""
        if link := self._client.socket():
            link.close()

    def _open(self, room: RoomSettings, most_bytes: int) -> None:
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = most_bytes  # the broker drops anything larger
        try:
            self._client.connect(room.host, room.port, KEEPALIVE_SECONDS, properties=limits)
        except socket.gaierror as error:
            raise NotReached(self._broker, Reach.NO_SUCH_HOST, error) from None
        except ssl.SSLCertVerificationError as error:
            raise NotReached(self._broker, Reach.BAD_CERTIFICATE, error.verify_message) from None
        except (ssl.SSLError, ConnectionResetError) as error:
            raise NotReached(self._broker, Reach.DROPPED, error) from None
        except OSError as error:
            raise NotReached(self._broker, Reach.NO_ANSWER, error) from None

    def _wait_until(self, done: Callable[[], bool]) -> None:
        deadline = time.monotonic() + ANSWER_SECONDS
        while not done():
            if (left := deadline - time.monotonic()) <= 0:
                raise NotReached(self._broker, Reach.NO_ANSWER, "timed out")
            self.poll(left)

    def _exchange(self, seconds: float) -> None:
        client, link = self._client, self._client.socket()
        try:
            if link:
                decrypted = isinstance(link, ssl.SSLSocket) and link.pending()
                to_write = [link] if client.want_write() else []
                ready = select.select([link], to_write, [], 0 if decrypted else seconds)
                if decrypted or ready[0]:
                    client.loop_read()
                if ready[1]:
                    client.loop_write()
                client.loop_misc()
        except Exception as error:  # paho raises many kinds on a malformed packet
            self._fail(Reach.DROPPED, f"it sent what is not MQTT: {error!r}")
        if not client.socket():
            self._fail(Reach.DROPPED)

    def _fail(self, reach: Reach, detail: object = "") -> None:
        self._failure = self._failure or NotReached(self._broker, reach, detail)

    def _listen(self, subscription: _Subscription) -> None:
        subscription.deaf_until, subscription.counted_from = None, -FLOOD_SECONDS
        stored = SubscribeOptions.RETAIN_SEND_ON_SUBSCRIBE
        handling = stored if subscription.retained else SubscribeOptions.RETAIN_DO_NOT_SEND
        self._client.subscribe(
            subscription.topic, options=SubscribeOptions(retainHandling=handling)
        )

    def _on_connect(self, reason: ReasonCode) -> None:
        if str(reason) in _LOGIN_REFUSED:
            self._fail(Reach.BAD_LOGIN, "" if self._client.password else "no password is set")
        elif reason.is_failure:
            self._fail(Reach.DROPPED, reason)

    def _on_publish(self, packet: int, reason: ReasonCode) -> None:
        topic, forbidden = self._optional.pop(packet, None), str(reason) == "Not authorized"
        if forbidden and topic:
            self._warn(f"the broker's ACL forbids {topic}, so the bridge does without it")
            self._answered.append(packet)
        elif forbidden:
            self._fail(Reach.NOT_ALLOWED)
        elif reason.is_failure:
            self._fail(Reach.DROPPED, reason)
        elif not self._failure:  # else a later message would hide the loss of an earlier one
            self._answered.append(packet)
            self.has_published = True

    def _on_message(
        self, subscription: _Subscription, _: object, __: object, message: MQTTMessage
    ) -> None:
        if subscription.deaf_until or (message.retain and not subscription.retained):
            return
        now = time.monotonic()
        if now - subscription.counted_from >= FLOOD_SECONDS:
            subscription.counted_from, subscription.count = now, 0
        subscription.count += 1
        if subscription.count <= MOST_MESSAGES:
            self._received.append((subscription, message))
            return
        subscription.deaf_until = now + DEAF_SECONDS
        self._client.unsubscribe(subscription.topic)
        self._warn(f"{subscription.topic} is flooded, and is ignored for a minute")
