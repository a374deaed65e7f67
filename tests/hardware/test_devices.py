"""Devices, with real threads and pyserial, against an emulated bus on a pty."""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial

import pytest

from hardware.acceptor import AcceptorDriver, AcceptorSettings
from hardware.byte.settings import ByteFraming, ByteSettings
from hardware.cctalk import hopper
from hardware.cctalk.codes import Header
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.settings import (
    BillValidatorSettings,
    Checksum,
    CoinAcceptorSettings,
    Hopper,
)
from hardware.devices import NO_HOPPER, Devices
from hardware.line.settings import LineSettings
from hardware.serial_port.emulator_pty import EmulatorPty
from hardware.serial_port.emulator_server import EmulatorServer
from hardware.serial_port.settings import Port
from hardware.signals import (
    Batch,
    Coin,
    Doubtful,
    Fault,
    HopperReady,
    HopperUnready,
    Mended,
    Paid,
    Unlisted,
)


@pytest.fixture
def parts():
    with ExitStack() as parts:
        yield parts


@pytest.fixture
def serve(parts, tmp_path):
    def serve(name="bus", **options):
        bus = EmulatedBus(**options)
        bus.hopper.coins_per_second = 200
        bus.coins.watchdog_seconds = bus.bills.watchdog_seconds = 1000  # for a busy machine
        return parts.enter_context(closing(EmulatorServer(bus, tmp_path / name)))

    return serve


@pytest.fixture
def connect(parts, signals):
    def connect(acceptors, hopper=None, bookmarks=()):
        devices = Devices(acceptors, hopper, dict(bookmarks), signals.emit)
        return parts.enter_context(closing(devices))

    return connect


def coins_on(server):
    return CoinAcceptorSettings(Port(server.path, 9600), {1: 100, 2: 500})


def next_of(signals, kind):
    while not isinstance(signal := signals.next(), kind):
        pass
    return signal


@pytest.mark.parametrize(("checksum", "echo"), [(Checksum.SUM, True), (Checksum.CRC, False)])
def test_three_devices_share_a_port(serve, connect, signals, wait_until, checksum, echo):
    server = serve(checksum=checksum, echo=echo)
    bus, port = server.bus, Port(server.path, 9600)
    coins = CoinAcceptorSettings(port, {2: 500}, checksum=checksum)
    bills = BillValidatorSettings(port, {1: 2000}, checksum=checksum)
    devices = connect([coins, bills], Hopper(port, checksum=checksum))
    devices.read_hopper()
    ready = next_of(signals, HopperReady)
    assert not bus.coins.accepts(2) and not bus.bills.accepts(1)
    devices.accept(None)
    wait_until(lambda: bus.coins.accepts(2) and bus.bills.accepts(1))
    bus.damage = 1
    devices.dispense(Batch(7, 30, ready.serial, ready.count))
    assert next_of(signals, Paid | Doubtful) == Paid(7, 30)
    bus.bills.insert(1)
    assert next_of(signals, Coin).credits == 20
    bus.coins.insert(2)
    devices.close()
    assert next_of(signals, Coin).credits == 5
    assert (bus.coins.mask, bus.bills.mask, bus.hopper.paid) == (0, 0, 30)


def test_a_jammed_hopper_is_reset_only_once_money_may_come_in(
    serve, connect, wait_until, monkeypatch
):
    monkeypatch.setattr(hopper, "IDLE_POLL_SECONDS", 0.01)
    monkeypatch.setattr(hopper, "DEAF_SECONDS", 0)
    server = serve()
    server.bus.hopper.jam()
    heard = server.bus.hopper.heard
    devices = connect([], Hopper(Port(server.path, 9600)))
    wait_until(lambda: heard[Header.TEST_HOPPER] >= 2)
    assert not heard[Header.RESET]
    devices.accept(None)
    wait_until(lambda: heard[Header.RESET])


def test_coins_use_up_the_headroom_before_anyone_says_so(serve, connect, wait_until):
    server = serve()
    connect([coins_on(server)]).accept(700)
    wait_until(lambda: server.bus.coins.insert(2) if server.bus.coins.accepts(2) else False)
    wait_until(lambda: server.bus.coins.mask == 0b01)


def test_a_port_that_comes_and_goes_is_a_tilt_and_loses_no_coin(
    serve, connect, signals, wait_until
):
    server = serve()
    server.unplug()
    connect([coins_on(server)]).accept(None)
    assert "is unplugged" in signals.next().text
    server.plug()
    assert next_of(signals, Mended) == Mended("coin acceptor")
    wait_until(lambda: server.bus.coins.accepts(1))
    server.unplug()
    assert "is unplugged" in next_of(signals, Fault).text
    server.bus.coins.insert(2)
    server.plug()
    assert next_of(signals, Coin).credits == 5


def test_bookmarks_outlast_a_reordered_config(serve, connect, signals, wait_until):
    left, right = serve("left"), serve("right")  # clones, with one serial number
    devices = connect([coins_on(left), coins_on(right)])
    devices.accept(None)
    wait_until(lambda: left.bus.coins.accepts(1) and right.bus.coins.accepts(1))
    left.bus.coins.insert(1)
    devices.close()
    marks = {s.device: s.bookmark for s in signals.so_far() if hasattr(s, "bookmark")}
    right.bus.coins.log(2, 1)
    devices = connect([coins_on(right), coins_on(left)], bookmarks=marks)
    devices.accept(None)
    wait_until(lambda: left.bus.coins.accepts(1) and right.bus.coins.accepts(1))
    devices.close()
    assert [s.credits for s in signals.so_far() if isinstance(s, Coin)] == [5]


