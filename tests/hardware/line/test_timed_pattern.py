"""Patterns that are slow on some lines, through the real driver, a pty and real processes."""

import errno
import os
import subprocess
import sys
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest

from hardware.acceptor import DriverContext
from hardware.cctalk.emulator.simulation import SimulatedClock
from hardware.line import driver, timed_pattern
from hardware.line.settings import LineSettings
from hardware.serial_port import reader
from hardware.serial_port.emulator_pty import EmulatorPty
from hardware.serial_port.settings import Port
from hardware.signals import Coin, Lost

NAME = "coin acceptor"
NESTED = r"(?:\w+ ?)+: (\d+)"
BANNER = b"CoinAcceptorFirmwareReadyVersion2Build20240101"


@pytest.fixture
def listen(tmp_path, signals, monkeypatch):
    monkeypatch.setattr(timed_pattern, "MATCH_SECONDS", 0.1)
    with ExitStack() as parts:

        def listen(expression):
            cable = EmulatorPty(tmp_path / "port")
            parts.callback(cable.unplug)
            acceptor = LineSettings(Port(cable.path, 9600), {"1": 100, "5": 2000}, expression)
            opened = acceptor.open(DriverContext(NAME, signals.emit))
            return cable, parts.enter_context(closing(opened))

        yield listen


@pytest.fixture
def started(monkeypatch):
    """Each process that has been started."""
    processes, start = [], subprocess.Popen

    def record(*args, **options):
        processes.append(start(*args, **options))
        return processes[-1]

    monkeypatch.setattr(subprocess, "Popen", record)
    return processes


@pytest.mark.parametrize("slow", [NESTED, ".*" * 15 + r": (\d+)"], ids=["nested", "flat"])
def test_a_slow_line_is_reported_and_the_coins_around_it_count(listen, signals, started, slow):
    cable, opened = listen(slow)
    cable.send(b"a: 1\r\n" + BANNER + b"\r\na: 5\r\n")
    assert signals.next() == Coin(NAME, 1)
    report = signals.next()
    assert isinstance(report, Lost)
    assert BANNER.decode() in report.text and "Simplify pattern" in report.text
    assert signals.next() == Coin(NAME, 20)
    opened.close()
    assert signals.so_far() == []
    assert started and None not in [process.returncode for process in started]


def test_a_slow_match_does_not_pass_for_a_pause(listen, signals, monkeypatch):
    clock, code_in = SimulatedClock(), timed_pattern.TimedPattern.code_in

    def slowly(timed, text):
        if text == "ready":
            clock.now += 10
            cable.send(b"a: 5\na: 1\n")  # the rest of the total, and then a coin
        return code_in(timed, text)

    monkeypatch.setattr(reader, "time", SimpleNamespace(monotonic=clock))
    monkeypatch.setattr(timed_pattern.TimedPattern, "code_in", slowly)
    cable, _ = listen(NESTED)
    cable.send(b"ready\n[total] ")
    assert signals.next() == Coin(NAME, 1)


def test_closing_reports_a_backlog_of_slow_lines_instead_of_waiting(listen, signals, monkeypatch):
    monkeypatch.setattr(reader, "CLOSING_SECONDS", 0)
    cable, opened = listen(NESTED)
    cable.send((BANNER + b"\n") * 80)
    assert isinstance(signals.next(), Lost)
    opened.close()
    reports = signals.so_far()
    assert len(reports) < 40 and "still had unread lines" in reports[-1].text


def test_a_signal_that_ends_the_process_costs_no_coin(listen, signals, started):
    cable, _ = listen(NESTED)
    cable.send(b"a: 1\n")
    assert signals.next() == Coin(NAME, 1)
    started[-1].terminate()  # as systemd does to all of a service's processes
    started[-1].wait()
    cable.send(b"a: 5\n")
    assert signals.next() == Coin(NAME, 20)


def test_a_process_that_cannot_start_is_reported_with_its_cause(listen, signals, monkeypatch):
    monkeypatch.setattr(sys, "executable", "/no/such/python")
    cable, _ = listen(NESTED)
    cable.send(b"a: 5\n")
    report = signals.next()
    assert isinstance(report, Lost)
    assert '"a: 5"' in report.text and os.strerror(errno.ENOENT) in report.text


def test_the_default_pattern_needs_no_process(listen, signals, started):
    cable, _ = listen(driver.DEFAULT_PATTERN)
    cable.send(b"COIN:5\n")
    assert (signals.next(), started) == (Coin(NAME, 20), [])
