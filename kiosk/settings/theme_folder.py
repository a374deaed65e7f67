"""Reads an owner's theme folder. A part that cannot be used is noted and left out."""

# ruff: noqa: PTH112, PTH113  (Path's own tests raise where a folder may not be read)

import os
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from kiosk.bundled_files import bundled
from kiosk.errors import InputError, printable, spelling, unknown
from kiosk.fields import Fields, Problems, choice, wrong
from kiosk.settings.card_pictures import check_picture
from kiosk.settings.document import MOST_BYTES, Document
from kiosk.settings.owner_files import check_file, existing, in_any_case, listed, named
from kiosk.settings.screen import BUILT_IN_THEMES, relative_path

THEME_FILE, THEMES, SLIDES, SOUNDS = "theme.toml", "themes", "slides", "sounds"
COLOURS = (
    *("backdrop", "panel", "text", "accent", "trim", "sign", "win", "keys"),
    *("pay_table", "pay_table_text", "felt", "card_back"),
)
FONTS = ("body", "heavy", "title")
HOMES = {
    "based_on": "above the first [heading]",
    **dict.fromkeys(COLOURS, "under [colours]"),
    **dict.fromkeys(FONTS, "under [fonts]"),
}
PICTURES = ("logo", "card-back", "backdrop")
PICTURE_ENDINGS, FONT_ENDINGS = (".png", ".jpg", ".jpeg"), (".ttf", ".otf")
MOST_SLIDES, LEAST_RATE = 50, 8000
MOST_FONT_BYTES, MOST_SOUND_BYTES = 10_000_000, 2_000_000


@dataclass
class ThemeFolder:
    based_on: str = BUILT_IN_THEMES[0]
    colours: dict[str, str] = field(default_factory=dict)
    fonts: dict[str, Path] = field(default_factory=dict)
    pictures: dict[str, Path] = field(default_factory=dict)
    sounds: dict[str, Path] = field(default_factory=dict)
    slides: list[Path] = field(default_factory=list)  # each is examined only when it is shown
    faults: list[tuple[Path, str]] = field(default_factory=list)  # a file, its cause and its fix
    unused: list[str] = field(default_factory=list)  # about files that are probably misnamed

    @contextmanager
    def noting(self, path: Path) -> Iterator[None]:
        """An InputError in the block is noted as this file's fault, and ends only the block."""
        try:
            yield
        except InputError as error:
            self.faults.append((path, str(error)))


def read_theme(theme: str | Path, logo: Path | None) -> ThemeFolder:
    """The parts that `[screen]` asks for: a built-in theme or a folder, and perhaps a logo."""
    parts = ThemeFolder()
    if isinstance(theme, str):
        parts.based_on = theme
    else:
        with parts.noting(theme):
            _read_folder(parts, theme_folder(theme))
    if logo:
        with parts.noting(logo):
            check_picture(found := existing(logo))
            parts.pictures["logo"] = found
    return parts


def theme_folder(path: Path) -> Path:
    """The folder that is meant, which may be in `themes`. Its theme.toml stands for it too."""
    if path.name.lower() == THEME_FILE:
        path = path.parent
    for place in (path, path.parent / THEMES / path.name):
        if os.path.isdir(found := in_any_case(place)):
            return found
    names = (*BUILT_IN_THEMES, *(folder.name for folder in theme_folders(path.parent)))
    advice = unknown("theme", path.name, names)
    raise InputError(f"screen.theme: no folder can be read at {named(path)}: {advice}")


def theme_folders(home: Path) -> list[Path]:
    """Every folder in `themes`, and those beside it that have a theme.toml."""
    found: list[Path] = []
    with suppress(InputError):
        found += filter(os.path.isdir, listed(in_any_case(home / THEMES)))
    with suppress(InputError):
        found += (path for path in listed(home) if os.path.isfile(in_any_case(path / THEME_FILE)))
    return found


def _read_folder(parts: ThemeFolder, folder: Path) -> None:
    paths = listed(folder)
    readers: dict[str, Callable[[Path], None]] = {
        THEME_FILE: lambda path: _read_theme_file(parts, path),
        SLIDES: lambda path: _read_slides(parts, path),
        SOUNDS: lambda path: _read_sounds(parts, path),
    }
    for path in paths:
        if read := readers.get(path.name.lower()):
            with parts.noting(path):
                read(path)
    media = [path for path in paths if path.suffix.lower() in PICTURE_ENDINGS]
    media += [path for path in paths if spelling(path.stem) in PICTURES and path not in media]
    for name, path in _by_name(parts, media, "picture", PICTURES).items():
        with parts.noting(path):
            check_picture(path)
            parts.pictures[name] = path
    for path in paths:
        if advice := _advice(parts, path):
            parts.unused.append(f"{named(path)} is not used; {advice}")


