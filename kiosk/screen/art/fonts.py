"""Finds a font for each letter: the one asked for, a bundled one, or one of the system's."""

import re
import unicodedata
import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from io import BytesIO
from itertools import chain, groupby
from pathlib import Path

import pygame
from msgspec import Struct
from pygame import freetype

from kiosk.screen.theme import CLASSIC

CAPITAL_HEIGHT = 0.71  # of the size asked for; a font whose capitals differ is scaled to match
NEAR_ENOUGH = 0.02
STAND_IN = "?"  # for a letter that no font has
PREFERRED = ("notosans", "dejavusans")  # they have the weight and the plainness of ours
# Of a line written as one letter for each character's direction: R, D for a digit, L, or a space.
RIGHT_TO_LEFT = re.compile("R(?:[^L]*[RD])?")
DIRECTIONS = {"R": "R", "AL": "R", "EN": "D", "AN": "D", "L": "L"}
# Scripts whose letters join or change places, which SDL does only if it is given their ISO codes.
SHAPED = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "SINHALA": "Sinh",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAI": "Thai",
}

_found: list[Path] = []  # system fonts that have served, so that one script keeps to one font
_in_memory: dict[Path, bytes] = {}


class Stretch(Struct, frozen=True):
    """A stretch of a line that has one font and one direction."""

    words: str
    path: Path
    right_to_left: bool = False
    script: str = ""  # if it needs shaping


@lru_cache(maxsize=512)
def runs(words: str, path: Path) -> tuple[Stretch, ...]:
    """The line's stretches, from left to right. A Latin font that lacks a letter gives way."""
    doubtful = path in _in_memory or not words.isascii()  # every bundled font has all of ASCII
    if doubtful and not all(has(path, one) for one in words if has(CLASSIC.heavy_font, one)):
        path = CLASSIC.heavy_font
    if words.isascii():
        return (Stretch(words, path),)
    found: list[Stretch] = []
    done = 0
    for stretch in RIGHT_TO_LEFT.finditer(_directions(words)):
        found += _by_font(words[done : stretch.start()], path, right_to_left=False)
        found += _by_font(words[slice(*stretch.span())], path, right_to_left=True)[::-1]
        done = stretch.end()
    return (*found, *_by_font(words[done:], path, right_to_left=False))


@lru_cache(maxsize=24)
def opened(path: Path, pixels: int, right_to_left: bool, script: str) -> pygame.font.Font:
    font = pygame.font.Font(_source(path), max(1, round(pixels * _enlargement(path))))
    if right_to_left:
        font.set_direction(pygame.DIRECTION_RTL)
    if script:
        font.set_script(script)
    return font


def keep_in_memory(files: dict[Path, bytes]) -> None:
    """An owner's fonts, whose files may be changed or removed while they are in use."""
    if files != _in_memory:
        _in_memory.clear()
        _in_memory.update(files)
        for known in (runs, opened, has, _font_with, _face, _enlargement):
            known.cache_clear()


def missing(words: str) -> str:
    """The letters that no font on this computer has, each once."""
    letters = (letter for letter in dict.fromkeys(words) if letter.isprintable())
    return "".join(letter for letter in letters if not _font_with(letter, CLASSIC.heavy_font))


@lru_cache(maxsize=4096)
def has(path: Path, letter: str) -> bool:
    face = _face(path)
    return bool(face and face.get_metrics(letter)[0])


def _source(path: Path) -> Path | BytesIO:
    return BytesIO(_in_memory[path]) if path in _in_memory else path


def _directions(words: str) -> str:
    """A mark, such as a vowel point, goes with the letter before it."""
    found = ""
    for kind in map(unicodedata.bidirectional, words):
        found += found[-1] if found and kind == "NSM" else DIRECTIONS.get(kind, " ")
    return found


def _by_font(words: str, path: Path, right_to_left: bool) -> list[Stretch]:
    def kind(letter: str) -> tuple[Path | None, bool, str]:
        script = SHAPED.get(unicodedata.name(letter, "").partition(" ")[0], "")
        return _font_with(letter, path), right_to_left and not letter.isdigit(), script

    return [
        Stretch("".join(letters), font, backwards, script) if font else Stretch(STAND_IN, path)
        for (font, backwards, script), letters in groupby(words, kind)
    ]


@lru_cache(maxsize=1024)
def _font_with(letter: str, path: Path) -> Path | None:
    if has(path, letter):
        return path
    font = next((font for font in chain(_found, _system_fonts()) if has(font, letter)), None)
    if font and font not in _found:
        _found.append(font)
    return font


def _system_fonts() -> Iterator[Path]:
    with warnings.catch_warnings(action="ignore"):  # with no fontconfig, there are simply none
        names = pygame.font.get_fonts()
    for name in sorted(names, key=lambda name: (not name.startswith(PREFERRED), len(name), name)):
        if path := pygame.font.match_font(name, bold=True):
            yield Path(path)


@lru_cache(maxsize=8)
def _face(path: Path) -> freetype.Font | None:
    """The font, small so that it is quick to question. None if it has only fixed sizes."""
    freetype.init()
    try:
        face = freetype.Font(_source(path), 8, ucs4=True)
    except (OSError, pygame.error):
        return None
    return face if face.scalable else None


@cache
def _enlargement(path: Path) -> float:
    if path in (CLASSIC.body_font, CLASSIC.heavy_font, *_found):
        return 1
    face = _face(path)
    if not face or not (capital := face.get_metrics("H", size=200)[0]):
        return 1
    height = capital[3] / 200
    return (
        1 if not height or abs(height - CAPITAL_HEIGHT) < NEAR_ENOUGH else CAPITAL_HEIGHT / height
    )
