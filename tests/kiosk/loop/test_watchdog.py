import os
import socket
import sys
import uuid
from contextlib import suppress

import pytest

from kiosk.loop.watchdog import Watchdog


class Supervisor(socket.socket):
    def __init__(self, address):
        super().__init__(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.bind(address)
        self.setblocking(False)

    def notices(self):
        heard = []
        with suppress(BlockingIOError):
            while True:
                heard.append(self.recv(100).decode())
        return heard


@pytest.fixture(autouse=True)
def supervisor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # a socket's whole path may be only about 100 bytes
    monkeypatch.setenv("NOTIFY_SOCKET", "notify")
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    monkeypatch.setenv("WATCHDOG_PID", str(os.getpid()))
    with Supervisor("notify") as supervisor:
        yield supervisor


def start_and_feed():
    watchdog = Watchdog()
    watchdog.ready()
    watchdog.feed(100)


def test_it_says_ready_and_then_alive(supervisor):
    start_and_feed()
    assert supervisor.notices() == ["READY=1", "WATCHDOG=1"]


def test_it_is_fed_well_inside_the_period_but_not_on_every_frame(supervisor):
    watchdog, fed_at = Watchdog(), []
    for second in range(100, 130):
        watchdog.feed(second)
        fed_at += [second for _ in supervisor.notices()]
    assert fed_at == [100, 108, 116, 124]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has abstract sockets")
def test_an_at_sign_means_an_abstract_socket(monkeypatch):
    name = f"card-cabinet-test-{uuid.uuid4()}"
    monkeypatch.setenv("NOTIFY_SOCKET", f"@{name}")
    with Supervisor(f"\0{name}") as supervisor:
        Watchdog().ready()
        assert supervisor.notices() == ["READY=1"]


def test_outside_systemd_it_is_silent(supervisor, monkeypatch):
    monkeypatch.delenv("NOTIFY_SOCKET")
    start_and_feed()
    assert supervisor.notices() == []


@pytest.mark.parametrize("period", [None, "", "0", "-1", "soon"])
def test_with_no_usable_period_it_only_says_ready(supervisor, monkeypatch, period):
    monkeypatch.delenv("WATCHDOG_USEC")
    if period is not None:
        monkeypatch.setenv("WATCHDOG_USEC", period)
    start_and_feed()
    assert supervisor.notices() == ["READY=1"]


def test_it_does_not_feed_the_watchdog_of_another_process(supervisor, monkeypatch):
    monkeypatch.setenv("WATCHDOG_PID", str(os.getppid()))
    start_and_feed()
    assert supervisor.notices() == ["READY=1"]


def test_a_supervisor_that_is_missing_or_not_reading_does_not_stop_the_game(tmp_path, monkeypatch):
    monkeypatch.setenv("NOTIFY_SOCKET", "late")
    watchdog = Watchdog()
    watchdog.ready()
    with Supervisor("late") as supervisor:
        for minute in range(2000):
            watchdog.feed(minute * 60)
        assert set(supervisor.notices()) == {"WATCHDOG=1"}
