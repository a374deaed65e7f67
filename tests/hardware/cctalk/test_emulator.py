"""The emulated devices, asked directly."""

import pytest

from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.hopper import HopperModel
from hardware.cctalk.emulator.simulation import SimulatedClock
from hardware.cctalk.frames import Frame, decode, encode
from hardware.cctalk.settings import Checksum, DispenseForm

PING, PONG = bytes.fromhex("02 00 01 FE FF"), bytes.fromhex("01 00 02 00 FD")


@pytest.fixture
def clock():
    return SimulatedClock()


def ask(bus, to, header, *data):
    request = encode(Frame(to, 1, header, bytes(data)), Checksum.SUM)
    reply = decode(bus.feed(request).removeprefix(request), Checksum.SUM)
    return reply and ("NAK" if reply.header == 5 else list(reply.data))


def test_a_payout_cut_after_seven_of_ten_gives_the_worked_frames(clock):
    bus = EmulatedBus(echo=False, clock=clock)
    bus.hopper.serial, bus.hopper.count = 0x0AD7DF, 292

    def reply(request):
        return bus.feed(bytes.fromhex(request)).hex(" ").upper()

    assert reply("03 04 01 A7 DF D7 0A 01 90") == "01 00 03 05 F7"
    assert reply("03 01 01 A4 A5 B2") == "01 00 03 00 FC"
    assert reply("03 04 01 A7 DF D7 0A 01 90") == "01 01 03 00 01 FA"
    clock.now += 1
    assert ask(bus, 3, 167, *bytes(8), 10) == [2]
    clock.now += 1.05
    bus.power_cut()
    assert reply("03 00 01 A6 56") == ""
    clock.now += 1
    assert reply("03 00 01 A6 56") == "01 04 03 00 00 00 07 03 EE"
    assert reply("03 00 01 A8 54") == "01 03 03 00 2C 01 00 CC"
    bus.power_cut()
    clock.now += 1
    assert ask(bus, 3, 166) == [0, 0, 7, 0]
    assert reply("28 00 46 01 3F") == "01 00 30 00 37"


def test_a_damaged_length_deafens_it_only_until_a_pause(clock):
    bus = EmulatedBus(echo=False, clock=clock)
    assert bus.feed(b"\x02\xf0" + PING[2:] + PING) == b""
    clock.now += 0.06
    assert bus.feed(PING[:2]) + bus.feed(PING[2:]) == PONG


def test_what_it_does_not_understand_gets_silence(clock):
    bus = EmulatedBus(clock=clock)
    assert bus.feed(PING) == PING + PONG
    assert [ask(bus, 9, 254), ask(bus, 2, 167, 1), ask(bus, 2, 231)] == [None, None, "NAK"]
    assert ask(EmulatedBus(checksum=Checksum.CRC), 2, 254) is None


@pytest.mark.parametrize("counts", [True, False])
def test_a_key_must_precede_each_order(clock, counts):
    bus = EmulatedBus(
        HopperModel(DispenseForm.KEY, any_key=True, counts_refusals=counts), clock=clock
    )
    ask(bus, 3, 164, 165)
    ask(bus, 3, 160)
    assert ask(bus, 3, 167, *b"anything", 1) == [1]
    clock.now += 1
    assert ask(bus, 3, 167, *b"anything", 1) == "NAK"
    assert ask(bus, 3, 166)[0] == 1 + counts


def test_coins_are_refused_until_enabled_and_again_when_unpolled(clock):
    bus = EmulatedBus(clock=clock)
    assert not bus.coins.insert(2)
    ask(bus, 2, 231, 255, 255)
    assert bus.coins.insert(2)
    clock.now += 1.1
    assert not bus.coins.insert(2)
    assert ask(bus, 2, 229) == [3, 0, 2, 2, 1, 0, 2, 0, 0, 0, 0]
    assert bus.coins.insert(5) and bus.coins.taken == [2, 5]


def test_a_bill_left_in_escrow_is_returned(clock):
    bus = EmulatedBus(clock=clock)
    for request in ((153, 3), (231, 1, 0), (228, 1)):
        ask(bus, 40, *request)
    assert bus.bills.insert(1)
    clock.now += 31
    assert ask(bus, 40, 154, 1) == [254]
    assert (bus.bills.taken, bus.bills.returned) == ([], [1])
