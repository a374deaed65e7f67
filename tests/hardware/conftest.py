import time
from queue import SimpleQueue

import pytest

from kiosk.text import Text

TIMEOUT_SECONDS = 20


def checked(signal):
    """Its words can be translated, and its device's name is the same in every language."""
    assert type(getattr(signal, "text", Text())) is Text
    assert type(getattr(signal, "device", "")) is str
    return signal


class Signals:
    """What a driver has emitted, in order."""

    def __init__(self):
        self._queue = SimpleQueue()
        self.emit = self._queue.put

    def next(self):
        return checked(self._queue.get(timeout=TIMEOUT_SECONDS))

    def so_far(self):
        return [checked(self._queue.get()) for _ in range(self._queue.qsize())]


@pytest.fixture
def signals():
    return Signals()


@pytest.fixture
def wait_until():
    def wait_until(condition):
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.005)

    return wait_until
