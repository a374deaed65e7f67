"""What coin acceptors and bill validators share: a mask, and events to credit exactly once."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from hardware.acceptor import AcceptorDriver, Learner
from hardware.cctalk.codes import Header
from hardware.cctalk.driver_base import ABSENT_POLL_SECONDS, TRIES, BusDriver, Clock, Pause, Talk
from hardware.cctalk.events import READING_LENGTH, Event, EventBuffer, Gap, confirms, news
from hardware.cctalk.settings import CHANNELS, CoinAcceptorSettings
from hardware.cctalk.stored_value import StoredValue
from hardware.fault_reporter import Cause
from hardware.signals import Bookmark, Coin, Emit, Lost
from kiosk.money import credits_text
from kiosk.text import tr

POLL_SECONDS = 0.2
# A reset at counter 0 is invisible, and an ACK may be false, so the settings are checked often.
REFRESH_SECONDS = 2.0
IN_FLIGHT_SECONDS = 0.1
LAST_POLL_SECONDS = 3.0
MOST_READINGS = 6


class BusAcceptorDriver(BusDriver, AcceptorDriver):
    """Polls an acceptor. Bookmarks are kept under its serial number, so they follow it anywhere."""

    KIND: ClassVar[str]
    POLL: ClassVar[Header]

    def __init__(
        self,
        name: str,
        settings: CoinAcceptorSettings,
        bookmarks: Mapping[str, str],
        emit: Emit,
        clock: Clock,
        twin: bool = False,  # another port has this kind at this address, perhaps a clone
    ) -> None:
        super().__init__(name, settings, emit, clock)
        self._coins = settings.coins
        self._hopper_path = settings.hopper_path
        self._bookmarks = dict(bookmarks)
        self._place = f"at {settings.address}" + (f" on {settings.port.path}" if twin else "")
        self._headroom: int | None = 0
        self._learner: Learner | None = None
        self._serial: bytes | None = None
        self._last: EventBuffer | None = None
        self._watched = False  # whether `_last` was read in this run
        self._mask = 0
        self._mask_setting = StoredValue(self._ask, Header.READ_MASK, Header.SET_MASK, CHANNELS)
        self._master_setting = StoredValue(self._ask, Header.READ_MASTER, Header.SET_MASTER, bits=1)
        self._refresh_at = 0.0
        self._check_at: float | None = 0.0
        self._check_tries = TRIES

    def accept_amount(self, headroom: int | None) -> None:
        self._headroom = headroom

    def learn(self, learner: Learner | None) -> None:
        self._learner = learner

    def talk(self) -> Talk[None]:
        while not self.closing:
            if not (yield from self._poll()):
                self._note_silence()
                self._refresh_at = 0.0
                if self._mask & ~self._wanted_mask:  # it may hear, though it is not heard
                    yield from self._set_mask(0)
                pause = ABSENT_POLL_SECONDS if self._absent else POLL_SECONDS / 4
                yield Pause(pause, lambda: self.closing)
                continue
            yield from self._after_poll()
            wanted = self._wanted_mask
            if self._mask != wanted or self._clock() >= self._refresh_at:
                yield from self._refresh()
            yield from self._check_mechanism()
            yield self._pause(wanted)
        yield from self._shut_down()

    @abstractmethod
    def _money_in(self, event: Event) -> int:
        """The channel of the money that this event says was kept, or 0."""

    @abstractmethod
    def _note(self, event: Event) -> None:
        """Acts on whatever else an event says."""

    def _after_poll(self) -> Talk[None]:
        """Runs after each poll."""
        yield from ()

    def _prepare(self) -> Talk[None]:
        """Runs before the mask is checked or widened."""
        yield from ()

    @property
    def _settings(self) -> tuple[StoredValue, ...]:
        return self._mask_setting, self._master_setting

    def _doubt_settings(self) -> None:
        """Has the settings checked, as the device has done something that they do not explain."""
        self._refresh_at = 0.0
        for setting in self._settings:
            setting.doubt()

    @property
    def _money_moving(self) -> bool:
        return False

    def _admits(self, channel: int) -> bool:
        headroom = 0 if self.closing else self._headroom
        if channel not in self._coins:
            return self._learner is not None and headroom != 0
        return headroom is None or self._coins[channel] <= headroom

    @property
    def _wanted_mask(self) -> int:
        return sum(1 << channel - 1 for channel in range(1, CHANNELS + 1) if self._admits(channel))

    def _pause(self, wanted: int) -> Pause:
        """The wait between polls. New headroom cuts it short, but a failed mask does not."""
        return Pause(POLL_SECONDS, lambda: self.closing or wanted != self._wanted_mask)

    def _poll(self) -> Talk[bool]:
        """Reads and credits the new events. False if it learnt nothing for certain."""
        if self._serial is None and not (yield from self._identify()):
            return False
        first = yield from self._read()
        if first and first == self._last and self._watched:
            return True
        for _ in range(MOST_READINGS):
            # Asked in between, the serial number flushes out late replies, and shows a swap.
            if not first or not (yield from self._same_device()):
                break
            second = yield from self._read()
            if second and confirms(self._last, first, second):
                self._adopt(first)
                if first == second:
                    return True
            first = second or first
        return False

    def _read(self) -> Talk[EventBuffer | None]:
        data = yield from self._ask(self.POLL, lengths=(READING_LENGTH,))
        return EventBuffer.parse(data) if data else None

    def _read_serial(self) -> Talk[bytes | None]:
        return (yield from self._ask(Header.SERIAL, lengths=(3, 4)))

    def _same_device(self) -> Talk[bool]:
        serial = yield from self._read_serial()
        if serial and serial != self._serial:
            yield from self._identify()
        return serial is not None and serial == self._serial

    def _identify(self) -> Talk[bool]:
        serial = yield from self._read_serial()
        if not serial or (yield from self._ask(Header.PING)) is None:
            return False
        if serial != (yield from self._read_serial()):
            return False
        if serial != self._serial:
            if self._mask:
                text = tr(
                    "{device} was swapped. Money put in just then may not have been credited.",
                    device=self.faults.title,
                )
                self._report_loss(text)
            self._serial, self._watched, self._mask, self._refresh_at = serial, False, 0, 0.0
            self._last = EventBuffer.from_bookmark(self._bookmarks.get(self._device, ""))
            for setting in self._settings:
                setting.forget()
        return True

    @property
    def _device(self) -> str:
        return f"{self.KIND} #{int.from_bytes(self._serial or b'', 'little')} {self._place}"

    def _adopt(self, reading: EventBuffer) -> None:
        count = self._count_news(self._last, reading) if self._last else 0
        if not count and not self._watched:
            self._resume_from(reading.events[0])
        for age in reversed(range(count)):
            self._note(event := reading.events[age])
            if channel := self._money_in(event):
                to_hopper = event[1] == self._hopper_path  # a bill validator has no such path
                self._credit(channel, reading.rewound(age).bookmark, to_hopper)
        if self._bookmarks.get(self._device) != reading.bookmark:
            self._bookmarks[self._device] = reading.bookmark
            self._emit(Bookmark(self._device, reading.bookmark))
        self._last, self._watched = reading, True

    def _resume_from(self, newest: Event) -> None:
        """Sees the last event from before this run."""

    def _count_news(self, last: EventBuffer, reading: EventBuffer) -> int:
        count, gap = news(last, reading)
        if gap is Gap.NONE:
            return count
        self._doubt_settings()
        device = self.faults.title
        if gap is Gap.RESET:
            if not self._mask:
                return count
            text = tr(
                "{device} restarted. Money put in just then may not have been credited.",
                device=device,
            )
        elif not self._watched:  # it may have served another host since the bookmark
            count = 0
            amount = sum(self._coins.get(self._money_in(event), 0) for event in reading.events)
            text = tr(
                "{device} was used while the cabinet was off, and none of that was credited. "
                "Credits in its last five events: {credits}.",
                device=device,
                credits=credits_text(amount),
            )
        elif gap is Gap.OVERRUN:
            text = tr(
                "{device} overran its buffer. Events lost, any of which may be money: {events}.",
                device=device,
                events=reading.ahead_of(last) - count,
            )
        else:
            text = tr(
                "{device} lost count of its events. Some money may not have been credited.",
                device=device,
            )
        self._report_loss(text)
        return count

    def _credit(self, channel: int, bookmark: str, to_hopper: bool) -> None:
        if not self._mask & 1 << channel - 1:
            self._doubt_settings()
        if channel in self._coins:
            self._bookmarks[self._device] = bookmark
            self._emit(Coin.worth(self._device, self._coins[channel], bookmark, to_hopper))
        elif learner := self._learner:
            learner(channel)
        else:
            text = tr(
                "{device} took money on channel {channel}, which has no value in the config.",
                device=self.faults.title,
                channel=channel,
            )
            self._report_loss(text)

    def _report_loss(self, text: str) -> None:
        self._emit(Lost(self._name, text))

    def _refresh(self) -> Talk[None]:
        # A stranger must be read before it is enabled, or its first coins would pass for old.
        if self._mask & ~self._wanted_mask:
            yield from self._set_mask(self._mask & self._wanted_mask)
        elif (yield from self._same_device()) and self._watched:
            if self._last and not self._last.counter:  # it may have been reset unseen
                self._doubt_settings()
            yield from self._prepare()
            yield from self._set_mask(self._wanted_mask)

    def _set_mask(self, mask: int) -> Talk[None]:
        if (yield from self._mask_setting.keep(mask)):
            self._mask, self._refresh_at = mask, self._clock() + REFRESH_SECONDS
            yield from self._master_setting.keep(int(mask != 0))

    def _show_fault(self, text: str) -> None:
        self.faults.show(Cause.MECHANISM, text)
        self._delay_check()

    def _delay_check(self) -> None:
        self._check_at = self._clock() + REFRESH_SECONDS  # long enough to be read

    def _check_mechanism(self) -> Talk[None]:
        """Asks for a self-check when one is due, as no event says that a fault has cleared."""
        if self._check_at is None or self._clock() < self._check_at:
            return
        result = yield from self._ask(Header.SELF_CHECK, lengths=(1, 2), tries=self._check_tries)
        self._check_tries = TRIES if result else 1  # a device that lacks the header is silent
        if not result or not result[0]:
            self._check_at = None
            self.faults.clear(Cause.MECHANISM)
        elif Cause.MECHANISM in self.faults:
            self._check_at = self._clock() + REFRESH_SECONDS / 2
        else:
            text = tr(
                "{device} fails its self-check with fault {fault}. See its manual.",
                device=self.faults.title,
                fault=result[0],
            )
            self._show_fault(text)

    def _shut_down(self) -> Talk[None]:
        was_open = bool(self._mask)
        if self._serial is None:
            return
        yield from self._set_mask(0)
        yield Pause(IN_FLIGHT_SECONDS if was_open else 0)
        deadline = self._clock() + LAST_POLL_SECONDS
        while self._clock() < deadline:
            if (yield from self._poll()):
                yield from self._after_poll()
                if not self._money_moving:
                    return
            elif self._absent or Cause.PORT in self.faults:
                return
            yield Pause(POLL_SECONDS)
