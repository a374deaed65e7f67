"""A real Mosquitto on loopback, and a client of it, for the tests, the trial and the benchmark."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import threading
from pathlib import Path
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

from tools.waiting import TIMEOUT_SECONDS, wait_for

PROGRAM = shutil.which("mosquitto", path=f"{os.environ.get('PATH', '')}{os.pathsep}/usr/sbin")
HOST = "127.0.0.1"
OPEN_TO_ALL = "allow_anonymous true"


def free_port() -> int:
    with socket.create_server((HOST, 0)) as probe:
        return int(probe.getsockname()[1])


class Mosquitto:
    def __init__(self, folder: Path, settings: str = OPEN_TO_ALL) -> None:
        self.port = free_port()
        self.address = f"{HOST}:{self.port}"
        self._config, self._log = folder / f"mosquitto-{self.port}.conf", folder / "mosquitto.log"
        lines = f"user {getpass.getuser()}", f"listener {self.port} {HOST}", settings
        self._config.write_text("\n".join(lines) + "\n")
        self.start()

    def start(self) -> None:
        with self._log.open("ab") as log:
            self._process = subprocess.Popen([str(PROGRAM), "-c", self._config], stderr=log)
        wait_for(self._listens)

    def close(self) -> None:
        """Kills it."""
        self._process.kill()
        self._process.wait()

    def _listens(self) -> bool:
        if self._process.poll() is not None:
            raise RuntimeError(self._log.read_text())
        with socket.socket() as probe:
            return probe.connect_ex((HOST, self.port)) == 0


class Subscriber:
    """Keeps every message on a topic. With a `name`, the broker queues them while it is away."""

    def __init__(self, broker: Mosquitto, topic: str = "#", name: str = "") -> None:
        self.messages: list[MQTTMessage] = []  # each with its `timestamp`
        subscribed = threading.Event()
        self._client = client = Client(CallbackAPIVersion.VERSION2, name, clean_session=not name)
        client.on_connect = lambda *_: client.subscribe(topic, qos=1)  # type: ignore[assignment]
        client.on_subscribe = lambda *_: subscribed.set()
        client.on_message = lambda _, __, message: self.messages.append(message)
        client.reconnect_delay_set(1, 1)
        client.connect(HOST, broker.port)
        client.loop_start()
        wait_for(subscribed.is_set)

    def publish(self, topic: str, payload: str | bytes, retain: bool = False) -> None:
        self._client.publish(topic, payload, 1, retain).wait_for_publish(TIMEOUT_SECONDS)

    def payloads(self, topic: str) -> list[bytes]:
        return [bytes(each.payload) for each in list(self.messages) if each.topic == topic]

    def json(self, topic: str) -> list[Any]:
        return [json.loads(payload) for payload in self.payloads(topic)]

    def close(self) -> None:
        self._client.disconnect()
        self._client.loop_stop()
