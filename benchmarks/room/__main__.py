"""Prints the room's table of docs/performance.md. It exits 1 if a row misses its target."""

import argparse
import json
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from itertools import cycle
from multiprocessing import get_context
from pathlib import Path
from random import Random
from statistics import median

import benchmarks.room
from benchmarks.room import cabinets
from benchmarks.room.bridges import BridgeProcess
from benchmarks.speed.row import HEADING, Row, against_floor, ms, p99
from kiosk.buttons import Button
from kiosk.cabinet.inputs import Press
from kiosk.ledger.event_reader import EVENT_KINDS, TILT
from kiosk.room import topics
from tools.mosquitto import OPEN_TO_ALL, Mosquitto, Subscriber
from tools.waiting import wait_for

MOST_MEGABYTES, MOST_OF_A_CORE, MOST_TILT_SECONDS, MOST_OVER_A_PRESS = 30, 0.005, 1.0, 1.1
EVENT_SECONDS, PRESS_SECONDS, PRESS_TURNS = 0.05, 0.05, 10
BRIDGE_KILLS_A_SECOND, BROKER_KILLS_A_SECOND = 1, 1 / 15
BROKER = f"{OPEN_TO_ALL}\npersistence true\nautosave_interval 2\nmax_queued_messages 100000"


class Room:
    def __init__(self, parts: ExitStack, work: Path, broker: Mosquitto, size: int) -> None:
        self.broker, self.rng = broker, Random(1)
        self.caused: dict[str, list[tuple[str, float]]] = defaultdict(list)  # kinds, and when
        everyones = topics.of(topics.ANY, topics.EVENTS)
        self.subscriber = parts.enter_context(closing(Subscriber(broker, everyones, "counter")))
        self.bridges = [
            parts.enter_context(closing(BridgeProcess(work / f"c{n}", broker.address)))
            for n in range(size)
        ]
        self._cabinets = parts.enter_context(ProcessPoolExecutor(1, get_context("spawn")))
        self._cabinets.submit(cabinets.open_all, [each.folder for each in self.bridges]).result()
        with closing(Subscriber(broker, topics.of(topics.ANY, topics.ONLINE))) as watcher:
            for bridge in self.bridges:
                bridge.start()
                online = topics.of(bridge.folder.name, topics.ONLINE)
                wait_for(partial(watcher.payloads, online))

    def cause(self, kind: str) -> None:
        cabinet, due = self.rng.choice(self.bridges).folder.name, time.monotonic() + EVENT_SECONDS
        began = self._cabinets.submit(cabinets.cause, cabinet, kind).result()
        self.caused[cabinet].append((kind, began))
        time.sleep(max(0, due - time.monotonic()))

    def arrived(self) -> dict[str, list[tuple[str, float]]]:
        """Each id's first arrival, by cabinet, once all are here or time is up."""

        def firsts() -> dict[str, tuple[str, str, float]]:
            found: dict[str, tuple[str, str, float]] = {}
            for message in list(self.subscriber.messages):
                event = json.loads(message.payload)
                found.setdefault(event["id"], (event["cabinet"], event["kind"], message.timestamp))
            return found

        with suppress(TimeoutError):
            wait_for(lambda: len(firsts()) >= sum(map(len, self.caused.values())))
        arrived = defaultdict(list)
        for cabinet, kind, at in firsts().values():
            arrived[cabinet].append((kind, at))
        return arrived


def a_press(work: Path, broker: Mosquitto, seconds: float) -> Iterator[Row]:
    """One cabinet plays twenty presses a second, with its bridge and without by turns."""
    bridge = BridgeProcess(work / "pressed", broker.address)
    cabinet, buttons = cabinets.ScreenlessCabinet(bridge.folder), cycle((Button.DEAL, Button.DRAW))
    cabinet.give(*[cabinets.COIN] * 400, cabinets.GAME)
    alone: list[float] = []
    beside: list[float] = []

    def play(taken: list[float]) -> None:
        for _ in range(int(seconds / PRESS_TURNS / PRESS_SECONDS)):
            taken.append(cabinet.give(Press(next(buttons))))
            time.sleep(PRESS_SECONDS)

    with closing(Subscriber(broker, topics.of("pressed", topics.STATE))) as watcher:
        for _ in range(PRESS_TURNS):
            play(alone)
            with closing(bridge):
                watcher.messages.clear()
                bridge.start()
                wait_for(lambda: watcher.messages)
                play(beside)
    what = "A press beside a bridge, against one with none"
    yield against_floor(f"{what}: median", median(beside), median(alone), MOST_OVER_A_PRESS)
    late = p99(beside) - p99(alone)
    yield Row("The same, 99th percentile", ms(p99(beside)), ms(p99(alone)), "+2 ms", late <= 0.002)