def _advice(parts: ThemeFolder, path: Path) -> str:
    """What to do with a file that is of no use where it is."""
    name = path.name.lower()
    if name.endswith(FONT_ENDINGS) and path not in parts.fonts.values() and not parts.faults:
        return f"name it under [fonts] in {THEME_FILE}"
    if name.endswith((".wav", ".mp3", ".ogg")):
        return f"sounds go in a folder called {SOUNDS}"
    if ".toml" in name and name not in (THEME_FILE, "cabinet.toml"):
        return f"only {THEME_FILE} is read"
    if f"{name}s" in (SLIDES, SOUNDS):
        return f"call it {name}s"
    return ""


def _read_theme_file(parts: ThemeFolder, path: Path) -> None:
    check_file(path, MOST_BYTES)
    document, problems = Document.read(path), Problems()
    root = Fields(document.parse(), problems)
    parts.based_on = root.get("based_on", choice("theme", BUILT_IN_THEMES), parts.based_on)

    def font(value: object) -> Path:
        check_file(found := existing(relative_path(path.parent)(value)), MOST_FONT_BYTES)
        return found

    colours, fonts = root.table("colours"), root.table("fonts")
    parts.colours = {key: found for key in COLOURS if (found := colours.get(key, _colour, None))}
    parts.fonts = {key: file for key in FONTS if (file := fonts.get(key, font, None))}
    colours.finish("colour")
    fonts.finish("font")
    root.finish()
    for fault in problems.faults:
        key = spelling(str(fault.path[-1])).replace("-", "_")
        if fault.stray and key in HOMES:
            fault = replace(fault, message=f"belongs {HOMES[key]}; move it there")
        parts.faults.append((path, document.describe(fault)))


def _colour(value: object) -> str:
    from PIL import ImageColor

    written = "".join(value.split()) if isinstance(value, str) else ""
    for attempt in (written, f"#{written}"):
        with suppress(ValueError):  # which one with an opacity raises too
            red, green, blue = ImageColor.getrgb(attempt)  # type: ignore[misc]
            return "#" + bytes((red, green, blue)).hex().upper()
    raise wrong(value, 'a colour in quotes, such as "#0B5D3B" or "darkgreen"')


def _read_slides(parts: ThemeFolder, folder: Path) -> None:
    slides = listed(folder)
    parts.slides = slides[:MOST_SLIDES]
    if len(slides) > MOST_SLIDES:
        raise InputError(f"{named(folder)} has over {MOST_SLIDES} slides; remove the rest")


def _read_sounds(parts: ThemeFolder, folder: Path) -> None:
    names = sorted(path.stem for path in bundled("assets", "sounds").glob("*.wav"))
    for name, path in _by_name(parts, listed(folder), "sound", names).items():
        with parts.noting(path):
            check_file(path, MOST_SOUND_BYTES)
            if _sample_rate(path) < LEAST_RATE:  # any other could unpack to hours of sound
                raise InputError(
                    f"{named(path)} is not a WAV file of 8 kHz or more; save it as one"
                )
            parts.sounds[name] = path


def _sample_rate(path: Path) -> int:
    """A WAV file's, or else 0. Python's `wave` would refuse the 24-bit files that SDL plays."""
    with suppress(OSError):
        if header := re.match(rb"(?s)RIFF.{4}WAVE.*?fmt .{8}(.{4})", path.read_bytes()):
            return int.from_bytes(header[1], "little")
    return 0


def _by_name(
    parts: ThemeFolder, paths: list[Path], what: str, names: Collection[str]
) -> dict[str, Path]:
    found: dict[str, Path] = {}
    for path in paths:
        name = spelling(path.stem)
        if name not in names:
            parts.unused.append(f"{named(path)} is not used: {unknown(what, path.stem, names)}")
        elif found.setdefault(name, path) != path:
            used = printable(found[name].name)
            parts.unused.append(f"{named(path)} is not used, as there is {used} too; keep one")
    return found
