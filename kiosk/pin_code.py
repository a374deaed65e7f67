"""The service menu's two PINs. Each is a run of Hold buttons, written as the digits 1 to 5."""

import hashlib
import hmac
import os
import secrets
from contextlib import suppress
from pathlib import Path

KEY, ATTENDANT_KEY = ("service", "pin_hash"), ("service", "attendant_pin_hash")
DIGITS = "12345"
SHORTEST, LONGEST = 4, 12
FREE_TRIES = 3
FIRST_DELAY_SECONDS, LONGEST_DELAY_SECONDS = 30, 900
TRIES_NAME = "wrong-pins"
MOST_COUNTED = 20


def hashed(pin: str, salt: bytes | None = None) -> str:
    salt = salt or secrets.token_bytes(16)
    digest = hashlib.scrypt(pin.encode(), salt=salt, n=2**13, r=8, p=1, dklen=32)
    return f"scrypt${salt.hex()}${digest.hex()}"


def matches(pin: str, pin_hash: str | None) -> bool:
    if not pin_hash:
        return False
    salt = bytes.fromhex(pin_hash.split("$")[1])
    return hmac.compare_digest(hashed(pin, salt), pin_hash.lower())


class WrongTries:
    """Wrong tries in a row. They are kept on disk, so pulling the plug only restarts the delay."""

    def __init__(self, folder: Path, now: float) -> None:
        self._file = folder / TRIES_NAME
        self._latest_at = now
        self._wrong = 0
        with suppress(OSError):
            self._wrong = min(MOST_COUNTED, self._file.stat().st_size)
        self._before = self._wrong, now

    def seconds_to_wait(self, now: float) -> float:
        if self._wrong < FREE_TRIES:
            return 0
        delay = min(LONGEST_DELAY_SECONDS, FIRST_DELAY_SECONDS << (self._wrong - FREE_TRIES))
        return max(0, self._latest_at + delay - now)

    def count(self, now: float) -> None:
        self._before = self._wrong, self._latest_at
        self._store(min(MOST_COUNTED, self._wrong + 1), now)

    def take_back(self) -> None:
        """Undoes the last `count` alone, so that the attendant's PIN buys no more guesses."""
        self._store(*self._before)

    def forget(self) -> None:
        self._wrong = 0
        with suppress(OSError):
            self._file.unlink()

    def _store(self, wrong: int, latest_at: float) -> None:
        self._wrong, self._latest_at = wrong, latest_at
        with suppress(OSError), self._file.open("ab") as file:
            file.truncate(self._wrong)  # the count is its length, which a power cut cannot tear
            os.fsync(file.fileno())
