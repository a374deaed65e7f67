"""Acceptors behind a microcontroller that prints one line of text for each coin."""

import re
from collections.abc import Mapping

DEFAULT_PATTERN = r"COIN:(\d+)"
LONGEST_LINE = 200
# After this long, noise that never ended in a newline no longer spoils the next line.
STALE_SECONDS = 0.5


def plain_code(code: str) -> str:
    """`5`, `05` and `5.00` are one code, and letter case is ignored."""
    code = code.strip().casefold()
    if number := re.fullmatch(r"0*([0-9]+?)(?:\.0*|(\.[0-9]*?[1-9])0*)?", code):
        return number[1] + (number[2] or "")
    return code


class LineDecoder:
    """The code is the pattern's first group, or the whole line if it has none."""

    def __init__(self, coins: Mapping[str, int], pattern: str) -> None:
        self._credits = {plain_code(code): credits for code, credits in coins.items()}
        self._pattern = re.compile(pattern, re.ASCII)
        self._line = b""
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[int]:
        """The credits of each coin that these bytes complete."""
        if now - self._heard_at > STALE_SECONDS and _text(self._line) is None:
            self._line = b""
        self._heard_at = now
        *lines, rest = re.split(rb"[\r\n]", self._line + data)
        self._line = rest[: LONGEST_LINE + 1]
        return [credits for line in lines if (credits := self._credits_of(line))]

    def _credits_of(self, line: bytes) -> int | None:
        text = _text(line)
        if not text or not (match := self._pattern.fullmatch(text)):
            return None
        return self._credits.get(plain_code(match[min(1, self._pattern.groups)] or ""))


def _text(line: bytes) -> str | None:
    """None for noise."""
    try:
        text = line.decode().strip(" \t")
    except UnicodeDecodeError:
        return None
    return text if len(line) <= LONGEST_LINE and text.replace("\t", " ").isprintable() else None
