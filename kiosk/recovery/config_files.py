"""The files that a config refers to beside itself: pictures, themes, languages and the like."""

import os
import shutil
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import islice
from pathlib import Path

from kiosk.errors import InputError, printable, spelling
from kiosk.languages import OWNERS_FOLDER
from kiosk.recovery import synced_files
from kiosk.settings.document import Document
from kiosk.settings.owner_files import in_any_case
from kiosk.settings.theme_folder import PICTURE_ENDINGS, THEME_FILE, THEMES
from kiosk.text import figure, tr

KEYS = ("pictures", "logo", "theme", "ca-file")  # paths; password_file must never be copied
FOLDERS = (THEMES, OWNERS_FOLDER)  # which need no key. Each thing in them comes and goes alone
MOST_FILES, MOST_MEGABYTES = 2000, 200


def named(document: Document, home: Path, source: Path) -> list[Path]:
    """Each file or folder, as a path from `home`, the config's folder. One outside it is absolute.

    `source` is where they are now. They need not exist.
    """
    found: set[Path] = set()
    written: list[str] = []
    for folder in FOLDERS:
        with suppress(OSError):
            inside = in_any_case(source / folder).iterdir()
            found |= {path.relative_to(source) for path in inside}
    with suppress(InputError):  # loading it will say what is wrong
        written += _values(document.parse())
    for value in written:
        path = Path(os.path.normpath(home / os.path.expanduser(value)))  # noqa: PTH111
        if path.name.lower() == THEME_FILE and path.parent != home:  # it stands for its folder
            path = path.parent
        if path == home:
            found |= {Path(p.name) for p in source.iterdir() if p.suffix.lower() in PICTURE_ENDINGS}
        elif path.is_relative_to(home):
            found.add(in_any_case(source / path.relative_to(home)).relative_to(source))
        else:
            found.add(path)
    wanted = {path for path in found if not any(map(_is_hidden, (path.parts[0], path.name)))}
    return sorted(path for path in wanted if wanted.isdisjoint(path.parents))


def copy(paths: Iterable[Path], source: Path, target: Path) -> list[Path]:
    """Copies those that exist. Returns those left out: outside, past the limits, or failing."""
    left_out, files_left, bytes_left = [], MOST_FILES, MOST_MEGABYTES * 1_000_000
    for path in (path for path in paths if os.path.exists(source / path)):  # noqa: PTH110
        if path.is_absolute():
            left_out.append(path)
            continue
        try:
            files = list(islice(_files(source / path), files_left + 1))
            size = sum(file.stat().st_size for file in files)
            if len(files) > files_left or size > bytes_left:
                left_out.append(path)
                continue
            files_left, bytes_left = files_left - len(files), bytes_left - size
            for file in files:
                synced_files.write(target / file.relative_to(source), file.read_bytes())
        except OSError:
            shutil.rmtree(target / path, ignore_errors=True)
            left_out.append(path)
    return left_out


def left_out_notice(paths: Iterable[Path]) -> str:
    if not (listed := ", ".join(map(str, paths))):
        return ""
    return tr(
        "Could not copy {paths}. The config's own files must be in its folder, be readable,"
        " and come to no more than {files} files and {size} MB.",
        paths=printable(listed),
        files=figure(MOST_FILES),
        size=figure(MOST_MEGABYTES),
    )


def _values(table: Mapping[str, object]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _values(value)
        elif isinstance(value, str) and spelling(key) in KEYS and "\0" not in value:
            yield value.strip().replace("\\", "/")


def _is_hidden(name: str) -> bool:
    return name.startswith(".")


def _files(path: Path) -> Iterator[Path]:
    """Without hidden ones, such as those that a Mac leaves on a stick."""
    if path.is_file():
        yield path
    for folder, folders, names in os.walk(path):
        folders[:] = [name for name in folders if not _is_hidden(name)]
        found = (Path(folder, name) for name in names if not _is_hidden(name))
        yield from filter(Path.is_file, found)
