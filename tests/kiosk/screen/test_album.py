import os

import pygame
import pytest

from kiosk.screen.art import album as albums
from kiosk.screen.art.album import Album
from kiosk.screen.art.pen import Pen

pytestmark = pytest.mark.usefixtures("display")

SPOILERS = {
    "emptied": lambda path: path.write_bytes(b""),
    "cut short": lambda path: path.write_bytes(path.read_bytes()[:-40]),
    "one byte changed": lambda path: path.write_bytes(path.read_bytes()[:-1] + b"\x01"),
    "a huge size": lambda path: path.write_bytes(b"\xff" * 400),
    "a size of nothing": lambda path: path.write_bytes(bytes(400)),
    "a folder": lambda path: path.unlink() or path.mkdir(),
    "a pipe": lambda path: path.unlink() or os.mkfifo(path),
}


class Artist:
    def __init__(self, folder):
        self.folder, self.drawn = folder, 0

    def pixels(self, ink="#C8142D80", opaque=False):
        album = Album()

        @album.keeps
        def swatch(pen, ink, opaque):
            self.drawn += 1
            picture = pen.block((30, 20), (ink, "#FFFFFF"))
            return picture.opaque() if opaque else picture

        with album.opened(self.folder):
            surface = swatch(Pen(1), ink, opaque).surface
        return pygame.image.tobytes(surface, "RGBA"), surface.get_masks()


@pytest.fixture
def artist(tmp_path):
    return Artist(tmp_path / "cache")


@pytest.mark.parametrize("opaque", [False, True])
def test_a_kept_picture_is_the_same_and_is_not_drawn_again(artist, opaque):
    assert artist.pixels(opaque=opaque) == artist.pixels(opaque=opaque)
    assert artist.drawn == 1


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoilt_file_is_drawn_again(artist, spoil):
    right = artist.pixels()
    spoil(*artist.folder.iterdir())
    assert artist.pixels() == right
    assert artist.drawn == 2


def test_another_subject_or_release_takes_the_files_place(artist, monkeypatch):
    assert artist.pixels() != artist.pixels("#1B4FC8")
    monkeypatch.setattr(albums, "_edition", lambda: "the next")
    artist.pixels("#1B4FC8")
    assert artist.drawn == 3
    assert len(list(artist.folder.iterdir())) == 1


def test_a_folder_that_cannot_be_made_does_not_matter(artist):
    artist.folder.write_text("a file")
    assert artist.pixels() == Artist(None).pixels()
