"""The face of a numbered card, plain or with a builder's picture."""

from pathlib import Path

import pygame

from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Font, text
from kiosk.screen.art.ornaments import emblem
from kiosk.screen.art.pen import Pen

BORDER, BADGE, MEDAL = 12, 116, 210


def draw(pen: Pen, card: Image, number: int, picture: Path | None) -> None:
    theme = pen.theme
    inks = theme.plain_cloth, theme.table_cloth, theme.novelty_cloth, theme.hot
    ink = inks[(number - 1) // 5 % len(inks)]  # each for five numbers in turn
    inner = card.width - 2 * BORDER, card.height - 2 * BORDER
    if photo := picture and _fitted(pen, picture, inner):
        card.put(pen.box(inner, 10).painted(photo))
        badge = pen.plate((BADGE, BADGE), ink, theme.highlight, BADGE, 5)
        badge.put(text(pen, str(number), 82, theme.bright, Font.HEAVY, width=BADGE - 26))
        card.lay(badge, 3, topleft=(BORDER + 6, BORDER + 6))
        return
    card.put(pen.box(inner, 10, 3).painted(theme.highlight[1:]))
    card.put(emblem(pen, inner[0] - 8, theme.engraving))
    disc = pen.radial((MEDAL, MEDAL), ink, (0.5, 0.35))
    medal = pen.plate((MEDAL, MEDAL), disc, theme.highlight, MEDAL, 5)
    medal.put(text(pen, str(number), 156, theme.bright, Font.HEAVY, width=MEDAL - 44))
    card.put(medal)
    index = text(pen, str(number), 62, theme.black_suit, Font.HEAVY)
    card.put(index, topleft=(BORDER + 14, BORDER + 2))
    card.put(index, bottomright=(card.width - BORDER - 14, card.height - BORDER - 2))


def _fitted(pen: Pen, path: Path, size: Size) -> Image | None:
    """The whole picture, on white. None if it has gone bad since the config was read."""
    try:
        whole = pen.image(pygame.image.load(path).convert_alpha())
    except (OSError, pygame.error):
        return None
    shrink = min(size[0] / whole.width, size[1] / whole.height)
    out = pen.block(size, pen.theme.bright)
    out.put(whole.resized((whole.width * shrink, whole.height * shrink)))
    return out
