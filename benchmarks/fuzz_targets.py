"""What must hold for each parser, whatever bytes it is given."""

from collections.abc import Callable, Iterator

from benchmarks.bill_line import BillLine
from hardware.byte.driver import ByteDecoder
from hardware.byte.settings import ByteFraming
from hardware.cctalk import frames
from hardware.cctalk.bill_validator import BillValidatorDriver
from hardware.cctalk.bus import Bus
from hardware.cctalk.codes import HOST, Header
from hardware.cctalk.coin_acceptor import CoinAcceptorDriver
from hardware.cctalk.emulator.bus import EmulatedBus
from hardware.cctalk.emulator.simulation import SimulatedClock, Simulation
from hardware.cctalk.events import BUFFERED, READING_LENGTH, EventBuffer, news
from hardware.cctalk.exchange import LONGEST_SECONDS, Exchange, Request
from hardware.cctalk.hopper import HopperDriver
from hardware.cctalk.settings import BillValidatorSettings, Checksum, CoinAcceptorSettings, Hopper
from hardware.ebds.frames import encode_reply, read_report
from hardware.line.driver import LineDecoder
from hardware.line.settings import DEFAULT_PATTERN, LONGEST_LINE
from hardware.pulse.timer import SHORTEST_SECONDS, PulseTimer
from hardware.serial_port.settings import Port
from hardware.signals import Batch, Coin, Doubtful, Paid, Signal


def _pieces(data: bytes) -> Iterator[tuple[bytes, float]]:
    """Each piece follows a byte that gives its length, and whether a pause comes first."""
    start, now = 0, 0.0
    while start < len(data):
        end = start + 1 + data[start] % 128
        now += 2.0 if data[start] >= 128 else 0.001
        yield data[start + 1 : end], now
        start = end


def _kept(parser: object) -> int:
    return sum(len(value) for value in vars(parser).values() if isinstance(value, bytes))


def byte_frames(data: bytes) -> None:
    for frame in ByteFraming:
        decoder = ByteDecoder({5: 7}, frame)
        found = [coin for piece, now in _pieces(data) for coin in decoder.feed(piece, now)]
        assert set(found) <= {7} and len(found) <= data.count(5) and _kept(decoder) <= 3


def lines(data: bytes) -> None:
    decoder = LineDecoder({"5": 7}, DEFAULT_PATTERN)
    for piece, now in _pieces(data):
        assert set(decoder.feed(piece, now)) <= {7}
        assert _kept(decoder) <= 2 * (LONGEST_LINE + 1)


def pulses(data: bytes) -> None:
    timer, now, count = PulseTimer(), 0.0, 0
    for byte in data:
        now += (byte >> 1) ** 2 / 50_000
        count += timer.edge(bool(byte & 1), now)
    assert count <= min(now / SHORTEST_SECONDS, len(data) / 2)


def replies(data: bytes) -> None:
    for checksum in Checksum:
        exchange = Exchange(Request(2, checksum, Header.COIN_EVENTS, lengths=(0, 11)), 0.0)
        for piece, now in _pieces(data):
            if reply := exchange.feed(piece, now):
                assert reply.to == HOST and len(reply.data) in (0, 11)
            assert _kept(exchange) <= 3 * frames.LONGEST_FRAME
            assert exchange.deadline <= LONGEST_SECONDS


def events(data: bytes) -> None:
    EventBuffer.from_bookmark(data.decode("latin-1"))
    data = data.ljust(2 * READING_LENGTH, b"\0")
    last, now = (EventBuffer.parse(data[at : at + READING_LENGTH]) for at in (0, READING_LENGTH))
    count, _ = news(last, now)
    assert count <= BUFFERED and (now.counter or not count)
    for age in range(count):  # stopping after any one coin leaves exactly the rest
        bookmark = EventBuffer.from_bookmark(now.rewound(age).bookmark)
        assert bookmark and news(bookmark, now)[0] == age


def requests(data: bytes) -> None:
    """The emulator, given raw bytes and then the same as sound frames."""
    clock = SimulatedClock()
    bus = EmulatedBus(clock=clock)
    for piece, now in _pieces(data):
        clock.now = 2 * now
        bus.feed(piece)
        assert _kept(bus) <= 2 * frames.LONGEST_FRAME
        if len(piece) >= 2:
            clock.now += 1
            to = bus.devices[piece[0] % len(bus.devices)].address
            bus.feed(frames.encode(frames.Frame(to, HOST, piece[1], piece[2:]), Checksum.SUM))
    assert bus.hopper.paid <= sum(bus.hopper.orders)


def drivers(data: bytes) -> None:
    """All three drivers, against devices that lie under a good checksum."""
    clock, port = SimulatedClock(), Port("fuzz", 9600)
    signals: list[Signal] = []
    bus = EmulatedBus(echo=False, clock=clock)
    lies = iter(data)

    def falsify(wire: bytes) -> bytes:
        reply, lie = frames.decode(wire, Checksum.SUM), next(lies, 0)
        if not reply or lie < 128:
            return wire
        told = bytes(byte ^ next(lies, 0) for byte in reply.data)
        forged = frames.Frame(HOST, reply.sender, reply.header, told)
        return frames.encode(forged, Checksum.SUM) * (lie < 250)

    coins = CoinAcceptorDriver(
        "coins", CoinAcceptorSettings(port, {1: 7}), {}, signals.append, clock
    )
    validator = BillValidatorSettings(port, {1: 7})
    bills = BillValidatorDriver("bills", validator, {}, signals.append, clock)
    hopper = HopperDriver(Hopper(port), signals.append, clock)
    coins.accept_amount(None)
    bills.accept_amount(None)
    hopper.dispense(Batch(1, 3, bus.hopper.serial, 0))
    line = Simulation(Bus([coins, bills, hopper], clock), bus, clock)
    line.inward = falsify
    for _ in range(3):
        line.run(1)
        bus.coins.insert(1)
        bus.bills.insert(1)
    line.host.close()
    line.run(60)
    assert line.host.finished and len(bus.hopper.orders) <= 1
    assert sum(isinstance(signal, Paid | Doubtful) for signal in signals) == 1
    assert all(signal.amount == 7 for signal in signals if isinstance(signal, Coin))


def bills(data: bytes) -> None:
    """The EBDS driver, given raw bytes and then the same as sound replies."""
    line = BillLine({1: 7})
    escrows = 0
    for piece, _ in _pieces(data):
        line.driver.hear(piece)
        for start in range(0, len(piece) - 2, 12):
            report = read_report(bytes(byte & 0x7F for byte in piece[start : start + 3]))
            escrows += report.escrowed
            line.save()
            line.driver.hear(2 * encode_reply(line.poll()[2] & 1, report))
    line.save()
    assert set(line.credited) <= {7} and len(line.credited) <= escrows


TARGETS: dict[str, Callable[[bytes], None]] = {
    target.__name__: target
    for target in (byte_frames, lines, pulses, replies, events, requests, drivers, bills)
}
