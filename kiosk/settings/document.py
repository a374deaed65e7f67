"""A config file's text: reading it, and finding the line that a key is on."""

import codecs
import json
import re
import tomllib
from collections import Counter
from decimal import Decimal
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from kiosk.errors import InputError, printable, spelling
from kiosk.fields import KeyPath, Problem

MOST_BYTES = 1_000_000
MOST_KEY_PARTS = 20

_PART = r"""(?:[\w-]+|"[^"\n]*"|'[^'\n]*')"""
_KEY = rf"{_PART}(?:\s*+\.\s*+{_PART})*+"
_HEADER = rf"\s*+(\[\[?)\s*+({_KEY})\s*+\]"
_ASSIGNMENT = rf"\s*+({_KEY})\s*+="
_LONG_KEY = re.compile(
    rf"(?:^|[{{,])[ \t\[]*+(?:{_PART}[ \t]*+\.[ \t]*+){{{MOST_KEY_PARTS}}}", re.MULTILINE
)
_MAY_HOLD_A_PASSWORD = r"(?i)pass|pwd|secret|broker.{0,200}@"

_SYNTAX_ADVICE = (
    (r"^\s*```", "delete this line, which belongs to the page that it was copied from"),
    (r"[^\S \t]|[\u200b\ufeff]", "retype it, as it has a no-break or invisible space"),
    (r"[“”‘’]", 'replace the curly quotes with straight ones (")'),  # noqa: RUF001
    (r"=\s*(True|TRUE|False|FALSE)\b", "write true and false in lower case"),
    (r'"[^"]*\\', "put text that has a backslash in single quotes ('...')"),
    (r"=\s*\d+,\d+\s*(#|$)", "write a decimal with a point, as in 0.10, and no sign for thousands"),
    (r"=\s*0\d", "leave out the leading zero"),
    (r"=\s*(?!true|false)[^\s\"'\[{\d]", 'put text in quotes, as in name = "text"'),
    (r"^\s*[\w-]+\s*:", "write key = value, with an equals sign"),
)


class Document(Struct, frozen=True, dict=True):  # the dict is for `_lines`
    """A config's text with plain line ends, and how its file was written."""

    name: str
    text: str
    encoding: str = "utf-8"
    big_endian_mark: bool = False  # Python would write UTF-16 or UTF-32 the other way round
    line_end: str = "\n"

    @classmethod
    def read(cls, path: Path) -> "Document":
        try:
            with path.open("rb") as file:
                data = file.read(MOST_BYTES + 1)
        except OSError as error:
            raise InputError(
                f"cannot read the config {path}: {error.strerror}. Check the path after --config."
            ) from None
        if len(data) > MOST_BYTES:
            raise InputError(f"{path} is over 1 MB, the limit for a config. Is it the right file?")
        try:
            text = data.decode(encoding := json.detect_encoding(data))
        except UnicodeDecodeError as error:
            line = error.object[: error.start].count(b"\n") + 1
            raise InputError(f"{path}:{line}: is not UTF-8 text; save the file as UTF-8") from None
        first_end = re.search(r"\r\n?|\n", text)
        plain = re.sub(r"\r\n?", "\n", text).rstrip("\x1a")
        big_endian = data.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE))
        return cls(str(path), plain, encoding, big_endian, first_end[0] if first_end else "\n")

    def encoded(self) -> bytes:
        """Its bytes, in the manner of the file that it was read from."""
        text = self.text.replace("\n", self.line_end)
        if self.big_endian_mark:
            return f"\ufeff{text}".encode(f"{self.encoding}-be")
        return text.encode(self.encoding)

    def parse(self) -> dict[str, object]:
        # tomllib takes quadratic time and memory over a long dotted key.
        if _LONG_KEY.search(self.text):
            raise InputError(f"{self.name}: a key has too many dots. Is it the right file?")
        try:
            return tomllib.loads(self.text, parse_float=Decimal)
        except tomllib.TOMLDecodeError as error:
            raise InputError(self._explain(str(error))) from None
        except (RecursionError, ValueError, ArithmeticError):
            raise InputError(f"{self.name}: a value is too long or too deeply nested") from None

    def describe(self, finding: Problem) -> str:
        path = _plain(finding.path)
        if path[1:2] == (0,) and path[:2] not in self._lines:
            path = path[:1] + path[2:]  # a lone [table] that stands for an array of one
        as_written = (*path[:-1], finding.path[-1])
        starts = (as_written, *(path[:length] for length in range(len(path), 0, -1)))
        line = next((self._lines[start] for start in starts if start in self._lines), None)
        return f"{self.name}:{line}: {finding}" if line else f"{self.name}: {finding}"

    @cached_property
    def _lines(self) -> dict[KeyPath, int]:
        """The line of each header and key, found by pattern, as tomllib keeps no positions."""
        found: dict[KeyPath, int] = {}
        repeats: Counter[KeyPath] = Counter()
        table: KeyPath = ()
        for number, line in enumerate(self.text.split("\n"), 1):
            if header := re.match(_HEADER, line):
                table = _plain(re.findall(_PART, header[2]))
                repeats[table] += header[1] == "[["
                if count := repeats[table[:1]]:
                    table = (table[0], count - 1, *table[1:])
                key = table
            elif assignment := re.match(_ASSIGNMENT, line):
                parts = re.findall(_PART, assignment[1])
                key = table + _plain(parts)
                found[*key[:-1], parts[-1].strip("\"'")] = number  # tells Volume from volume
            else:
                continue
            for length in range(1, len(key) + 1):
                found.setdefault(key[:length], number)
        return found

    def _explain(self, complaint: str) -> str:
        place = re.search(r" \(at (?:line (\d+), column \d+|end of document)\)$", complaint)
        lines = self.text.rstrip("\n").split("\n")
        number = min(int(place[1]), len(lines)) if place and place[1] else len(lines)
        line = lines[number - 1].strip()
        cause = printable(complaint[: place.start()] if place else complaint)
        advice = next(
            (fix for pattern, fix in _SYNTAX_ADVICE if re.search(pattern, lines[number - 1][:200])),
            "check its quotes and brackets",
        )
        if re.search("twice|overwrite|Duplicate", complaint):
            advice = "it is given twice, so keep one"
        shown = "" if re.search(_MAY_HOLD_A_PASSWORD, line) else f": {printable(line)}"
        return f"{self.name}:{number}: is not valid TOML ({cause}); {advice}{shown}"


def _plain(path: KeyPath | list[str]) -> KeyPath:
    return tuple(part if isinstance(part, int) else spelling(part.strip("\"'")) for part in path)
