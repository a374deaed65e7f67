"""Single keys from a terminal, with no Enter after them."""

import contextlib
import os
import re
import termios
import threading
import tty
from collections.abc import Callable, Iterator

CTRL_C, CTRL_D = "\x03", "\x04"
_KEY = re.compile(r"\x1b\[\[?[0-?]*[ -/]*[@-~]|\x1bO.|\r\n|.", re.DOTALL)
_ARROWS = {"A": "up", "B": "down", "C": "right", "D": "left", "H": "home", "F": "end"}
_EDITING = ("home", "insert", "delete", "end", "page up", "page down")
_NAMES = {
    " ": "space",
    "\r": "return",
    "\n": "return",
    "\r\n": "return",
    "\t": "tab",
    "\x7f": "backspace",
    "\b": "backspace",
    **{f"\x1b{mode}{letter}": name for mode in "[O" for letter, name in _ARROWS.items()},
    **{f"\x1bO{letter}": f"f{number}" for number, letter in enumerate("PQRS", 1)},
    **{f"\x1b[[{letter}": f"f{number}" for number, letter in enumerate("ABCDE", 1)},  # Linux's
    **{f"\x1b[{code}~": f"f{number}" for number, code in enumerate(range(11, 15), 1)},  # PuTTY's
    **{f"\x1b[{code}~": name for code, name in enumerate(_EDITING, 1)},
    **{f"\x1b[{code}~": f"f{n}" for n, code in enumerate((15, 17, 18, 19, 20, 21, 23, 24), 5)},
}


def key_names(typed: str) -> Iterator[str]:
    """The keys in some input. An escape sequence is one, so its letters press no button."""
    return (_NAMES.get(key, key.lower()) for key in _KEY.findall(typed))


class Keyboard:
    def __init__(self, descriptor: int, on_key: Callable[[str | None, str], None]) -> None:
        """Starts reading. `on_key` is given each key's name, or None to quit, and what it types."""
        self._descriptor = descriptor
        self._on_key = on_key
        self._mode = termios.tcgetattr(descriptor)
        self._take_over()
        threading.Thread(target=self._read, name="keyboard", daemon=True).start()

    def _take_over(self) -> None:
        with contextlib.suppress(termios.error, OSError):
            tty.setcbreak(self._descriptor, termios.TCSANOW)
            mode = termios.tcgetattr(self._descriptor)
            # Ctrl-Z would stop the coin drivers too, Ctrl-\ would leave the terminal in this
            # mode, and Ctrl-S would block the loop.
            off = bytes([os.fpathconf(self._descriptor, "PC_VDISABLE")])
            mode[tty.CC][termios.VSUSP] = mode[tty.CC][termios.VQUIT] = off
            mode[tty.IFLAG] &= ~termios.IXON
            termios.tcsetattr(self._descriptor, termios.TCSANOW, mode)

    def close(self) -> None:
        with contextlib.suppress(termios.error):  # the line may have hung up
            termios.tcsetattr(self._descriptor, termios.TCSAFLUSH, self._mode)

    def _read(self) -> None:
        with contextlib.suppress(OSError):
            while data := os.read(self._descriptor, 256):
                text = data.decode(errors="replace")
                for name, key in zip(key_names(text), _KEY.findall(text), strict=True):
                    self._on_key(None if name in (CTRL_C, CTRL_D) else name, key)
        self._on_key(None, "")
