"""Follows every word from the font to the screen, and notes any that is cut off or part covered."""

from dataclasses import dataclass, replace
from weakref import WeakKeyDictionary

import pygame

from kiosk.screen.art import cards, lettering
from kiosk.screen.art.image import Image
from kiosk.screen.art.image_cache import image_cache
from kiosk.screen.compositor import OPAQUE, Compositor

SOLID = 215  # of 255; shadows and veils are fainter
SLACK = 0.015  # of a word's ink


@dataclass(frozen=True)
class Word:
    text: str
    ink: pygame.Mask  # its copies, such as the outline of gilded letters, share it
    box: pygame.Rect

    def share_under(self, mask, corner):
        offset = corner[0] - self.box.x, corner[1] - self.box.y
        return self.ink.overlap_area(mask, offset) / max(1, self.ink.count())


class Proofreader:
    """Watches the drawing code. Card faces are left out, since cards are meant to overlap."""

    def __init__(self, monkeypatch):
        self.faults = set()  # of pictures that have been made
        self._words = WeakKeyDictionary()
        self._frame = None
        image_cache.reset(0)
        for owner, name, follow in (
            (lettering, "_mask", self._written),
            (cards, "_drawn", lambda out, *_: self._words.pop(out.surface, None)),
            (Image, "put", self._put),
            (Image, "painted", self._painted),
            (Image, "paint", self._painted),
            (Image, "padded", self._padded),
            (Image, "resized", self._resized),
            (Image, "opaque", lambda out, image: self._give(out, self._on(image))),
            (Compositor, "present", self._presented),
        ):
            monkeypatch.setattr(owner, name, _followed(getattr(owner, name), follow))

    def read(self):
        """The words that can be seen in the latest frame."""
        (screen, sprites), words = self._frame, []
        for sprite in sprites:
            if sprite.alpha == OPAQUE or sprite.surface in self._words:
                words = self._lay(words, sprite.surface, (sprite.x, sprite.y), screen)
        return [word.text for word in words]

    def _lay(self, below, surface, corner, edges):
        above = [replace(w, box=w.box.move(corner)) for w in self._words.get(surface, ())]
        for word in above:
            inside = word.box.clip(edges)
            whole = inside == word.box or not word.ink.count()
            if not whole and word.share_under(pygame.Mask(inside.size, True), inside) < 1 - SLACK:
                self.faults.add(f"{word.text!r} is cut off")
        kept, box = [], surface.get_rect(topleft=corner)
        for word in below:
            if any(word.ink is other.ink for other in above) and word.box.colliderect(box):
                continue
            if common := word.box.clip(box):
                part = surface.subsurface(common.move(-box.x, -box.y))
                covered = word.share_under(pygame.mask.from_surface(part, SOLID), common)
                if covered > 1 - SLACK:
                    continue
                crossing = [o.text for o in above if word.share_under(o.ink, o.box) > SLACK]
                if crossing or covered > SLACK:
                    self.faults.add(f"{word.text!r} is under {crossing or 'a picture'}")
            kept.append(word)
        return kept + above

    def _on(self, image):
        return self._words.get(image.surface, []) if isinstance(image, Image) else []

    def _give(self, image, words):
        if words:
            self._words[image.surface] = words

    def _written(self, out, pen, text, *_):
        ink = pygame.mask.from_surface(out.surface, 96)
        self._give(out, [Word(text, ink, out.surface.get_rect())] if text.strip() else [])

    def _put(self, box, under, image):
        corner = round(box.x * under.scale), round(box.y * under.scale)
        words = self._lay(self._on(under), image.surface, corner, under.surface.get_rect())
        self._words[under.surface] = words

    def _painted(self, out, shape, fill):
        self._give(out, [] if fill == "#00000000" else self._on(shape) + self._on(fill))

    def _padded(self, out, image, *_):
        margin = (out.surface.width - image.surface.width) // 2
        self._give(out, [replace(w, box=w.box.move(margin, margin)) for w in self._on(image)])

    def _resized(self, out, image, size):
        x, y = out.width / image.width, out.height / image.height
        words = []
        for word in self._on(image):
            box = pygame.Rect(word.box.x * x, word.box.y * y, word.box.w * x, word.box.h * y)
            words.append(Word(word.text, word.ink.scale(box.size), box))
        self._give(out, words)

    def _presented(self, patches, compositor, sprites):
        self._frame = pygame.display.get_surface().get_rect(), sprites


def _followed(function, follow):
    def followed(*given, **named):
        result = function(*given, **named)
        follow(result, *given)
        return result

    return followed
