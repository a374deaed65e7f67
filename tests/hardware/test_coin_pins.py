"""Pulse inputs and inhibit lines through Devices, on gpiozero's mock pins."""

import os
import subprocess
import sys

import pytest
from gpiozero import LED, Device
from gpiozero.pins.mock import MockFactory, MockPin

from hardware import inhibit_line, pin_input
from hardware.byte.settings import ByteSettings
from hardware.devices import Devices
from hardware.panel import Wire
from hardware.panel.gpio import GpioPanel
from hardware.pins import Inhibit, Level
from hardware.pulse import driver
from hardware.pulse.settings import PulseSettings
from hardware.serial_port.emulator_pty import EmulatorPty
from hardware.serial_port.settings import Port
from hardware.signals import Coin, Fault, Mended, Pressed

NAME, COIN_PIN, INHIBIT_PIN = "coin acceptor", 17, 18


class TrappedPin(MockPin):
    """As under lgpio, closing an input deafens the others. It errs on the harsh side."""

    def _call_when_changed(self):
        self.when_changed(self.factory.now, self.state)

    def close(self):
        if self.when_changed:
            for pin in self.factory.pins.values():
                pin.when_changed = None
        super().close()


class Header(MockFactory):
    def __init__(self):
        super().__init__(pin_class=TrappedPin)
        self.reset()
        self.now = 0.0

    def ticks(self):
        return self.now

    def pulse(self, milliseconds=20):
        pin = self.pin(COIN_PIN)
        for wait in (milliseconds, 100):
            pin.drive_low() if pin.state else pin.drive_high()
            self.now += wait / 1000


@pytest.fixture
def header(monkeypatch):
    header = Header()
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setattr(Device, "pin_factory", header)
    quick = {"POWER_UP_SECONDS": 0, "TRAIN_GAP_SECONDS": 0.01, "RETRY_SECONDS": 0.01}
    for name, value in quick.items():
        monkeypatch.setattr(driver, name, value)
    monkeypatch.setattr(pin_input, "_inputs", {})
    monkeypatch.setattr(inhibit_line, "_outputs", {})
    monkeypatch.setattr(inhibit_line, "RETRY_SECONDS", 0.01)
    yield header
    for device in (
        *(line.device for line in pin_input._inputs.values()),
        *inhibit_line._outputs.values(),
    ):
        device.close()
    header.reset()


@pytest.fixture
def connect(header, signals):
    opened = []

    def connect(acceptor):
        opened.append(Devices([acceptor], None, {}, signals.emit))
        return opened[-1]

    yield connect
    for devices in opened:
        devices.close()


@pytest.mark.parametrize("active", Level)
def test_each_pulse_is_credited_and_no_spike(connect, header, signals, active):
    devices = connect(PulseSettings(COIN_PIN, 500, active))
    for milliseconds in (20, 1, 20, 0.1, 100):
        header.pulse(milliseconds)
    devices.close()
    assert signals.so_far() == [Coin(NAME, 5)] * 3
    assert header.pin(COIN_PIN).bounce <= 0.005  # mock pins ignore it; lgpio would eat pulses


def test_pulses_at_power_up_are_ignored(connect, header, signals, monkeypatch):
    monkeypatch.setattr(driver, "POWER_UP_SECONDS", 1000)
    devices = connect(PulseSettings(COIN_PIN))
    header.pulse()
    devices.close()
    assert signals.so_far() == []


def test_a_held_line_is_a_fault_until_it_lets_go(connect, header, signals, monkeypatch):
    monkeypatch.setattr(driver, "HELD_SECONDS", 0.01)
    connect(PulseSettings(COIN_PIN))
    header.pin(COIN_PIN).drive_low()
    assert "holding its coin line" in signals.next().text
    header.now += 5
    header.pin(COIN_PIN).drive_high()
    assert signals.next() == Mended(NAME)


def test_reopening_a_pulse_input_leaves_the_buttons_alive(connect, header, signals):
    panel = GpioPanel({"deal": Wire(6)}, 10, signals.emit)
    connect(PulseSettings(COIN_PIN)).close()
    header.pulse()
    connect(PulseSettings(COIN_PIN))
    header.pin(6).drive_low()
    header.pulse()
    assert [signals.next(), signals.next()] == [Pressed("deal"), Coin(NAME, 1)]
    panel.close()


