"""Brings each catalogue up to date with the source, or starts one for another language.

Usage: python -m tools.languages [CODE...]
"""

import sys
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / "assets" / "languages"
KEYWORDS = {"tr": None, **{name: DEFAULT_KEYWORDS[name] for name in ("ngettext", "pgettext")}}
HEADER = "# Card Cabinet's screen. A language model made this translation: see docs/languages.md."


def messages() -> Catalog:
    """Every message in the source, with the files that it is in."""
    found = Catalog()
    for path in sorted(
        path for top in ("kiosk", "hardware") for path in (ROOT / top).rglob("*.py")
    ):
        for _, message, _, context in extract_from_file("python", path, KEYWORDS):
            found.add(message, locations=[(path.relative_to(ROOT).as_posix(), 0)], context=context)
    return found


def update(code: str, source: Catalog) -> int:
    """Rewrites one catalogue, and returns how many of its lines are still to be translated."""
    path = FOLDER / f"{code}.po"
    old = Catalog()
    if path.exists():
        with path.open("rb") as file:
            old = read_po(file)
    new, missing = Catalog(code, fuzzy=False), 0
    for line in source:
        if line.id:
            known = old.get(line.id, line.context)
            blank = ("",) * new.num_plurals if line.pluralizable else ""
            string = known.string if known and known.id == line.id else blank
            new.add(line.id, string, line.locations[:1], context=line.context).flags.clear()
            missing += string == blank
    with path.open("wb") as file:
        file.write(_header(new).encode())
        write_po(file, new, width=0, omit_header=True, include_lineno=False)
    return missing


def _header(catalogue: Catalog) -> str:
    """Without the dates that Babel would add, so that a run with nothing new changes nothing."""
    fields = (
        f"Language: {catalogue.locale}",
        "Content-Type: text/plain; charset=utf-8",
        f"Plural-Forms: {catalogue.plural_forms}",
    )
    return "\n".join([HEADER, 'msgid ""', 'msgstr ""', *(f'"{f}\\n"' for f in fields), "", ""])


if __name__ == "__main__":
    in_the_source = messages()
    for language in sys.argv[1:] or sorted(path.stem for path in FOLDER.glob("*.po")):
        print(f"{language}: {update(language, in_the_source)} lines to translate")
