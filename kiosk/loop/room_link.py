"""The cabinet's end of the link to the bridge. Only its own thread ever waits for the bridge."""

import socket
import sys
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hardware.cctalk.settings import HOPPER_EMPTY
from kiosk.cabinet.player_page import PlayerPage
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import View
from kiosk.loop.recorded_cabinet import HOPPER_LOW
from kiosk.loop.worker import Task, Tick, Worker
from kiosk.room import link
from kiosk.room.boards import SharedBoards
from kiosk.room.link import BridgeRequest, BridgeStatus, CabinetReply, CabinetStatus
from kiosk.service.menu import Menu
from kiosk.settings.room import RoomCommand

SILENT_SECONDS = 60.0  # longer than a bridge can spend on trying to connect


class RoomLink:
    def __init__(self, menu: Menu, worker: Worker) -> None:
        self._menu, self._worker = menu, worker
        self._view: View | None = None
        self._boards = SharedBoards()
        self._pages: tuple[PlayerPage, ...] = ()
        self._listener: socket.socket | None = None
        self._bridge: socket.socket | None = None

    def open(self) -> None:
        """Starts listening. If it cannot, it says so, and the cabinet plays on."""
        try:
            self._listener = _listen(self._menu.data)
        except (OSError, AttributeError) as error:  # Windows has no AF_UNIX
            print(f"kiosk: the room will show this cabinet as stopped: {error}", file=sys.stderr)
        else:
            serve = partial(self._serve, self._listener)
            threading.Thread(target=serve, name="room link", daemon=True).start()

    def close(self) -> None:
        if listener := self._listener:
            self._listener = None
            for each in filter(None, (listener, self._bridge)):
                with suppress(OSError):
                    each.shutdown(socket.SHUT_RDWR)  # which wakes the thread
            listener.close()
            with suppress(OSError):
                (self._menu.data / link.SOCKET_NAME).unlink()

    def added_to(self, view: View) -> View:
        """The view, with the room's boards wherever the cabinet shows its own."""
        self._view = view
        if self._pages and view.free_play and view.mode is Mode.ATTRACT:
            return replace(view, boards=(*self._pages, *view.boards))
        return view

    def _serve(self, listener: socket.socket) -> None:
        while self._listener:
            try:
                self._bridge = bridge = listener.accept()[0]
            except OSError:
                return
            bridge.settimeout(SILENT_SECONDS)
            with suppress(OSError, msgspec.MsgspecError), bridge, bridge.makefile("rb") as lines:
                while line := lines.readline(link.LONGEST_LINE):
                    reply = self._answer(msgspec.json.decode(line, type=BridgeRequest))
                    bridge.sendall(msgspec.json.encode(reply, enc_hook=str.__str__) + b"\n")
            self._menu.bridge_status = BridgeStatus()

    def _answer(self, request: BridgeRequest) -> CabinetReply:
        from kiosk.room import board_pages, obey, report

        view = self._view
        assert view
        self._menu.bridge_status = request.status
        if request.boards != self._boards:
            self._boards, self._pages = request.boards, tuple(board_pages.pages(request.boards))
            self._worker.submit(Tick())
        for command, value in request.commands.items():
            self._worker.submit(Task(partial(self._obey, command, value)))
        low = HOPPER_LOW in view.faults or HOPPER_EMPTY in view.faults
        settings = obey.values_in(self._menu.settings)
        status = CabinetStatus(view.mode, view.game.name, view.faults, low, settings)
        if not request.wants_report:
            return CabinetReply(status)
        # The hall of fame replays its rounds, which a player at the table might feel.
        return CabinetReply(status, report.read(self._menu.data, view.mode is not Mode.PLAY))

    def _obey(self, command: RoomCommand, value: bool | int) -> None:
        from kiosk.room import obey

        menu = self._menu
        menu.settings = obey.obey(menu.cabinet, menu.config, menu.settings, command, value)


def _listen(data: Path) -> socket.socket:
    path = data / link.SOCKET_NAME
    path.unlink(missing_ok=True)  # a killed cabinet's, since this one holds the ledger's lock
    listener = socket.socket(socket.AF_UNIX)
    try:
        with link.address_in(data) as address:
            listener.bind(address)
        path.chmod(0o600)
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener
