"""The face of a numbered card, plain or with a builder's picture."""

from pathlib import Path

import pygame

from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, text
from kiosk.screen.art.ornaments import rosette
from kiosk.screen.art.palette import AMETHYST, CRIMSON, EMERALD, GOLD, INK, SAPPHIRE, WHITE
from kiosk.screen.art.pen import Pen

BORDER, BADGE, MEDAL = 12, 116, 210
INKS = (SAPPHIRE, EMERALD, AMETHYST, CRIMSON)  # each for five numbers in turn


def draw(pen: Pen, card: Image, number: int, picture: Path | None) -> None:
    ink = INKS[(number - 1) // 5 % len(INKS)]
    inner = card.width - 2 * BORDER, card.height - 2 * BORDER
    if photo := picture and _fitted(pen, picture, inner):
        card.put(pen.box(inner, 10).painted(photo))
        badge = pen.plate((BADGE, BADGE), ink, GOLD, BADGE, 5)
        badge.put(text(pen, str(number), 82, WHITE, Face.BLACK, width=BADGE - 26))
        card.lay(badge, 3, topleft=(BORDER + 6, BORDER + 6))
        return
    card.put(pen.box(inner, 10, 3).painted(GOLD[1:]))
    card.put(rosette(pen, inner[0] - 8, "#C8962E"))
    medal = pen.plate((MEDAL, MEDAL), pen.radial((MEDAL, MEDAL), ink, (0.5, 0.35)), GOLD, MEDAL, 5)
    medal.put(text(pen, str(number), 156, WHITE, Face.BLACK, width=MEDAL - 44))
    card.put(medal)
    index = text(pen, str(number), 62, INK, Face.BLACK)
    card.put(index, topleft=(BORDER + 14, BORDER + 2))
    card.put(index, bottomright=(card.width - BORDER - 14, card.height - BORDER - 2))


def _fitted(pen: Pen, path: Path, size: Size) -> Image | None:
    """The whole picture, on white. None if it has gone bad since the config was read."""
    try:
        whole = Image(pygame.image.load(path).convert_alpha(), pen.scale)
    except (OSError, pygame.error):
        return None
    shrink = min(size[0] / whole.width, size[1] / whole.height)
    out = pen.block(size, WHITE)
    out.put(whole.resized((whole.width * shrink, whole.height * shrink)))
    return out