def test_the_names_that_the_ledger_keeps_are_plain_strings(serve, connect, signals, wait_until):
    left, right = serve("left"), serve("right")
    bills = BillValidatorSettings(Port(left.path, 9600), {1: 2000})
    devices = connect([coins_on(left), coins_on(right), bills])
    wait_until(lambda: all(d.heard[Header.SELF_CHECK] for d in (left.bus.coins, left.bus.bills)))
    wait_until(lambda: right.bus.coins.heard[Header.SELF_CHECK])
    devices.close()
    names = {signal.device for signal in signals.so_far() if hasattr(signal, "bookmark")}
    twins = {f"coin acceptor #710402 at 2 on {server.path}" for server in (left, right)}
    assert names == {*twins, "bill validator #710440 at 40"}
    assert {type(name) for name in names} == {str}


@dataclass(frozen=True)
class FailingAcceptor(AcceptorSettings):
    protocol = "failing"

    method: str

    @classmethod
    def read(cls, fields):
        return cls("open")

    def open(self, context):
        def fail(*_):
            raise OSError("no beam")

        driver = AcceptorDriver()
        setattr(driver, self.method, fail)
        return fail() if self.method == "open" else driver


@pytest.mark.parametrize("method", ["open", "accept", "learn", "close"])
def test_a_driver_that_raises_is_a_fault_and_the_others_go_on(
    serve, connect, signals, wait_until, method
):
    server = serve()
    devices = connect([FailingAcceptor(method), coins_on(server)])
    devices.learn(False)
    devices.accept(None)
    wait_until(lambda: server.bus.coins.accepts(1))
    devices.close()
    fault = next_of(signals, Fault)
    assert fault.device == "coin acceptor 1" and "(OSError: no beam)" in fault.text
    assert server.bus.coins.mask == 0


def test_a_hopper_with_no_port_still_answers(connect, signals, tmp_path, monkeypatch):
    monkeypatch.setattr(hopper, "READY_TIMEOUT_SECONDS", 0.01)
    monkeypatch.setattr(hopper, "SETTLE_TIMEOUT_SECONDS", 0.01)
    devices = connect([], Hopper(Port(str(tmp_path / "missing"), 9600)))
    devices.read_hopper()
    devices.settle(Batch(1, 5, 1, 0))
    assert "Hopper is unplugged" in next_of(signals, HopperUnready).text
    assert signals.next() == Doubtful(1, hopper.WENT_SILENT)


def test_a_batch_left_by_a_hopper_since_removed_is_doubtful(connect, signals):
    connect([]).settle(Batch(1, 5, 1, 0))
    assert signals.so_far() == [Doubtful(1, NO_HOPPER)]


@pytest.mark.parametrize("coins", [0, 256])
def test_a_batch_must_fit_one_command(connect, coins):
    with pytest.raises(ValueError, match="1 to 255"):
        connect([]).dispense(Batch(1, coins, 1, 0))


def test_learning_opens_every_channel_and_credits_only_the_listed(
    serve, connect, signals, wait_until
):
    server = serve()
    bills = BillValidatorSettings(Port(server.path, 9600), {})
    devices, bus = connect([coins_on(server), bills]), server.bus
    devices.learn(True)
    devices.accept(None)
    wait_until(lambda: bus.coins.mask == 0xFFFF and bus.coins.accepts(3) and bus.bills.accepts(2))
    bus.coins.insert(3)
    assert next_of(signals, Coin | Unlisted) == Unlisted(0, 3)
    bus.bills.insert(2)
    assert next_of(signals, Coin | Unlisted) == Unlisted(1, 2)
    bus.coins.insert(2)
    assert next_of(signals, Coin | Unlisted).credits == 5
    devices.learn(False)
    wait_until(lambda: (bus.coins.mask, bus.bills.mask) == (0b11, 0))


@pytest.mark.parametrize(
    ("kind", "unlisted", "listed", "code"),
    [
        (partial(ByteSettings, coins={1: 100}), b"\xff\x00\x07", b"\x01", 7),
        (
            partial(ByteSettings, coins={1: 100}, frame=ByteFraming.CHECKED),
            b"\xaa\x09\x00\xaa\x07\xad",
            b"\xaa\x01\xab",
            7,
        ),
        (partial(LineSettings, coins={"1": 100}, pattern="C(.+)"), b"hi\nC0.50\n", b"C1\n", "0.5"),
    ],
)
def test_a_serial_acceptors_unlisted_code_is_reported_only_while_learning(
    parts, connect, signals, kind, unlisted, listed, code
):
    cable = EmulatorPty()
    parts.callback(cable.unplug)
    devices = connect([kind(Port(cable.path, 9600))])
    cable.send(unlisted + listed)
    assert signals.next() == Coin("coin acceptor", 1)
    devices.learn(True)
    cable.send(unlisted + listed)
    assert [signals.next(), signals.next()] == [Unlisted(0, code), Coin("coin acceptor", 1)]
