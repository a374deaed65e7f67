import os
from queue import SimpleQueue

import pygame
import pytest

from kiosk.screen.art import disk_cache as disk_caches
from kiosk.screen.art.disk_cache import DiskCache
from kiosk.screen.art.pen import Pen
from tests.screen_rig import ScreenRig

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


class Drawer:
    def __init__(self, folder, reads_ahead=False):
        self.folder, self.reads_ahead, self.drawn = folder, reads_ahead, 0

    def pixels(self, ink="#C8142D80", opaque=False):
        disk_cache = DiskCache()
        if self.reads_ahead:
            disk_cache.read_ahead(self.folder)

        @disk_cache.stores
        def swatch(pen, ink, opaque):
            self.drawn += 1
            picture = pen.block((30, 20), (ink, "#FFFFFF"))
            return picture.opaque() if opaque else picture

        with disk_cache.opened(self.folder):
            surface = swatch(Pen(1), ink, opaque).surface
        return pygame.image.tobytes(surface, "RGBA"), surface.get_masks()


@pytest.fixture(params=[False, True], ids=["read when wanted", "read ahead"])
def drawer(tmp_path, request):
    return Drawer(tmp_path / "cache", request.param)


@pytest.mark.parametrize("opaque", [False, True])
def test_a_kept_picture_is_the_same_and_is_not_drawn_again(drawer, opaque):
    assert drawer.pixels(opaque=opaque) == drawer.pixels(opaque=opaque)
    assert drawer.drawn == 1


@pytest.mark.parametrize("spoil", SPOILERS.values(), ids=SPOILERS)
def test_a_spoilt_file_is_drawn_again(drawer, spoil):
    right = drawer.pixels()
    spoil(*drawer.folder.iterdir())
    assert drawer.pixels() == right
    assert drawer.drawn == 2


def test_another_key_or_release_takes_the_files_place(drawer, monkeypatch):
    assert drawer.pixels() != drawer.pixels("#1B4FC8")
    monkeypatch.setattr(disk_caches, "_version", lambda: "the next")
    drawer.pixels("#1B4FC8")
    assert drawer.drawn == 3
    assert len(list(drawer.folder.iterdir())) == 1


def test_a_folder_that_cannot_be_made_does_not_matter(drawer):
    drawer.folder.write_text("a file")
    assert drawer.pixels() == Drawer(None).pixels()


@pytest.mark.parametrize("game", [None, "blackjack"], ids=["title page", "in a game"])
def test_each_picture_is_read_once_and_none_waits_after_the_first_frame(
    tmp_path, monkeypatch, game
):
    with ScreenRig(cache=tmp_path):
        stored = sorted(tmp_path.iterdir())
    read, real_read = SimpleQueue(), disk_caches._read
    monkeypatch.setattr(disk_caches, "_read", lambda path: read.put(path) or real_read(path))
    with ScreenRig(cache=tmp_path, game=game):
        assert not disk_caches.disk_cache._read_ahead
    assert len(stored) == 3
    assert sorted(read.get(timeout=30) for _ in stored) == stored and read.empty()
