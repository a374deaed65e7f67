"""The bridge's end of the link: how the cabinet stands, found without ever waiting for it."""

import socket
import subprocess
import sys
import threading
from pathlib import Path

import msgspec

from kiosk.room import link
from kiosk.room.boards import SharedBoards
from kiosk.room.commands import CommandQueue
from kiosk.room.link import BridgeRequest, BridgeStatus, CabinetReply, CabinetStatus, LedgerReport

ASK_SECONDS, SILENT_SECONDS = 1.0, 10.0
RETRY_REPORT_SECONDS, REPORT_TIMEOUT_SECONDS = 30.0, 600.0


class CabinetWatch:
    def __init__(self, data: Path, commands: CommandQueue) -> None:
        self.status: CabinetStatus | None = None  # until the first try
        self.report: LedgerReport | None = None
        self.boards: SharedBoards | None = None
        self.report_due = True
        self._data, self._commands = data, commands
        self._socket: socket.socket | None = None
        self._line: bytearray | None = None  # the reply so far, while one is awaited
        self._asked_at, self._reported_at = -ASK_SECONDS, 0.0
        self._reader: threading.Thread | None = None

    def turn(self, now: float, status: BridgeStatus, room_boards: SharedBoards) -> None:
        if self.report and self.report.fault and now - self._reported_at >= RETRY_REPORT_SECONDS:
            self.report_due, self._reported_at = True, now
        try:
            if self._line is not None:
                self._receive(now, self._line)
            if self._line is None and (
                now - self._asked_at >= ASK_SECONDS or (self._socket and self._commands.ready(now))
            ):
                self._ask(now, status, room_boards)
        except (OSError, msgspec.MsgspecError):
            self.close()
            self.status = CabinetStatus()
            self._report_without_a_cabinet(now)

    def close(self) -> None:
        if self._socket:
            self._socket.close()
        self.report_due |= self._line is not None  # it may have been asked for one
        self._socket = self._line = None

    def _ask(self, now: float, status: BridgeStatus, room_boards: SharedBoards) -> None:
        self._asked_at = now
        if not self._socket:
            self._socket = socket.socket(socket.AF_UNIX)
            self._socket.setblocking(False)
            with link.address_in(self._data) as address:
                self._socket.connect(address)
        # Only to a cabinet that has answered, so that none waits in a hung one's socket.
        answering = self.status is not None and self.status.settings is not None
        commands = self._commands.take(now) if answering else {}
        wants_report = self.report_due and not self._reading
        request = BridgeRequest(status, room_boards, commands, wants_report)
        self._socket.sendall(msgspec.json.encode(request) + b"\n")
        self.report_due &= not wants_report
        self._line = bytearray()

    def _receive(self, now: float, line: bytearray) -> None:
        assert self._socket
        try:
            while not line.endswith(b"\n"):
                part = self._socket.recv(2**16)
                if not part or len(line) > link.LONGEST_LINE:
                    raise ConnectionError
                line += part
        except BlockingIOError:
            if now - self._asked_at >= SILENT_SECONDS:
                raise
            return
        reply, self._line = msgspec.json.decode(line, type=CabinetReply), None
        self.status = reply.status
        if reply.report:
            self._take(reply.report, now)

    @property
    def _reading(self) -> bool:
        return self._reader is not None and self._reader.is_alive()

    def _report_without_a_cabinet(self, now: float) -> None:
        if self.report_due and not self._reading:
            self.report_due = False
            self._reader = threading.Thread(target=self._run_report, args=[now], daemon=True)
            self._reader.start()

    def _run_report(self, now: float) -> None:
        command = [sys.executable, "-P", "-m", "kiosk.room.report", str(self._data)]
        try:
            output = subprocess.check_output(
                command, stdin=subprocess.DEVNULL, timeout=REPORT_TIMEOUT_SECONDS
            )
            report = msgspec.json.decode(output, type=LedgerReport)
        except (OSError, subprocess.SubprocessError, msgspec.MsgspecError):
            report = LedgerReport(fault="The meters could not be read. Run kiosk meters for why.")
        self._take(report, now)

    def _take(self, report: LedgerReport, now: float) -> None:
        self.boards, self._reported_at = report.boards or self.boards, now
        self.report = report
