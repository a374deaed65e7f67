"""The standard streams, made safe to use when they are closed, full or no longer read."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO

from kiosk.errors import InputError


class Output:
    """A stream that notes a failure in place of raising it, so that the command can finish."""

    def __init__(self, stream: TextIO) -> None:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")  # a serial console may be ASCII
        self.failure: OSError | None = None
        self.raises = False  # at the first failure only
        self._stream = stream
        self._is_a_terminal = stream.isatty()  # one that has hung up no longer says so

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        if text:  # unbuffered, even writing nothing can fail
            with self._noting_failure():
                self._stream.write(text)
        return len(text)

    def flush(self) -> None:
        with self._noting_failure():
            self._stream.flush()

    def finish(self) -> None:
        """Drops what cannot be written, or Python would try again at exit and change the status."""
        self.raises = False
        self.flush()
        if self.failure:
            with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
                os.dup2(nowhere.fileno(), self._stream.fileno())

    @property
    def complaint(self) -> str:
        """What went wrong with standard output. A reader that left, such as `head`, is no fault."""
        failure = self.failure
        if failure is None or isinstance(failure, ConnectionError):
            return ""
        if failure.errno == errno.EIO and self._is_a_terminal:
            return ""
        cause = f"cannot write to standard output: {failure.strerror}. Send it somewhere else."
        if failure.errno == errno.EBADF:
            cause = f"standard output is closed. To discard it, send it to {os.devnull}."
        return f"{cause} Any change that the command made is kept."

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            if self.failure is None:
                self.failure = error
                if self.raises:
                    raise


@contextmanager
def guarded() -> Iterator[Output]:
    """Guards all three, and gives standard output. Call it before any file is opened."""
    _hold_closed_descriptors()
    output, errors = Output(sys.stdout or _reopened(1)), Output(sys.stderr or _reopened(2))
    with redirect_stdout(output), redirect_stderr(errors):
        try:
            yield output
        finally:
            output.finish()
            errors.finish()


def stop_when_output_fails() -> None:
    """Makes lost output end the command, which would otherwise go on for ever, unseen."""
    if isinstance(sys.stdout, Output):
        sys.stdout.raises = True


def require_input() -> None:
    try:
        os.read(0, 0)
    except OSError as error:
        if error.errno == errno.EBADF:
            raise InputError(
                "standard input is closed. Run this at a terminal, or pipe its input to it."
            ) from None


def _hold_closed_descriptors() -> None:
    """Fills any closed standard stream, or the next file to be opened would become it."""
    # Each is opened the wrong way round, so that using it still fails.
    for descriptor, mode in enumerate((os.O_WRONLY, os.O_RDONLY, os.O_RDONLY)):
        try:
            os.fstat(descriptor)
        except OSError:
            os.set_inheritable(os.open(os.devnull, mode), True)  # it takes the lowest free number


def _reopened(descriptor: int) -> TextIO:
    """The stream, or a stand-in for one that was closed when Python started."""
    return open(descriptor, "w", encoding="utf-8", closefd=False)
