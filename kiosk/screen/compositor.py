"""Compares each frame's sprites with the last, and redraws only where they differ."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile
from operator import eq
from typing import NamedTuple

from pygame import Rect, Surface

OPAQUE = 255
MOST_BOXES = 192
PLACING = slice(4)  # all of a sprite but its rows


class Sprite(NamedTuple):
    surface: Surface
    x: int
    y: int
    alpha: int = OPAQUE
    rows: tuple[int, int] | None = None  # of the target, if it shows only between these

    @property
    def box(self) -> Rect:
        top, bottom = self.rows or (self.y, self.y + self.surface.height)
        return Rect(self.x, top, self.surface.width, bottom - top)

    @property
    def solid(self) -> bool:
        return not self.surface.get_masks()[3]

    def hides(self, patch: Rect) -> bool:
        return self.solid and self.alpha == OPAQUE and self.box.contains(patch)


class Compositor:
    def __init__(self, target: Surface) -> None:
        self._target = target
        self._shown: list[Sprite] | None = None

    def present(self, sprites: list[Sprite]) -> list[Rect]:
        """Draws a frame, and returns the patches that changed."""
        whole = self._target.get_rect()
        patches = [whole] if self._shown is None else _patches(self._shown, sprites, whole)
        self._shown = sprites
        boxes = [surface.get_rect(x=x, y=y) for surface, x, y, _, _ in sprites] if patches else []
        for patch in patches:
            self._target.set_clip(patch)
            layers = [sprites[index] for index in patch.collidelistall(boxes)]
            ground = next((n for n in reversed(range(len(layers))) if layers[n].hides(patch)), None)
            if ground is None:
                self._target.fill("black")
            for sprite in layers[ground:]:
                self._blit(sprite)
        self._target.set_clip(None)
        return patches

    def _blit(self, sprite: Sprite) -> None:
        surface, x, y, alpha, rows = sprite
        if alpha != OPAQUE:
            surface.set_alpha(alpha)
        if rows:
            self._target.blit(surface, sprite.box, sprite.box.move(-x, -y))
        else:
            self._target.blit(surface, (x, y))
        if alpha != OPAQUE:
            surface.set_alpha(None if sprite.solid else OPAQUE)


def _patches(old: list[Sprite], new: list[Sprite], whole: Rect) -> list[Rect]:
    old, new = _without_the_same_ends(old, new)
    kept = {sprite[PLACING] for sprite in old} & {sprite[PLACING] for sprite in new}
    changed = [sprite.box for sprite in old + new if sprite[PLACING] not in kept]
    was, now = ([sprite for sprite in frame if sprite[PLACING] in kept] for frame in (old, new))
    if was != now:
        changed += _reordered_or_cut(was, now)
    changed = list({tuple(box): box for box in changed}.values())  # one may replace another
    if len(changed) > MOST_BOXES:
        return [whole]
    patches: list[Rect] = []
    for box in map(whole.clip, changed):
        while box and (index := _worth_joining(box, patches)) is not None:
            box.union_ip(patches.pop(index))
        if box:
            patches.append(box)
    return patches if sum(patch.w * patch.h for patch in patches) < whole.w * whole.h else [whole]


def _without_the_same_ends(
    old: list[Sprite], new: list[Sprite]
) -> tuple[list[Sprite], list[Sprite]]:
    start = sum(takewhile(bool, map(eq, old, new)))
    old, new = old[start:], new[start:]
    end = sum(takewhile(bool, map(eq, reversed(old), reversed(new))))
    return old[: len(old) - end], new[: len(new) - end]


def _reordered_or_cut(was: list[Sprite], now: list[Sprite]) -> Iterator[Rect]:
    """Where the same sprites differ: some have changed their order, or show more or less."""
    before, after = ([sprite[PLACING] for sprite in frame] for frame in (was, now))
    stretches = SequenceMatcher(None, before, after, autojunk=False).get_opcodes()
    for change, start, end, new_start, new_end in stretches:
        old, new = was[start:end], now[new_start:new_end]
        if change != "equal":
            yield from (sprite.box for sprite in old + new)
            continue
        for one, other in ((a.box, b.box) for a, b in zip(old, new, strict=True) if a != b):
            for edges in (one.top, other.top), (one.bottom, other.bottom):
                yield Rect(one.x, min(edges), one.w, max(edges) - min(edges))


def _worth_joining(box: Rect, patches: list[Rect]) -> int | None:
    for index in box.collidelistall(patches):
        other = patches[index]
        joined = box.union(other)
        if joined.w * joined.h <= box.w * box.h + other.w * other.h:
            return index
    return None
