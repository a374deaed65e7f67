"""A disk with a write cache that a power cut empties, served to qemu over NBD.

Killing qemu alone would lose only the guest's memory: this computer would still save every write
that had reached the virtual disk, flushed or not.
"""

import os
import socket
import struct
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

GREETING = struct.Struct(">8sQQI124x")
REQUEST, REPLY = struct.Struct(">IHHQQI"), struct.Struct(">IIQ")
OLD_STYLE, REPLY_MAGIC, CAN_FLUSH = 0x420281861253, 0x67446698, 0b101
READ, WRITE, DISCONNECT, FLUSH = range(4)
SECTOR = 512


class Disk:
    def __init__(self, image: Path) -> None:
        self._file = os.open(image, os.O_RDWR)
        self._cache: dict[int, bytes] = {}  # by offset
        self._lock = threading.Lock()
        self.ignores_flushes = False
        self.dies_at_next_flush = False
        self.dead = threading.Event()

    def read(self, offset: int, length: int) -> bytes:
        data = bytearray(os.pread(self._file, length, offset))
        for start in range(0, length if self._cache else 0, SECTOR):
            if cached := self._cache.get(offset + start):
                data[start : start + SECTOR] = cached
        return bytes(data)

    def write(self, offset: int, data: bytes) -> None:
        for start in range(0, len(data), SECTOR):
            self._cache[offset + start] = data[start : start + SECTOR]

    def flush(self) -> None:
        if self.dies_at_next_flush and self._cache:
            self.dead.set()
        elif not self.ignores_flushes:
            self._empty_cache(lambda: True)

    def cut_power(self, survives: Callable[[], bool]) -> int:
        """Asks `survives` of each unflushed sector, and returns how many were lost."""
        with self._lock:
            self.dead.set()
            lost = self._empty_cache(survives)
            os.close(self._file)
            return lost

    def serve(self, line: socket.socket) -> None:
        size = os.fstat(self._file).st_size
        with suppress(ConnectionError), line.makefile("rb") as requests:
            line.sendall(GREETING.pack(b"NBDMAGIC", OLD_STYLE, size, CAN_FLUSH))
            while len(header := requests.read(REQUEST.size)) == REQUEST.size:
                _, _, kind, handle, offset, length = REQUEST.unpack(header)
                data = requests.read(length) if kind == WRITE else b""
                with self._lock:
                    if self.dead.is_set() or kind == DISCONNECT:
                        return
                    answer = self.read(offset, length) if kind == READ else b""
                    if kind == WRITE and len(data) == length:
                        self.write(offset, data)
                    elif kind == FLUSH:
                        self.flush()
                if not self.dead.is_set():
                    line.sendall(REPLY.pack(REPLY_MAGIC, 0, handle) + answer)

    def _empty_cache(self, survives: Callable[[], bool]) -> int:
        saved = [(offset, sector) for offset, sector in self._cache.items() if survives()]
        for offset, sector in saved:
            os.pwrite(self._file, sector, offset)
        lost = len(self._cache) - len(saved)
        self._cache.clear()
        return lost
