"""Runs the trial. It exits 1 at the first claim that does not hold."""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

import tools.home_assistant_trial
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.serial_port.emulator_server import EmulatorServer
from tools import host, mosquitto
from tools.host import expect
from tools.mosquitto import HOST, Mosquitto
from tools.waiting import wait_for

HOME_ASSISTANT = "homeassistant==2026.12.4", "paho-mqtt==2.1.0", "aiohasupervisor==0.11.0"
TIMEOUT_SECONDS = 20
DASHBOARD, AUTOMATION = re.findall(
    r"```yaml\n(.*?)```", (host.CLONE / "docs/room.md").read_text(), re.DOTALL
)
LEFT = """
[cabinet]
id = "bar-left"
name = "Bar left"
[games.bonus-poker.progressive]
hand = "royal-flush"
rate = 1
[[acceptor]]
protocol = "cctalk"
port = "{port}"
coins = {{ 1 = 1, 2 = 5 }}
[hopper]
port = "{port}"
[room]
broker = "{broker}"
allow = ["lock", "free_play", "volume"]
"""
HALL = '[cabinet]\nid = "hall"\nname = "Hall | <b>{{{{ 1 }}}}"\n[room]\nbroker = "{broker}"\n'


class LineProcess:
    """A program that is talked to a line at a time."""

    def __init__(self, *command: str | Path) -> None:
        pipe, dummy = subprocess.PIPE, {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        self._process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, text=True, env=os.environ | dummy
        )

    def tell(self, *lines: str) -> None:
        print(*lines, sep="\n", file=self._process.stdin, flush=True)

    def answer(self, *lines: str) -> Any:
        assert self._process.stdout
        self.tell(*lines)
        return json.loads(self._process.stdout.readline())

    def close(self) -> None:
        self._process.kill()
        self._process.wait()


class Home(LineProcess):
    def __init__(self, python: Path, folder: Path, broker: Mosquitto) -> None:
        (folder / "configuration.yaml").touch()
        super().__init__(python, "-P", Path(__file__).with_name("core.py"), folder)
        self.version = self.ask("start", HOST, broker.port, AUTOMATION)

    def ask(self, *request: object) -> Any:
        return self.answer(json.dumps(request))

    def shows(self, entity: str, state: str) -> bool:
        return _soon(lambda: self.ask("states").get(_full(entity)) == state)

    def call(self, action: str, entity: str, **data: object) -> None:
        self.ask("call", action, {"entity_id": _full(entity), **data})


def main() -> None:
    parser = argparse.ArgumentParser(description=tools.home_assistant_trial.__doc__)
    parser.add_argument("--python", type=Path, help="a Python 3.14 to make its venv from")
    python = _install(parser.parse_args().python)
    if not mosquitto.PROGRAM:
        sys.exit("First: sudo apt install mosquitto")
    with ExitStack() as parts:
        work = Path(parts.enter_context(tempfile.TemporaryDirectory()))
        broker = parts.enter_context(closing(Mosquitto(work)))
        bus = EmulatedBus()
        bus.hopper.stock, bus.hopper.give_up_seconds = 2, 0.2
        port = parts.enter_context(closing(EmulatorServer(bus, work / "bus"))).path
        left = _cabinet(parts, work / "left", LEFT.format(port=port, broker=broker.address))
        hall = _cabinet(parts, work / "hall", HALL.format(broker=broker.address))
        home = parts.enter_context(closing(Home(python, work, broker)))
        print(f"Home Assistant {home.version}")
        _watch_and_command(home, left, bus)
        _faults_and_the_docs(home, left)
        home.ask("stop")
        home.close()
        hall.answer("coin 7", "press cash_out", "state")
        home = parts.enter_context(closing(Home(python, work, broker)))
        paid = _soon(lambda: any("7 credits" in text for text in home.ask("heard")["events"]))
        expect(paid, "a pay from while it was restarting reaches it afterwards")
        expect(len(events := home.ask("heard")["events"]) == 1, f"and no event twice: {events}")
        expect(not (said := home.ask("heard")["complaints"]), f"it has no complaint: {said}")


