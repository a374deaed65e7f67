"""Finds coins' codes in the lines that arrive."""

import re
from collections.abc import Callable, Mapping
from contextlib import closing
from functools import partial

from hardware.line import pattern_process
from hardware.line.settings import DEFAULT_PATTERN, LONGEST_LINE, LineSettings, plain_code
from hardware.line.timed_pattern import TimedPattern
from hardware.serial_port.reader import SerialReader
from hardware.signals import Lost
from kiosk.errors import LONGEST_QUOTE
from kiosk.text import tr

# After this long, noise that never ended in a newline no longer spoils the next line.
STALE_SECONDS = 0.5


class LineDecoder:
    """Splits bytes into lines. A code is the pattern's first group, or else the whole line.

    A line that could not be matched goes to `unread`, with the reason. Close it after use.
    """

    def __init__(
        self,
        coins: Mapping[str, int],
        pattern: str,
        unlisted: Callable[[str], None] = lambda code: None,
        unread: Callable[[str, OSError], None] = lambda line, error: None,
    ) -> None:
        self._unlisted = unlisted
        self._unread = unread
        self._amounts = {plain_code(code): amount for code, amount in coins.items()}
        self._timed = TimedPattern(pattern)
        # The default cannot be slow, so it needs no second process.
        at_once = partial(pattern_process.code_in, pattern)
        self._match = at_once if pattern == DEFAULT_PATTERN else self._timed.code_in
        self._line = self._since_pause = b""
        self._heard_at = 0.0

    def feed(self, data: bytes, now: float) -> list[int]:
        if now - self._heard_at > STALE_SECONDS:
            self._since_pause = b""
        self._heard_at = now
        *endings, rest = re.split(rb"[\r\n]", data)
        found = []
        for ending in endings:
            code = self._code_in(self._line + ending, self._since_pause + ending)
            if code in self._amounts:
                found.append(self._amounts[code])
            elif code:
                self._unlisted(code)
            self._line = self._since_pause = b""
        self._line = (self._line + rest)[: LONGEST_LINE + 1]
        self._since_pause = (self._since_pause + rest)[: LONGEST_LINE + 1]
        return found

    def close(self) -> None:
        self._timed.close()

    def _code_in(self, whole: bytes, since_pause: bytes) -> str:
        """The line's code. Empty if it does not fit the pattern, or could not be matched."""
        # What came before a pause is the start of a slow line if that fits, else it is noise.
        for text in filter(None, map(_text, dict.fromkeys((whole, since_pause)))):
            try:
                if code := plain_code(self._match(text)):
                    return code
            except OSError as error:
                self._unread(text, error)
                break
        return ""


class LineDriver(SerialReader[LineSettings]):
    def _open_decoder(self) -> closing[LineDecoder]:
        coins, pattern = self._acceptor.coins, self._acceptor.pattern
        return closing(LineDecoder(coins, pattern, self._report_unlisted, self._report_unread))

    def _report_unread(self, line: str, error: OSError) -> None:
        shown = line if len(line) <= LONGEST_QUOTE else f"{line[:LONGEST_QUOTE]}..."
        if isinstance(error, TimeoutError):
            text = tr(
                '{device} sent "{line}", but its pattern took too long. Simplify pattern in the '
                "config. If that was money, it was not credited.",
                device=self._faults.title,
                line=shown,
            )
        else:
            text = tr(
                '{device} sent "{line}", but its pattern cannot run ({error}). '
                "If that was money, it was not credited.",
                error=str(error),
                device=self._faults.title,
                line=shown,
            )
        self._emit(Lost(self._name, text))


def _text(line: bytes) -> str | None:
    """The line as text, or None for noise."""
    try:
        text = line.decode().strip(" \t")
    except UnicodeDecodeError:
        return None
    return text if len(line) <= LONGEST_LINE and text.replace("\t", " ").isprintable() else None
