"""An owner's regular expression, matched in another process under a time limit.

A match can take years, and `re` holds up every thread and cannot be stopped from one. Engines that
can be stopped read some patterns differently, so it is still `re` that matches.
"""

import contextlib
import json
import subprocess
import sys

from hardware.line import pattern_process

MATCH_SECONDS = 0.25
TRIES = 2  # a stalled machine or a signal can end one try of a quick match


class TimedPattern:
    """Asks a process that starts with the first line, and again after any line that ended it."""

    def __init__(self, pattern: str) -> None:
        self._pattern = pattern
        self._process: subprocess.Popen[bytes] | None = None

    def code_in(self, line: str) -> str:
        """As `pattern_process.code_in`. Raises TimeoutError, or OSError if it cannot start."""
        request = json.dumps([self._pattern, line, MATCH_SECONDS]).encode() + b"\n"
        for _ in range(TRIES):
            if answer := self._ask(request):
                return str(json.loads(answer))
            self.close()
        raise TimeoutError

    def close(self) -> None:
        if process := self._process:
            self._process = None
            process.kill()
            process.communicate()

    def _ask(self, request: bytes) -> bytes:
        """The process's answer, or empty if it ended instead."""
        self._process = process = self._process or subprocess.Popen(
            [sys.executable, "-I", "-S", pattern_process.__file__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        assert process.stdin and process.stdout
        with contextlib.suppress(OSError):  # it has gone, as the read will show
            process.stdin.write(request)
            process.stdin.flush()
        return process.stdout.readline()
