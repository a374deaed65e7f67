"""Run by test_uploader.py on an X server: prints how far what is on show is from what should be."""

import json
import struct
import sys
from pathlib import Path

import pygame

from kiosk.screen import uploader
from tests.screen_rig import ScreenRig

SIZE = 320, 240


def on_show():
    pygame.scrap.has_text()  # the server answers this only after it has taken the frame
    dump = Path(sys.argv[1]).read_bytes()
    start = struct.unpack(">I", dump[:4])[0] + 12 * struct.unpack(">I", dump[76:80])[0]
    picture = pygame.image.frombytes(dump[start:], SIZE, "BGRA")
    return pygame.image.tobytes(picture, "RGB")


def in_software(rig):
    """The same moment, with everything drawn into the picture."""
    rig.screen._renderer.viewport.close()
    rig.screen._due = 0
    rig.screen.draw(rig.now, 0)
    return pygame.image.tobytes(pygame.display.get_surface(), "RGB")


def differing(one, other):
    return sum(abs(a - b) > 4 for a, b in zip(one, other, strict=True))


def shower(screen):
    rig = ScreenRig(size="320x240", game="jacks-or-better", screen=screen, mock=False)
    rig.insert(5).stack("9s 9d 9h 9c 2h").play("deal", "hold1", "hold2", "hold3", "hold4")
    return rig.begin("draw").wait(2)


found = {}
for name, screen in {"upright": "", "turned": "rotation = 90\nmargin = 5"}.items():
    with shower(screen) as rig:
        shown, flying = on_show(), len(rig.screen._renderer.viewport._flying)
        without_coins = pygame.image.tobytes(pygame.display.get_surface(), "RGB")
        found[name] = flying, differing(shown, without_coins), differing(shown, in_software(rig))
with shower("") as rig:
    rig.send(pygame.KEYDOWN, key=pygame.K_F11, scancode=0, mod=0, unicode="")
    found["has a gpu after F11"] = rig.wait(0.2).screen._renderer.viewport.has_gpu
    uploader.sdl().SDL_UpdateTexture = lambda *_: -1
    has_gpu = rig.wait(0.5).screen._renderer.viewport.has_gpu
    found["failed"] = has_gpu, differing(on_show(), in_software(rig))
print(json.dumps(found))
