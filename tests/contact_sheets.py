"""Draws every scene at every size onto contact sheets, and every animation onto film strips.

Usage: python -m tests.contact_sheets FOLDER [--animation FILE] [--language CODE] [--theme THEME]
       [NAME...]

A name is a tour's, a size, or "films". A language is a code, or "pseudo" for the tests' own.
A theme is a built-in one's name, or a folder.
"""

import math
from argparse import ArgumentParser
from pathlib import Path

import pygame
from PIL import Image

from kiosk import languages
from kiosk.screen.theme import CLASSIC
from tests import films, tour
from tests.pseudo_language import PSEUDO
from tests.screen_rig import ScreenRig

SIZES = ("800x480", "1024x768", "1920x1080", "1080x1920")
SHEET_WIDTH, CAPTION, GAP, MOST_PICTURES = 2400, 30, 8, 12
STRIP_SIZE, STRIP_FRAMES, STRIP_COLUMNS = "800x450", 10, 5
ANIMATION_SIZE, FRAME_SECONDS = "800x450", 0.05


def snapshot(columns):
    """The display, at the size of one of so many columns."""
    display, width = pygame.display.get_surface(), (SHEET_WIDTH - GAP) // columns - GAP
    return pygame.transform.smoothscale(display, (width, display.height * width // display.width))


def save_sheets(path, pictures, columns, most=MOST_PICTURES):
    width, height = pictures[0][1].size
    font = pygame.font.Font(CLASSIC.body_font, 22)
    for number, first in enumerate(range(0, len(pictures), most), 1):
        some = pictures[first : first + most]
        rows = math.ceil(len(some) / columns)
        sheet = pygame.Surface((SHEET_WIDTH, rows * (height + CAPTION) + GAP))
        sheet.fill("#3A3A3A")
        for place, (name, picture) in enumerate(some):
            row, column = divmod(place, columns)
            x, y = GAP + column * (width + GAP), row * (height + CAPTION)
            sheet.blit(font.render(name, True, "white"), (x, y + 3))
            sheet.blit(picture, (x, y + CAPTION))
        pygame.image.save(sheet, path.with_name(f"{path.name}-{number}.png"))


def contact_sheets(folder, size, tours):
    across, down = map(int, size.split("x"))
    columns = 6 if down > across else 3
    pictures = [
        (f"{walk.__name__}: {name}", snapshot(columns)) for walk in tours for name in walk(size)
    ]
    save_sheets(folder / size, pictures, columns)


def film_strips(folder):
    frames = []
    for film in films.FILMS:
        for rig, name, seconds in film(STRIP_SIZE):
            gap = seconds / STRIP_FRAMES
            for frame in range(1, STRIP_FRAMES + 1):
                rig.wait(gap)
                frames.append((f"{name}, {frame * gap:.2f} s", snapshot(STRIP_COLUMNS)))
    save_sheets(folder / "films", frames, STRIP_COLUMNS, most=4 * STRIP_FRAMES)


def animation(path):
    frames = []
    for rig, _, seconds in films.real_play(ANIMATION_SIZE):
        for _ in range(round(seconds / FRAME_SECONDS)):
            rig.wait(FRAME_SECONDS)
            frames.append(Image.frombytes("RGB", rig.picture.size, rig.pixels))
    options = {"duration": round(1000 * FRAME_SECONDS), "loop": 0, "quality": 82, "kmax": 0}
    frames[0].save(path, save_all=True, append_images=frames[1:], **options)


def main():
    tours = {walk.__name__: walk for walk in tour.TOURS}
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--animation", type=Path)
    parser.add_argument("--language")
    parser.add_argument("--theme", default="")
    options = parser.parse_intermixed_args()
    folder, names = options.folder, options.names
    if not set(names) <= set(known := [*tours, *SIZES, "films"]):
        parser.error(f"the names are {', '.join(known)}")
    code = options.language
    ScreenRig.language = PSEUDO if code == "pseudo" else languages.load(code, folder)[0]
    ScreenRig.theme = options.theme
    folder.mkdir(parents=True, exist_ok=True)
    (folder / ".gitignore").write_text("*\n")
    if names != ["films"]:
        for size in [size for size in SIZES if size in names] or SIZES:
            contact_sheets(folder, size, [tours[n] for n in names if n in tours] or tour.TOURS)
    if not names or "films" in names:
        film_strips(folder)
    if options.animation:
        animation(options.animation)


if __name__ == "__main__":
    main()
