import json
import os
import threading
from contextlib import closing
from itertools import cycle, pairwise

import pytest

from hardware.cctalk.emulator.simulation import SimulatedClock
from hardware.serial_port import emulator_pty, polled_port
from hardware.serial_port.emulator_pty import EmulatorPty
from hardware.serial_port.settings import Port
from hardware.signals import Mended
from hardware.wled.driver import WledDriver
from hardware.wled.looks import BUILT_IN, LightSettings, Look, WledEffect, encode_look

SETTINGS = LightSettings(Port("strip", 115_200), 50, {Look.JACKPOT: 7})
CYCLES_A_SECOND = {  # of each LED, by the effect's speed: from WLED's FX.cpp
    WledEffect.SOLID: lambda speed: 0,
    WledEffect.BREATHE: lambda speed: ((speed >> 3) + 10) / 65.536,
    WledEffect.RAINBOW: lambda speed: ((speed >> 2) + 2) / 65.536,
    WledEffect.RUNNING: lambda speed: speed / 131.072,
}


def state(look, settings=SETTINGS, still=False):
    return json.loads(encode_look(look, settings, still))


def times_sent(wanted, seconds):
    clock = SimulatedClock()
    driver, times = WledDriver(SETTINGS, False, wanted, print, clock), []
    for turn in range(seconds * 8):
        clock.now = turn / 8
        times += [clock.now] if driver.say() else []
    return times


def test_each_look_is_one_short_line_with_no_byte_that_wled_takes_for_another_protocol():
    for look in Look:
        line = encode_look(look, SETTINGS, False)
        assert len(line) <= 128 and line.endswith(b"}\n") and not set(line) & set(b"AILO")


def test_a_preset_stands_in_for_its_look_alone():
    assert state(Look.JACKPOT) == {"ps": 7} and "seg" in state(Look.BIG_WIN)


def test_reduced_motion_leaves_only_still_colours_that_all_differ():
    states = [state(look, still=True) for look in BUILT_IN]
    assert {each["seg"]["fx"] for each in states} == {0}
    assert len({str((each["bri"], each["seg"]["col"])) for each in states}) == len(BUILT_IN)


def test_brightness_scales_each_look_and_never_turns_it_off():
    levels = [state(Look.BIG_WIN, LightSettings(SETTINGS.port, n))["bri"] for n in (50, 100)]
    assert levels == [127, 255]
    assert state(Look.PLAY, LightSettings(SETTINGS.port, 1))["bri"] == 1


def test_nothing_flashes_three_times_a_second():
    quickest = max(CYCLES_A_SECOND[each.effect](each.speed) for each in BUILT_IN.values())
    changes = times_sent(cycle([Look.PLAY, Look.BIG_WIN, Look.TILT]).__next__, 10)
    least_gap = min(later - earlier for earlier, later in pairwise(changes))
    assert quickest + 1 / (2 * least_gap) < 3


def test_the_look_is_sent_again_for_a_controller_that_has_rebooted():
    assert times_sent(lambda: Look.PLAY, 5) == [0, 2, 4]


@pytest.fixture
def strip(tmp_path, signals, monkeypatch):
    monkeypatch.setattr(polled_port, "TURN_SECONDS", 0.01)
    monkeypatch.setattr(polled_port, "RETRY_SECONDS", 0.01)
    monkeypatch.setattr(polled_port, "WRITE_SECONDS", 0.02)
    monkeypatch.setattr(emulator_pty, "DRAIN_SECONDS", 0.1)
    with closing(EmulatorPty(tmp_path / "strip")) as cable:
        cable.unplug()
        settings = LightSettings(Port(cable.path, 115_200), 50)
        with closing(WledDriver(settings, False, lambda: Look.TILT, signals.emit)) as driver:
            driver.start()
            assert "Light controller is unplugged" in signals.next().text
            cable.plug()
            assert isinstance(signals.next(), Mended)
            yield cable, driver


def test_a_late_and_chattering_controller_gets_the_look_and_goes_dark_at_the_end(strip):
    cable, driver = strip
    assert json.loads(cable.receive(20)) == state(Look.TILT)
    cable.send(b"Ada\r\n" + bytes(range(256)) * 80)
    driver.close()
    assert json.loads(cable.receive(20).splitlines()[-1]) == {"on": False}


def test_a_controller_that_takes_nothing_does_not_hold_up_the_end(strip):
    cable, driver = strip
    blocked = os.open(cable.path, os.O_WRONLY | os.O_NONBLOCK | os.O_NOCTTY)
    with pytest.raises(BlockingIOError):
        while True:
            os.write(blocked, b"x")
    driver.close()
    os.close(blocked)
    assert cable.path not in [thread.name for thread in threading.enumerate()]
