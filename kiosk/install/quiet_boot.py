"""Edits to the Pi's two boot files, which hide the rainbow, the logos and the kernel's messages."""

import re
from collections.abc import Collection
from pathlib import Path

CMDLINE, FIRMWARE_CONFIG = Path("/boot/firmware/cmdline.txt"), Path("/boot/firmware/config.txt")
WORDS = ("quiet", "loglevel=3", "logo.nologo", "vt.global_cursor_default=0", "consoleblank=0")
# [all] ends any section that is for one model only.
BLOCK = b"\n# Card Cabinet: no rainbow at power-on\n[all]\ndisable_splash=1\n"
_SAVED_BLOCK = re.compile(b"\r?\n".join(map(re.escape, BLOCK.split(b"\n"))))
_FIRST_LINE = re.compile(rb"\s*[^\r\n]*")  # the firmware reads no further


def words_to_add(cmdline: bytes) -> list[str]:
    """A setting that the builder has made already is left as it is."""
    given = {word.partition(b"=")[0] for word in _split(cmdline)[0].split()}
    return [word for word in WORDS if word.partition("=")[0].encode() not in given]


def with_words(cmdline: bytes, words: Collection[str]) -> bytes:
    line, rest = _split(cmdline)
    return b" ".join([line, *map(str.encode, words)]) + rest


def without_words(cmdline: bytes, words: Collection[str]) -> bytes:
    for word in words:
        cmdline = re.sub(b" " + re.escape(word.encode()) + rb"(?!\S)", b"", cmdline, count=1)
    return cmdline


def with_block(config: bytes) -> bytes:
    return config if _SAVED_BLOCK.search(config) else config + BLOCK


def without_block(config: bytes) -> bytes:
    before, *after = _SAVED_BLOCK.split(config, maxsplit=1)
    # Lines added since then were written under [all], and must stay so.
    return before + b"\n[all]\n" + after[0] if after and after[0].strip() else before


def _split(cmdline: bytes) -> tuple[bytes, bytes]:
    first = _FIRST_LINE.match(cmdline)
    assert first
    return first[0], cmdline[first.end() :]
