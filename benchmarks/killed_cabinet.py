"""The cabinet as a process to be killed, with or without a fault put in on purpose.

It is forked from a server that has done the imports, which makes 10,000 starts affordable.
"""

import json
import multiprocessing
import os
import socket
import sys
import time
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from hardware.cctalk.codes import ENABLE_CODE, Header
from hardware.cctalk.driver_base import Talk
from hardware.cctalk.hopper import HopperDriver
from hardware.ebds.open_bill import OpenBill
from hardware.signals import Batch
from kiosk import cli
from kiosk.cabinet.outcome import Meter, MoneyMoved, Outcome
from kiosk.ledger.ledger import Ledger

PRELOADED = (
    *(__name__, "kiosk.cli.play", "kiosk.cli.terminal", "kiosk.screen.screen"),
    *("hardware.cctalk.port_thread", "hardware.byte.driver", "hardware.ebds.driver"),
)


def _drop_the_commit_of_a_coin() -> None:
    commit = Ledger.commit

    def careless(ledger: Ledger, outcome: Outcome, input_number: int | None = None) -> None:
        if any(isinstance(e, MoneyMoved) and e.meter is Meter.COIN_IN for e in outcome.entries):
            ledger.state = outcome.state
        else:
            commit(ledger, outcome, input_number)

    Ledger.commit = careless  # type: ignore[assignment]


def _pay_again_after_a_restart() -> None:
    settle = HopperDriver._settle

    def blind(hopper: HopperDriver, batch: Batch) -> Talk[Any]:
        yield from hopper._ask(Header.ENABLE_HOPPER, bytes([ENABLE_CODE]))
        order = batch.serial.to_bytes(3, "little") + bytes([batch.coins])
        yield from hopper._send(Header.DISPENSE, order, (0, 1))
        return (yield from settle(hopper, batch))

    HopperDriver._settle = blind  # type: ignore[assignment]


def _forget_the_ack_bit() -> None:
    OpenBill.record_ack = lambda *_: None  # type: ignore[method-assign]


SABOTAGE: dict[str, Callable[[], None]] = {
    "removed-commit": _drop_the_commit_of_a_coin,
    "blind-retry": _pay_again_after_a_restart,
    "forgotten-ack": _forget_the_ack_bit,
}


class KillableCabinet:
    def __init__(self, arguments: list[str], stderr: Path, sabotage: str | None) -> None:
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload(list(PRELOADED))
        self._line, theirs = socket.socketpair()
        self._heard = b""
        with theirs:
            self._process = context.Process(
                target=_live, args=(theirs, arguments, stderr, sabotage)
            )
            self._process.start()

    def send(self, *lines: str) -> None:
        self._line.sendall("".join(f"{line}\n" for line in lines).encode())

    def state(self, deadline: float) -> dict[str, Any] | None:
        """The next `state` line, unless the deadline or the end comes first."""
        while b"\n" not in self._heard:
            self._line.settimeout(max(1e-6, deadline - time.monotonic()))
            try:
                more = self._line.recv(65536)
            except (TimeoutError, ConnectionResetError):
                return None
            if not more:
                return None
            self._heard += more
        line, _, self._heard = self._heard.partition(b"\n")
        return dict(json.loads(line))

    def kill(self) -> int | None:
        """Returns its exit code, which is -9 unless it had already ended."""
        self._process.kill()
        self._process.join()
        return self._process.exitcode

    def close(self) -> None:
        self._line.close()
        self._process.close()


def _live(line: socket.socket, arguments: list[str], stderr: Path, sabotage: str | None) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    line.setblocking(True)
    os.dup2(line.fileno(), 0)
    os.dup2(line.fileno(), 1)
    os.dup2(os.open(stderr, os.O_WRONLY | os.O_CREAT | os.O_TRUNC), 2)
    # Afresh, as the old streams still take themselves for whatever the run was redirected to.
    sys.stdout, sys.stderr = (os.fdopen(number, "w", closefd=False) for number in (1, 2))
    if sabotage:
        SABOTAGE[sabotage]()
    for name in PRELOADED:
        import_module(name)
    sys.exit(cli.main(arguments))