def _watch_and_command(home: Home, left: LineProcess, bus: EmulatedBus) -> None:
    found = [home.shows(f"sensor.{name}_credits", "0") for name in ("bar_left", "hall")]
    expect(all(found), "it discovers two cabinets")
    expect(_full("lock.hall_lock") not in home.ask("states"), "one allows no command, and has none")
    wait_for(lambda: bus.coins.insert(2))
    shown = (
        home.shows(f"sensor.bar_left_{key}", "5") for key in ("credits", "coin_in", "cash_box")
    )
    expect(all(shown), "a ccTalk coin shows in the credits, the coin in and the cash box")
    left.answer("game bonus-poker", "stack 2c 4d 6h 8s Tc 2d 4h 6s 9c Kd", "press deal", "state")
    expect(home.shows("sensor.bar_left_jackpot_bonus_poker", "0.01"), "it shows a jackpot grow")
    home.call("lock.lock", "lock.bar_left_lock")
    expect(home.shows("lock.bar_left_lock", "locked"), "it locks one")
    expect(not left.answer("press draw", "state")["in_round"], "whose round is played out")
    state = left.answer("press deal", "state")
    expect(state["locked"] and not state["in_round"], "and which then deals no more")
    home.call("number.set_value", "number.bar_left_volume", value=35)
    expect(home.shows("number.bar_left_volume", "35"), "it sets the volume")
    for action, state in (("turn_on", "on"), ("turn_off", "off")):
        home.call(f"switch.{action}", "switch.bar_left_free_play")
        expect(home.shows("switch.bar_left_free_play", state), f"it turns free play {state}")


def _faults_and_the_docs(home: Home, left: LineProcess) -> None:
    left.tell("game bonus-poker", "press cash_out")
    expect(home.shows("binary_sensor.bar_left_tilt", "on"), "a hopper that runs empty is a tilt")
    expect(home.shows("sensor.bar_left_owed", "2"), "what it could not pay is owed")
    told = _soon(lambda: home.ask("heard")["notifications"] == ["Bar left: the hopper is low."])
    expect(told, "the notification from the docs is sent")
    expect(_soon(lambda: len(home.ask("heard")["events"]) == 2), "the tilt and the pay are events")
    table, entities = home.ask("dashboard", DASHBOARD)
    print(table)
    expect(set(entities) <= set(home.ask("states")), "the dashboard's entities all exist")
    expect(r"| Bar left | 5 | 0 | 2 | Hopper is empty\." in table, "its table shows the fault")
    expect(r"| Hall \| \<b\>\{\{ 1 \}\} | 0 |" in table, "a name in it stays text")
    expect(not (said := home.ask("heard")["complaints"]), f"it has no complaint: {said}")


def _cabinet(parts: ExitStack, folder: Path, toml: str) -> LineProcess:
    """Starts one, with its bridge."""
    folder.mkdir()
    (config := folder / "cabinet.toml").write_text(toml)
    kiosk, places = (sys.executable, "-m", "kiosk"), ("--config", config, "--data", folder / "data")
    cabinet = parts.enter_context(closing(LineProcess(*kiosk, "--mock", "--script", "-", *places)))
    cabinet.answer("state")
    parts.enter_context(closing(LineProcess(*kiosk, "room", *places)))
    return cabinet


def _install(given: Path | None) -> Path:
    folder = host.work_folder("home-assistant") / "python"
    python = folder / "bin" / "python"
    if not python.exists() and given:
        host.output(given, "-m", "venv", folder)
    elif not python.exists() and shutil.which("micromamba"):
        host.output("micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", "python=3.14")
    elif not python.exists():
        sys.exit("Home Assistant needs Python 3.14: make home-assistant ARGS='--python PATH'")
    host.output(python, "-m", "pip", "install", "--quiet", *HOME_ASSISTANT)
    return python


def _full(entity: str) -> str:
    return entity.replace(".", ".card_cabinet_")


def _soon(holds: Callable[[], object]) -> bool:
    try:
        return bool(wait_for(holds, TIMEOUT_SECONDS))
    except TimeoutError:
        return False


if __name__ == "__main__":
    main()
