"""The replies here are the test payloads of PyramidTechnologies/PTI.Rs232Validator."""

import pytest

from benchmarks.bill_line import BillLine
from hardware.ebds import frames
from hardware.ebds.frames import BillReport, BillStatus, EscrowOrder

IDLE = "020b2101100000010203 38"
STATUSES = {
    "020b2001100000010203 39": "IDLING HAS_CASSETTE",
    IDLE: "IDLING HAS_CASSETTE",
    "020b2102100000010203 3b": "ACCEPTING HAS_CASSETTE",
    "020b2104100000010203 3d": "ESCROWED HAS_CASSETTE",
    "020b2108100000010203 31": "STACKING HAS_CASSETTE",
    "020b2120100000010203 19": "RETURNING HAS_CASSETTE",
    "020b2100140000010203 3d": "JAMMED HAS_CASSETTE",
    "020b2100180000010203 31": "FULL HAS_CASSETTE",
    "020b2100100400010203 3d": "FAILURE HAS_CASSETTE",
    "020b2111100000010203 28": "IDLING STACKED HAS_CASSETTE",
    "020b2141100000010203 78": "IDLING RETURNED HAS_CASSETTE",
    "020b2101110000010203 39": "IDLING CHEATED HAS_CASSETTE",
    "020b2101120000010203 3a": "IDLING REJECTED HAS_CASSETTE",
    "020b2101100200010203 3a": "IDLING INVALID_COMMAND HAS_CASSETTE",
    "020b2101100100010203 39": "IDLING POWER_UP HAS_CASSETTE",
    "020b2151130300010203 68": (
        "IDLING STACKED RETURNED CHEATED REJECTED POWER_UP INVALID_COMMAND HAS_CASSETTE"
    ),
    "020b2101000000010203 28": "IDLING",
}
BILLS = {  # in escrow, and stacked
    1: ("020b2104100800010203 35", "020b2111100800010203 20"),
    2: ("020b2104101000010203 2d", "020b2111101000010203 38"),
    3: ("020b2104101800010203 25", "020b2111101800010203 30"),
    4: ("020b2104102000010203 1d", "020b2111102000010203 08"),
    5: ("020b2104102800010203 15", "020b2111102800010203 00"),
    6: ("020b2104103000010203 0d", "020b2111103000010203 18"),
    7: ("020b2104103800010203 05", "020b2111103800010203 10"),
}


def finder():
    return frames.FrameFinder(frames.REPLY_KIND, frames.REPLY_LENGTH)


@pytest.mark.parametrize(("payload", "names"), STATUSES.items())
def test_each_of_the_makers_statuses_is_read(payload, names):
    [(ack, data)] = finder().feed(wire := bytes.fromhex(payload))
    status = BillStatus(sum(BillStatus[name] for name in names.split()))
    assert (ack, frames.read_report(data)) == (wire[2] - 0x20, BillReport(status))


@pytest.mark.parametrize("code", BILLS)
def test_the_driver_takes_each_of_the_makers_bills(code):
    line, orders = BillLine({code: 100 * code}), []
    for payload in (IDLE, *BILLS[code], IDLE):
        for _ in range(4):
            line.save()
            poll, reply = line.driver.say(), bytearray.fromhex(payload)
            orders.append(poll[4])
            if not poll[2] & 1:  # the payloads all have the ack bit set
                reply[2], reply[-1] = reply[2] ^ 1, reply[-1] ^ 1
            line.driver.hear(bytes(reply))
    assert line.credited == [100 * code] and not line.losses
    assert set(orders) == {0x10, 0x30}


def test_a_poll_is_as_the_maker_builds_it():
    assert frames.encode_poll(0, 0x7F, EscrowOrder.HOLD).hex() == "0208107f10000377"
    assert frames.encode_poll(1, 0x04, EscrowOrder.RETURN).hex() == "020811045000034d"


def test_a_reply_is_found_in_pieces_behind_noise_and_an_echo():
    wire = b"\x02\x0b\xff" + frames.encode_poll(1, 0, EscrowOrder.HOLD) + bytes.fromhex(IDLE)
    replies = finder()
    assert [len(replies.feed(bytes([byte]))) for byte in wire] == [0] * (len(wire) - 1) + [1]


def test_no_reply_with_one_damaged_byte_is_read():
    sound = bytes.fromhex(IDLE)
    for place in range(len(sound)):
        for byte in set(range(256)) - {sound[place]}:
            assert not finder().feed(sound[:place] + bytes([byte]) + sound[place + 1 :])
