"""Text as people's editors save it."""

import codecs

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)


def too_short_to_tell(start: bytes) -> bool:
    """Whether more bytes could change what `encoding_of` says. Never so for a whole line."""
    half_a_mark = any(mark != start and mark.startswith(start) for mark, _ in _MARKS)
    return half_a_mark or (len(start) < 2 and start not in (b"\n", b"\r"))


def encoding_of(start: bytes) -> tuple[str, int]:
    """The encoding that these first bytes suggest, and the length of their byte-order mark."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding, len(mark)
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le", 0
    return "utf-8", 0