def at_rest(room: Room, seconds: float) -> Iterator[Row]:
    time.sleep(3)
    before = [bridge.cpu_seconds for bridge in room.bridges]
    time.sleep(seconds)
    used = [
        (b.cpu_seconds - began) / seconds for b, began in zip(room.bridges, before, strict=True)
    ]
    what = f"The busiest of {len(used)} bridges at rest, of a core"
    yield Row(what, f"{max(used):.2%}", "", f"{MOST_OF_A_CORE:.1%}", max(used) < MOST_OF_A_CORE)


def tilts(room: Room, seconds: float) -> Iterator[Row]:
    for _ in range(int(seconds / EVENT_SECONDS)):
        room.cause(TILT)
    arrived = room.arrived()
    waits = [
        came - began
        for cabinet, caused in room.caused.items()
        for (_, began), (_, came) in zip(caused, arrived[cabinet], strict=True)
    ]
    what = f"A tilt reaches a subscriber, 99th percentile of {len(waits):,}"
    yield Row(what, ms(p99(waits)), "", "1 s", p99(waits) < MOST_TILT_SECONDS)


def kills(room: Room, seconds: float) -> Iterator[Row]:
    dead: dict[BridgeProcess | Mosquitto, float] = {}  # until when
    killed = {"bridge": 0, "broker": 0}
    for _ in range(int(seconds / EVENT_SECONDS)):
        room.cause(room.rng.choice(EVENT_KINDS))
        victims: dict[str, tuple[BridgeProcess | Mosquitto, float]] = {
            "bridge": (room.rng.choice(room.bridges), BRIDGE_KILLS_A_SECOND),
            "broker": (room.broker, BROKER_KILLS_A_SECOND),
        }
        for name, (process, rate) in victims.items():
            if process not in dead and room.rng.random() < rate * EVENT_SECONDS:
                process.close()
                dead[process] = time.monotonic() + room.rng.uniform(0, 4)
                killed[name] += 1
        for process in [each for each, until in dead.items() if until <= time.monotonic()]:
            del dead[process]
            process.start()
    for process in dead:
        process.start()
    arrived, caused = (
        {cabinet: [kind for kind, _ in events] for cabinet, events in each.items()}
        for each in (room.arrived(), room.caused)
    )
    found, wanted = (sum(map(len, each.values())) for each in (arrived, caused))
    what = f"Events by id, with {killed['bridge']} bridges and {killed['broker']} brokers killed"
    repeats = len(room.subscriber.messages) - found
    result = f"{found:,} of {wanted:,}, and {repeats:,} repeats"
    yield Row(what, result, "", "all, in order", arrived == caused)


def memory(room: Room, work: Path) -> Iterator[Row]:
    """The one with TLS loads the system's authorities, though this broker then hangs up on it."""
    with closing(BridgeProcess(work / "tls", room.broker.address, "tls = true")) as secure:
        secure.start()
        time.sleep(20)
        peaks = {
            "The largest bridge's peak memory, after all that": max(
                bridge.peak_megabytes for bridge in room.bridges
            ),
            "One with TLS and the system's certificates": secure.peak_megabytes,
        }
    for what, peak in peaks.items():
        yield Row(what, f"{peak:.1f} MB", "", f"{MOST_MEGABYTES} MB", peak < MOST_MEGABYTES)


def measured(size: int, seconds: float, parent: str | None) -> Iterator[Row]:
    with ExitStack() as parts:
        work = Path(parts.enter_context(tempfile.TemporaryDirectory(dir=parent)))
        settings = f"{BROKER}\npersistence_location {work}/"
        broker = parts.enter_context(closing(Mosquitto(work, settings)))
        yield from a_press(work, broker, seconds / 2)
        room = Room(parts, work, broker, size)
        yield from at_rest(room, seconds)
        yield from tilts(room, seconds)
        yield from kills(room, 2 * seconds)
        yield from memory(room, work)


def main() -> int:
    parser = argparse.ArgumentParser(description=benchmarks.room.__doc__)
    parser.add_argument("--bridges", type=int, default=200, help="each takes about 20 MB")
    parser.add_argument("--seconds", type=float, default=60, help="of each part")
    parser.add_argument("--in", dest="parent", metavar="DIR", help="a folder on a real disk")
    options = parser.parse_args()
    print(HEADING)
    holds = True
    for row in measured(options.bridges, options.seconds, options.parent):
        print(row, flush=True)
        holds &= row.holds
    return int(not holds)


if __name__ == "__main__":
    sys.exit(main())
