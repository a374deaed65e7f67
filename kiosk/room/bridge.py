"""The bridge's loop. It follows the config, the ledger and the cabinet, and keeps reconnecting."""

import fcntl
import math
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from kiosk.errors import InputError
from kiosk.ledger import last_commit
from kiosk.ledger.identity import cabinet_id
from kiosk.recovery import synced_files
from kiosk.room.boards import SharedBoards
from kiosk.room.cabinet_watch import CabinetWatch
from kiosk.room.commands import CommandQueue
from kiosk.room.event_sender import EventSender
from kiosk.room.link import BridgeStatus
from kiosk.room.publisher import Publisher
from kiosk.room.reach import NotReached, Reach
from kiosk.settings.room import BridgeSettings, read_bridge_settings

FOLDER_NAME, LOCK_NAME = "room", "bridge.lock"  # in the data folder, and in that
TURN_SECONDS = 0.2
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 0.5, 8.0
REPEAT_SECONDS, MOST_LINES = 3600.0, 100  # of the journal, in that time


class Bridge:
    def __init__(self, settings: BridgeSettings, config: Path, data: Path) -> None:
        """Raises InputError if the data folder cannot be used, or has a bridge already."""
        self._settings, self._config, self._data = settings, config, data
        self._lock = _lock(data / FOLDER_NAME)
        self._commands = CommandQueue()
        self._watch = CabinetWatch(data, self._commands)
        self._events = EventSender(data, data / FOLDER_NAME, self._say)
        self._publisher: Publisher | None = None
        self._status = BridgeStatus()
        self._room_boards = SharedBoards()
        self._cabinet = self._standing = ""
        self._config_stamp: object = None
        self._last_commit: object = object()
        self._connect_at, self._wait, self._connected_at = 0.0, FIRST_WAIT_SECONDS, 0.0
        self._said: dict[str, float] = {}

    def run(self) -> None:
        """Runs until KeyboardInterrupt."""
        try:
            while True:
                self._turn(time.monotonic())
        finally:
            if self._publisher:
                with suppress(NotReached):
                    self._publisher.connection.catch_up()
                    self._events.settle(math.inf)
            self._disconnect()
            self._watch.close()
            self._lock.close()

    def _turn(self, now: float) -> None:
        self._follow_config()
        self._follow_ledger()
        try:
            if not self._publisher and self._cabinet and now >= self._connect_at:
                self._connect()
            self._watch.turn(time.monotonic(), self._status, self._room_boards)
            if self._publisher:
                self._talk(self._publisher)
                return
        except NotReached as error:
            self._wait_to_reconnect(error)
        time.sleep(TURN_SECONDS)

    def _talk(self, publisher: Publisher) -> None:
        now = time.monotonic()
        end = now + TURN_SECONDS
        while now < end:
            publisher.turn(now)
            publisher.connection.poll(end - now)
            now = time.monotonic()
        self._room_boards = publisher.room_boards or self._room_boards
        if publisher.connection.has_published:
            self._say_how_it_stands(
                f"the broker is reached, and this cabinet's id is {self._cabinet}"
            )
            self._status = BridgeStatus(Reach.REACHED, publisher.twins.names(now))

    def _connect(self) -> None:
        if room := self._settings.room:
            parts = self._watch, self._events, self._commands, self._say
            self._publisher = Publisher(room, self._cabinet, self._settings.name, *parts)
            self._connected_at = time.monotonic()
        else:
            self._status = BridgeStatus()
            self._say_how_it_stands("the config no longer has [room], so the bridge waits for that")

    def _disconnect(self) -> None:
        if self._publisher:
            self._publisher.connection.close()
            self._publisher = None

    def _wait_to_reconnect(self, error: NotReached) -> None:
        now = time.monotonic()
        if self._publisher and now - self._connected_at > LONGEST_WAIT_SECONDS:
            self._wait = FIRST_WAIT_SECONDS
        self._disconnect()
        self._say_how_it_stands(f"{error} The bridge keeps trying.")
        self._status = BridgeStatus(error.reach)
        self._connect_at, self._wait = now + self._wait, min(2 * self._wait, LONGEST_WAIT_SECONDS)

    def _follow_config(self) -> None:
        try:
            found = self._config.stat()
        except OSError:  # as while an editor replaces it
            return
        stamp = found.st_ino, found.st_mtime_ns, found.st_size
        if stamp == self._config_stamp or not found.st_size:
            return
        self._config_stamp = stamp
        try:
            settings = read_bridge_settings(self._config)
        except InputError as error:
            self._say(f"{str(error).splitlines()[0]} (the bridge goes on as it was)")
            return
        if settings != self._settings:
            self._settings, self._connect_at, self._last_commit = settings, 0.0, object()
            self._disconnect()

    def _follow_ledger(self) -> None:
        """Watches the note of the last commit, which is cheaper to read than the ledger."""
        last = last_commit.read(self._data)
        if last == self._last_commit:
            return
        self._last_commit = last
        self._events.due = self._watch.report_due = True
        cabinet = self._settings.id or (last.owner_id if last else cabinet_id(None, self._data))
        if not cabinet:
            self._say(f"there is no ledger in {self._data} yet, so the bridge waits for one")
        elif cabinet != self._cabinet:
            self._cabinet = cabinet
            self._disconnect()

    def _say_how_it_stands(self, line: str) -> None:
        if line != self._standing:
            self._standing = line
            print(f"kiosk: {line}", file=sys.stderr, flush=True)

    def _say(self, line: str) -> None:
        """Writes a line of the journal, unless that would fill it with repeats."""
        now = time.monotonic()
        self._said = {said: at for said, at in self._said.items() if now - at < REPEAT_SECONDS}
        if line not in self._said and len(self._said) < MOST_LINES:
            self._said[line] = now
            print(f"kiosk: {line}", file=sys.stderr, flush=True)


def _lock(folder: Path) -> BinaryIO:
    try:
        synced_files.make_folders(folder)
        lock = (folder / LOCK_NAME).open("ab")
    except OSError as error:
        raise InputError(
            f"cannot use {folder}: {error.strerror}. Run the bridge as the cabinet's own user."
        ) from None
    try:
        fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        lock.close()
        raise InputError(
            f"a bridge is already running on {folder.parent}. To see the room: kiosk room --list"
        ) from None
    return lock
