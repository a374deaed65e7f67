"""`kiosk emulate` as a real process."""

import os
import subprocess
import sys
from contextlib import ExitStack

import pytest
import serial

from hardware.cctalk.codes import HopperFlag
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.commands import CcTalkEmulator

COMMAND = [sys.executable, "-m", "kiosk", "emulate"]
TIMEOUT_SECONDS = 30


class Emulator(subprocess.Popen):
    def __init__(self, *arguments, stdin=subprocess.PIPE):
        pipes = {"stdin": stdin, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        super().__init__([*COMMAND, *arguments], text=True, **pipes)

    def type(self, *lines):
        print(*lines, sep="\n", file=self.stdin, flush=True)

    def next_port(self):
        return serial.Serial(self.stdout.readline().strip(), timeout=TIMEOUT_SECONDS)


@pytest.fixture
def emulate():
    with ExitStack() as running:

        def emulate(*arguments, **options):
            emulator = running.enter_context(Emulator(*arguments, **options))
            running.callback(emulator.kill)
            return emulator

        yield emulate


@pytest.mark.parametrize(
    ("arguments", "wire"),
    [
        (["byte"], b"\x05\x0a"),
        (["byte", "--frame", "checked"], b"\xaa\x05\xaf\xaa\x0a\xa0"),
        (["line"], b"COIN:5\r\nCOIN:10\r\n"),
        (["LINE", "--template", "{} Pesos"], b"5 Pesos\r\n10 Pesos\r\n"),
    ],
)
def test_coins_reach_the_port_named_on_the_first_line(emulate, arguments, wire):
    emulator = emulate(*arguments)
    with emulator.next_port() as port:
        emulator.type("coin 5", "", "# and a bigger one", "Coin 10")
        assert port.read(len(wire)) == wire
    assert emulator.communicate(timeout=TIMEOUT_SECONDS) == ("", "")
    assert emulator.returncode == 0


def test_a_link_survives_unplugging_and_goes_with_the_emulator(emulate, tmp_path):
    link = tmp_path / "coins"
    emulator = emulate("byte", "--link", link)
    with emulator.next_port() as port:
        emulator.type("unplug")
        with pytest.raises(serial.SerialException):
            port.read()
    emulator.type("coin 1", "plug")
    with emulator.next_port() as port:
        assert port.name == str(link)
        emulator.type("noise", "coin 5")
        assert port.read(5) == b"\xff\x00\xff\xff\x05"
    emulator.terminate()
    assert emulator.wait(TIMEOUT_SECONDS) == 0
    assert not link.is_symlink()


@pytest.mark.parametrize(
    ("arguments", "typed", "message"),
    [
        (["bite"], "", 'unknown protocol "bite"; did you mean "byte"?'),
        (["byte", "--link", "no/such/folder"], "", "Give --link another path"),
        (["byte"], "\ncion 5", 'line 2: unknown command "cion"; did you mean "coin"?'),
        (["byte"], "coin", "line 1: coin needs a code"),
        (["byte"], "coin 256", "a whole number from 0 to 255"),
        (["byte"], "unplug 5", 'unplug takes nothing, not "5"'),
        (["cctalk"], "bill 17", "a bill's code must be a whole number from 1 to 16"),
        (["cctalk"], "jam hoper", 'did you mean "hopper"?'),
        (["cctalk", "--dispense", "kee"], "", 'did you mean "key"?'),
    ],
)
def test_bad_input_is_named(emulate, tmp_path, monkeypatch, arguments, typed, message):
    monkeypatch.chdir(tmp_path)
    emulator = emulate(*arguments)
    _, errors = emulator.communicate(typed, timeout=TIMEOUT_SECONDS)
    assert emulator.returncode == 2
    assert message in errors
    assert "Traceback" not in errors


def test_a_link_that_cannot_come_back_is_named(emulate, tmp_path):
    link = tmp_path / "coins"
    emulator = emulate("byte", "--link", link)
    emulator.next_port().close()
    link.unlink()
    link.mkdir()
    _, errors = emulator.communicate("unplug\nplug\n", timeout=TIMEOUT_SECONDS)
    assert emulator.returncode == 2
    assert "line 2: cannot make the port" in errors


def test_a_slip_at_a_terminal_does_not_pull_the_plug(emulate):
    keyboard, terminal = os.openpty()
    emulator = emulate("byte", stdin=terminal)
    with emulator.next_port() as port:
        os.write(keyboard, b"cion 5\ncoin 1\n")
        assert port.read() == b"\x01"
    assert 'did you mean "coin"?' in emulator.stderr.readline()
    os.close(keyboard)
    os.close(terminal)


def test_the_cctalk_hopper_says_what_it_paid(emulate):
    emulator = emulate("cctalk", "--speed", "100", "--no-echo")
    with emulator.next_port() as port:
        port.write(bytes.fromhex("03 01 01 A4 A5 B2  03 09 01 A7 00 00 00 00 00 00 00 00 05 47"))
        assert port.read(11) == bytes.fromhex("01 00 03 00 FC  01 01 03 00 01 FA")
        assert emulator.stdout.readline() == "paid 5\n"
    said = emulator.communicate("coin 1", timeout=TIMEOUT_SECONDS)
    assert said == ("", "kiosk: coin 1 was refused\n")


@pytest.mark.parametrize(
    ("command", "rest", "shows"),
    [
        ("lose", "3 167", lambda bus: (bus.lose, bus.only) == (3, 167)),
        ("damage", "", lambda bus: bus.damage == 1),
        ("error", "14 bills", lambda bus: (bus.coins.counter, bus.bills.counter) == (0, 1)),
        ("empty", "", lambda bus: bus.hopper.stock == 0),
        ("jam", "", lambda bus: bus.hopper.answer(163, b"")[0] & HopperFlag.LATCHED),
        ("wrap", "coins", lambda bus: (bus.coins.counter, bus.hopper.counter) == (254, 0)),
        ("swap", "", lambda bus: bus.hopper.serial != 0x0AD703),
        ("off", "", lambda bus: not any(device.powered for device in bus.devices)),
    ],
)
def test_cctalk_faults_come_on_command(command, rest, shows):
    bus = EmulatedBus()
    assert not shows(bus)
    CcTalkEmulator(bus).obey(None, command, rest)
    assert shows(bus)
