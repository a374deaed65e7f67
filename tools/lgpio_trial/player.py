"""Runs with chip.c preloaded, and works its switches. Only the Pi's name and revision are faked."""

import ctypes
import json
import os
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path

from gpiozero.pins import local

from hardware import board
from hardware.panel import DEFAULT_WIRING, chip
from hardware.panel.gpio import GpioPanel
from hardware.signals import Pressed, Released, Signal
from kiosk import cli
from tools.host import expect, output

CHIPS = Path(os.environ["CHIPS"])
BOUNCES, COIN_PIN, PULSES = 3, 2, 5
TIMEOUT_SECONDS = 60
wires = ctypes.CDLL(None)


def press(pin: int, seconds: float = 0.06) -> None:
    for closed in (True, False):
        wires.contact(pin, closed, BOUNCES)
        time.sleep(seconds)


def lit() -> set[str]:
    return {name for name, wire in DEFAULT_WIRING.items() if wire.lamp and wires.level(wire.lamp)}


def presses_and_releases(signals: list[Signal]) -> list[tuple[type, str]]:
    time.sleep(0.5)
    return [(type(one), one.button) for one in signals if isinstance(one, Pressed | Released)]


def try_the_panel() -> None:
    signals: list[Signal] = []
    panel = GpioPanel(DEFAULT_WIRING, 10, signals.append)
    expect(not signals, f"the panel opens {signals or ''}")
    for wire in DEFAULT_WIRING.values():
        press(wire.pin)
    once_each = [(kind, name) for name in DEFAULT_WIRING for kind in (Pressed, Released)]
    expect(presses_and_releases(signals) == once_each, "each bouncing press counts once")
    for closed in (True, False):
        wires.contact(DEFAULT_WIRING["deal"].pin, closed, 0)
    expect(presses_and_releases(signals) == once_each, "a spike is no press")
    for lamps in ({"hold1", "deal"}, {"hit", "cash_out"}):
        panel.light(lamps)
        expect(lit() == lamps, f"only {' and '.join(sorted(lamps))} are lit")
    header = chip.survey()
    pins = {pin for wire in DEFAULT_WIRING.values() for pin in (wire.pin, wire.lamp) if pin}
    seen = (header.chip, header.holders) == (int(os.environ["HEADER"]), dict.fromkeys(pins, "lg"))
    expect(seen, "kiosk doctor's survey names the chip and the claimed pins")
    panel.close()
    expect(not lit(), "closing puts the lamps out")


def try_without_debounce() -> None:
    signals: list[Signal] = []
    panel = GpioPanel(DEFAULT_WIRING, 0, signals.append)
    press(DEFAULT_WIRING["deal"].pin)
    count = presses_and_releases(signals).count((Pressed, "deal"))
    expect(count > 1, f"as a control, with debounce_ms = 0 one press counts {count} times")
    panel.close()


def try_the_cabinet() -> None:
    config = CHIPS / "cabinet.toml"
    config.write_text(f'[[acceptor]]\nprotocol = "pulse"\npin = {COIN_PIN}\n')
    places = ["--config", str(config), "--data", str(CHIPS / "books")]
    script, end_of_script = os.pipe()  # an empty script keeps it running, and skips the wizard
    os.dup2(script, 0)
    threading.Thread(target=_play, args=[end_of_script], daemon=True).start()
    cli.main([*places, "--game", "jacks-or-better", "--script", "-"])
    books = json.loads(output(sys.executable, "-m", "kiosk", "meters", "--json", *places))
    replayed = "Rounds replayed: 1." in output(sys.executable, "-m", "kiosk", "verify", *places)
    played = replayed and (books["coin_in"], books["wagered"]) == (PULSES, 1)
    expect(played, "the whole cabinet takes a bouncing coin of five pulses, and plays a hand")


def _play(end_of_script: int) -> None:
    try:
        _wait_for(lambda: bool(lit()))
        time.sleep(2)  # a pulse acceptor is not believed as it powers up
        for _ in range(PULSES):
            press(COIN_PIN, 0.05)
        _wait_for(lambda: "deal" in lit())
        time.sleep(1)
        press(DEFAULT_WIRING["deal"].pin)
        _wait_for(lambda: {"hold5", "deal"} <= lit() and "cash_out" not in lit())
        for button in ("hold1", "deal"):
            time.sleep(1)
            press(DEFAULT_WIRING[button].pin)
        _wait_for(lambda: "cash_out" in lit())
    finally:
        os.close(end_of_script)


def _wait_for(condition: Callable[[], bool]) -> None:
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError(f"the lamps stayed at {sorted(lit())}")
        time.sleep(0.05)


if __name__ == "__main__":
    board.MODEL_FILE, chip.DEVICES = CHIPS / "model", CHIPS
    board.MODEL_FILE.write_text("Raspberry Pi")
    local.get_pi_revision = lambda: int(os.environ["REVISION"], 16)
    parts = {"panel": try_the_panel, "no-debounce": try_without_debounce}
    parts.get(sys.argv[1], try_the_cabinet)()