def test_a_failing_panel_leaves_the_pulse_input_alive(connect, header, signals):
    connect(PulseSettings(COIN_PIN))
    with LED(5):
        panel = GpioPanel({"deal": Wire(6), "hold1": Wire(5)}, 10, signals.emit)
        assert signals.next().device == "panel"
        header.pulse()
        assert signals.next() == Coin(NAME, 1)
        panel.close()


@pytest.mark.parametrize("pin", [COIN_PIN, INHIBIT_PIN])
def test_a_busy_pin_is_a_fault_until_it_is_free(connect, signals, pin):
    with LED(pin):
        connect(PulseSettings(COIN_PIN, inhibit=Inhibit(INHIBIT_PIN)))
        assert f"cannot use pin {pin}" in signals.next().text
    while isinstance(signal := signals.next(), Fault):
        pass
    assert isinstance(signal, Mended)


@pytest.mark.parametrize("active", Level)
def test_the_inhibit_line_follows_the_headroom_and_the_port(
    connect, header, signals, tmp_path, active
):
    def refusing():
        return bool(header.pin(INHIBIT_PIN).state) == (active is Level.HIGH)

    cable, inhibit = EmulatorPty(tmp_path / "port"), Inhibit(INHIBIT_PIN, active)
    devices = connect(ByteSettings(Port(cable.path, 4800), {1: 100, 5: 500}, inhibit=inhibit))
    assert refusing()
    devices.accept(500)
    assert not refusing()
    cable.send(b"\x01")
    assert signals.next() == Coin(NAME, 1) and refusing()
    devices.accept(None)
    cable.unplug()
    assert isinstance(signals.next(), Fault) and refusing()
    cable.plug()
    assert signals.next() == Mended(NAME) and not refusing()
    devices.close()
    devices.accept(None)
    assert refusing() and header.pin(INHIBIT_PIN).function == "output"
    cable.unplug()


def test_on_a_laptop_a_pulse_acceptor_is_a_fault_and_no_gpio_library_is_imported():
    program = (
        "import sys; from hardware import board, devices, pins, protocols\n"
        "board.is_raspberry_pi = lambda: False\n"
        "acceptor = protocols.PROTOCOLS['pulse'](2, inhibit=pins.Inhibit(14))\n"
        "devices.Devices([acceptor], None, {}, lambda fault: print(fault.text)).close()\n"
        "assert not {'gpiozero', 'lgpio'} & set(sys.modules)"
    )
    environment = {**os.environ, "GPIOZERO_PIN_FACTORY": ""}
    said = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert said == "Coin acceptor needs a Raspberry Pi's pins, which this computer lacks.\n"


def test_loading_every_protocols_settings_imports_no_driver_or_emulator(tmp_path):
    port = 'port = "{0}"\ncoins = {{ 1 = 1 }}'
    tables = {name: port.format(name) for name in ("byte", "line", "cctalk", "cctalk-bill")}
    tables["pulse"] = 'pin = 2\ninhibit_pin = 14\n[hopper]\nport = "cctalk"'
    config = tmp_path / "cabinet.toml"
    config.write_text("".join(f'[[acceptor]]\nprotocol = "{p}"\n{t}\n' for p, t in tables.items()))
    program = (
        "import sys, pathlib; from kiosk.settings.load import load\n"
        "assert len(load(pathlib.Path(sys.argv[1])).acceptors) == 5; print(*sys.modules)"
    )
    modules = subprocess.check_output([sys.executable, "-c", program, config], text=True).split()
    parts = {part for name in modules for part in name.split(".")}
    assert "cctalk" in parts and not parts & {"serial", "gpiozero", "lgpio", "driver", "emulator"}


def test_a_pulse_pin_hears_again_after_the_panel_and_the_devices_are_reopened(
    connect, header, signals
):
    panel, devices = GpioPanel({"deal": Wire(6)}, 0, signals.emit), connect(PulseSettings(COIN_PIN))
    devices.close()
    panel.close()
    devices = connect(PulseSettings(COIN_PIN))
    header.pulse()
    devices.close()
    assert signals.so_far() == [Coin(NAME, 1)]


def test_an_acceptor_with_no_coins_is_inhibited_unless_they_are_being_learnt(connect, header):
    cable = EmulatorPty()
    devices = connect(ByteSettings(Port(cable.path, 4800), {}, inhibit=Inhibit(INHIBIT_PIN)))
    devices.accept(None)
    for learning in (False, True, False):
        devices.learn(learning)
        assert header.pin(INHIBIT_PIN).state == learning
    devices.close()
    cable.unplug()
