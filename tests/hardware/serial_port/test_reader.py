"""The real reader and pyserial, over ptys."""

import errno
import os
import select
import termios

import pytest

from hardware.acceptor import DriverContext
from hardware.byte.emulator import ByteEmulator
from hardware.byte.settings import ByteFraming, ByteSettings
from hardware.line.emulator import LineEmulator
from hardware.line.settings import DEFAULT_PATTERN, LineSettings
from hardware.serial_port import reader
from hardware.serial_port.emulator_pty import EmulatorPty
from hardware.serial_port.opening import why_not_open
from hardware.serial_port.settings import Parity, Port
from hardware.signals import Coin, Fault, Mended

NAME = "coin acceptor"


@pytest.fixture
def cable(tmp_path):
    cable = EmulatorPty(tmp_path / "port")
    yield cable
    cable.unplug()


@pytest.fixture
def listen(cable, signals, monkeypatch):
    monkeypatch.setattr(reader, "RETRY_SECONDS", 0.01)
    drivers = []

    def listen(acceptor):
        drivers.append(acceptor.open(DriverContext(NAME, signals.emit)))
        return drivers[-1]

    yield listen
    for opened in drivers:
        opened.close()


def bytes_on(path, frame=ByteFraming.PLAIN, parity=Parity.NONE):
    return ByteSettings(Port(str(path), 4800, parity), {1: 100, 5: 2000}, frame)


def lines_on(path):
    return LineSettings(Port(path, 9600), {"1": 100, "5": 2000}, DEFAULT_PATTERN)


@pytest.mark.parametrize("kind", [*ByteFraming, "line"])
def test_coins_are_credited_and_noise_is_not(listen, cable, signals, kind):
    emulator = LineEmulator() if kind == "line" else ByteEmulator(kind)
    listen(lines_on(cable.path) if kind == "line" else bytes_on(cable.path, kind))
    cable.send(emulator.noise)
    emulator.obey(cable, "coin", "2")
    emulator.obey(cable, "coin", "5")
    assert signals.next() == Coin(NAME, 20)
    cable.send(emulator.noise)
    emulator.obey(cable, "coin", "1")
    assert signals.next() == Coin(NAME, 1)


def test_codes_that_a_terminal_would_act_on_are_coins_too(listen, cable, signals):
    codes = [3, 4, 10, 13, 17, 19, 26, 127, 200]
    listen(ByteSettings(Port(cable.path, 4800), {code: code * 100 for code in codes}))
    cable.send(bytes(codes))
    assert [signals.next().credits for _ in codes] == codes


def test_a_flood_of_coins_loses_none(listen, cable, signals):
    listen(lines_on(cable.path))
    cable.send(b"COIN:1\r\n" * 2000 + b"COIN:5\r\n")
    assert [signals.next().credits for _ in range(2001)] == [1] * 2000 + [20]


@pytest.mark.parametrize("parity", Parity)
def test_unplugging_is_a_fault_and_plugging_back_in_credits_again(listen, cable, signals, parity):
    listen(bytes_on(cable.path, parity=parity))
    for _ in range(2):
        cable.unplug()
        advice = f"Coin acceptor is unplugged. Plug it back in ({cable.path})."
        assert signals.next() == Fault(NAME, advice)
        cable.plug()
        assert signals.next() == Mended(NAME)
        cable.send(b"\x05")
        assert signals.next() == Coin(NAME, 20)


def test_even_parity_opens_the_same_port_again(listen, cable, signals):
    for _ in range(3):
        opened = listen(bytes_on(cable.path, parity=Parity.EVEN))
        cable.send(b"\x01")
        assert signals.next() == Coin(NAME, 1)
        opened.close()


def test_a_port_missing_at_the_start_is_known_at_once_and_found_later(listen, cable, signals):
    cable.unplug()
    listen(bytes_on(cable.path))
    [fault] = signals.so_far()
    assert "is unplugged" in fault.text
    cable.plug()
    assert signals.next() == Mended(NAME)
    cable.send(b"\x01")
    assert signals.next() == Coin(NAME, 1)


def test_half_a_line_does_not_outlive_the_plug(listen, cable, signals):
    listen(lines_on(cable.path))
    cable.send(b"COIN:")
    cable.unplug()
    assert isinstance(signals.next(), Fault)
    cable.plug()
    assert signals.next() == Mended(NAME)
    cable.send(b"5\nCOIN:1\n")
    assert signals.next() == Coin(NAME, 1)


def test_a_port_in_use_is_taken_over_when_it_is_free(listen, cable, signals):
    first = listen(bytes_on(cable.path))
    listen(bytes_on(cable.path))
    assert "in use by another program" in signals.next().text
    first.close()
    assert signals.next() == Mended(NAME)


def test_a_file_is_not_read_as_coins(listen, tmp_path, signals):
    (tmp_path / "file").write_bytes(b"\x01\x05")
    listen(bytes_on(tmp_path / "file")).close()
    [fault] = signals.so_far()
    assert "is not on a serial port" in fault.text


def test_a_forbidden_port_names_the_group_to_join():
    assert "dialout" in why_not_open("It", Port("port", 4800), OSError(errno.EACCES, "denied"))


def test_the_port_runs_at_the_configured_speed(listen, cable):
    listen(bytes_on(cable.path))
    port = os.open(cable.path, os.O_RDONLY | os.O_NOCTTY)
    *_, input_speed, _, _ = termios.tcgetattr(port)
    os.close(port)
    assert input_speed == termios.B4800


def test_coins_that_reached_the_port_are_credited_before_it_closes(listen, cable, signals):
    port = os.open(cable.path, os.O_RDONLY | os.O_NOCTTY)
    for _ in range(100):
        opened = listen(bytes_on(cable.path))
        cable.send(b"\x01\x05")
        select.select([port], [], [], 0)  # makes the kernel hand over what it has queued
        opened.close()
        assert signals.so_far() == [Coin(NAME, 1), Coin(NAME, 20)]
    os.close(port)
