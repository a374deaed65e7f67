"""The languages that the screen can speak: which there are, and loading one.

A language is a gettext `.po` file. Ours come first, and the owner's lines, from `languages` beside
the config, are laid over them. English has none, and loads nothing.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from kiosk.bundled_files import bundled
from kiosk.errors import InputError, nearest, quoted, spelling
from kiosk.fields import wrong
from kiosk.text import ENGLISH, Language

OWNERS_FOLDER = "languages"
BUILT_IN = {"en": "English", "de": "Deutsch", "es": "Español", "fr": "Français", "pl": "Polski"}
IN_ENGLISH = {"de": "German", "es": "Spanish", "fr": "French", "pl": "Polish"}
_NAMES = {spelling(name): code for code, name in (*BUILT_IN.items(), *IN_ENGLISH.items())}
_CODE = re.compile(r"([a-z]{2,3})(?:-([a-z]{2}|[0-9]{3}))?(?:\.utf-?8)?")


def language_code(value: object) -> str:
    """Reads "de", "de-at" or "German", as "de", "de_AT" or "de"."""
    wanted = f'a language such as {", ".join(map(quoted, BUILT_IN))} or "de_AT"'
    if not isinstance(value, str):
        raise wrong(value, wanted)
    if found := _CODE.fullmatch(_NAMES.get(spelling(value), spelling(value))):
        code = f"{found[1]}_{found[2].upper()}" if found[2] else found[1]
        if code in BUILT_IN or _is_known(code):
            return code
    if meant := nearest(value, _NAMES):
        raise InputError(f"unknown language {quoted(value)}; did you mean {quoted(_NAMES[meant])}?")
    raise wrong(value, wanted)


def choices(folder: Path) -> dict[str, str]:
    """Each language that has a catalogue, by its code, with its own name for itself."""
    found = dict(BUILT_IN)
    for code, _ in _catalogues_in(folder):
        if (code := code.partition("_")[0]) not in found:
            from babel import Locale

            found[code] = str(Locale(code).display_name).title()
    return found


def catalogue_files(code: str, folder: Path) -> list[Path]:
    """Those that make up a language. A later one's lines replace an earlier one's."""
    files = [*_catalogues_in(bundled("assets")), *_catalogues_in(folder)]
    names = dict.fromkeys((code.partition("_")[0], code))
    return [path for name in names for its_code, path in files if its_code == name]


def load(code: str | None, folder: Path) -> tuple[Language, list[tuple[Path, str]]]:
    """The language, and each thing that had to be left out: its file, and a sentence."""
    if code is None or (not (files := catalogue_files(code, folder)) and code == "en"):
        return ENGLISH, []
    from kiosk.catalogues import Catalogue

    catalogue = Catalogue(code, files)
    return Language(code, catalogue), catalogue.faults


def _catalogues_in(home: Path) -> Iterator[tuple[str, Path]]:
    """Those in its `languages` folder, in whatever letter case."""
    with suppress(OSError):
        folders = [path for path in home.iterdir() if path.name.lower() == OWNERS_FOLDER]
        for path in sorted(path for folder in folders for path in folder.iterdir()):
            with suppress(InputError):
                if path.suffix.lower() == ".po":
                    yield language_code(path.stem), path


def _is_known(code: str) -> bool:
    from babel.localedata import exists

    return exists(code)
