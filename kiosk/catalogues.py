"""Reads `.po` files. A line that could not be shown is left out, so the one before it stands."""

import json
import re
from collections.abc import Callable, Iterable
from gettext import NullTranslations, c2py
from io import StringIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import PoFileError, read_po

from kiosk.errors import printable, quoted

MOST_BYTES = 2_000_000
COUNT = "n"  # a plural's forms may each show it or not, as in "one card"
UNQUOTED = re.compile(r'^[ \t]*(?:msg\S+[ \t]+|(?="))(?!".*"[ \t]*$)\S.*', re.MULTILINE)

Plural = Callable[[int], int]  # which form goes with a count


class Catalogue(NullTranslations):
    """The lines of some files, where a later file's replace an earlier one's."""

    def __init__(self, locale: str, paths: Iterable[Path]) -> None:
        super().__init__()
        self.faults: list[tuple[Path, str]] = []  # each sentence gives the cause and the fix
        self._lines: dict[tuple[str | None, str], str] = {}
        self._plurals: dict[str, tuple[Plural, tuple[str, ...]]] = {}
        for path in paths:
            try:
                self._read(locale, path)
            except OSError as error:
                self.faults.append((path, f"cannot read {path}: {error.strerror}. Check its owner"))
            except UnicodeError:
                self.faults.append((path, f"{path} is not UTF-8 text; save it as UTF-8"))
            except PoFileError as error:
                advice = "check its quotes, and that each msgid has a msgstr"
                self.faults.append(
                    (path, f"{path}:{error.lineno + 1}: is not a .po line; {advice}")
                )
            except (ValueError, LookupError, ArithmeticError, SyntaxError) as error:
                self.faults.append(
                    (path, f"{path} cannot be used ({printable(str(error))}); mend that")
                )

    @property
    def english(self) -> set[str]:
        """The msgid of each line."""
        return {*self._plurals, *(message for _, message in self._lines)}

    def gettext(self, message: str) -> str:
        return self._lines.get((None, message), message)

    def pgettext(self, context: str, message: str) -> str:
        return self._lines.get((context, message), message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if msgid1 not in self._plurals:
            return super().ngettext(msgid1, msgid2, n)
        plural, forms = self._plurals[msgid1]
        return forms[plural(n)]

    def _read(self, locale: str, path: Path) -> None:
        if not path.is_file() or path.stat().st_size > MOST_BYTES:
            raise ValueError("it must be a file of at most 2 MB")
        data = path.read_bytes()
        text = StringIO(data.decode(json.detect_encoding(data)), newline=None)
        if unquoted := UNQUOTED.search(whole := text.getvalue()):  # Babel would cut its ends off
            raise PoFileError("", Catalog(), unquoted[0], whole.count("\n", 0, unquoted.start()))
        catalogue = read_po(text, locale, abort_invalid=True)
        plural = c2py(catalogue.plural_expr)
        if not all(0 <= plural(n) < catalogue.num_plurals for n in range(1000)):
            raise ValueError("its Plural-Forms line picks a form that it lacks")
        for line in catalogue:
            if not line.id or line.fuzzy or not any(_all_of(line.string)):
                continue
            english, forms = _all_of(line.id), _all_of(line.string)
            if fault := _fault_in(line):
                self.faults.append((path, f"{path}:{line.lineno}: {quoted(english[0])} {fault}"))
            elif line.pluralizable:
                self._plurals[english[0]] = plural, forms
            else:
                self._lines[line.context, english[0]] = forms[0]


def _fault_in(line: Message) -> str:
    wanted = _placeholders(_all_of(line.id)[-1])
    optional = {f"{{{COUNT}}}"} if line.pluralizable else set()
    for form in _all_of(line.string):
        if not form:
            return "lacks one of its plural forms; give each a msgstr"
        if _placeholders(form) - optional != wanted - optional:
            listed = " and ".join(sorted(wanted))
            return f"must keep {listed}, with no other braces" if listed else "must have no braces"
    return ""


def _placeholders(template: str) -> set[str]:
    """Each as it is written, so that `{name.upper}` or `{name:9}` is not taken for `{name}`."""
    try:
        parts = list(Formatter().parse(template))
    except ValueError:
        return {"{"}
    return {
        f"{{{name}!}}" if form or conversion else f"{{{name}}}"
        for _, name, form, conversion in parts
        if name is not None
    }


def _all_of(strings: str | Iterable[str] | None) -> tuple[str, ...]:
    return (strings,) if isinstance(strings, str) else tuple(strings or ())
