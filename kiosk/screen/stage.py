"""Compares each frame's sprites with the last, and redraws only where they differ."""

from typing import NamedTuple

from pygame import Rect, Surface

OPAQUE = 255
MOST_PATCHES = 96


class Sprite(NamedTuple):
    surface: Surface
    x: int
    y: int
    alpha: int = OPAQUE

    @property
    def box(self) -> Rect:
        return Rect((self.x, self.y), self.surface.size)

    @property
    def solid(self) -> bool:
        return not self.surface.get_masks()[3]

    def hides(self, patch: Rect) -> bool:
        return self.solid and self.alpha == OPAQUE and self.box.contains(patch)


class Stage:
    def __init__(self, target: Surface) -> None:
        self._target = target
        self._shown: list[Sprite] | None = None

    def present(self, sprites: list[Sprite]) -> list[Rect]:
        """Returns the patches that it drew."""
        whole = self._target.get_rect()
        patches = [whole] if self._shown is None else _patches(self._shown, sprites, whole)
        self._shown = sprites
        boxes = [sprite.box for sprite in sprites] if patches else []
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
        if sprite.alpha == OPAQUE:
            self._target.blit(sprite.surface, (sprite.x, sprite.y))
            return
        sprite.surface.set_alpha(sprite.alpha)
        self._target.blit(sprite.surface, (sprite.x, sprite.y))
        sprite.surface.set_alpha(None if sprite.solid else OPAQUE)


def _patches(old: list[Sprite], new: list[Sprite], whole: Rect) -> list[Rect]:
    kept = set(old) & set(new)
    changed = [sprite for sprite in old + new if sprite not in kept]
    was, now = ([sprite for sprite in frame if sprite in kept] for frame in (old, new))
    if len(was) != len(now):
        return [whole]
    changed += [before for before, after in zip(was, now, strict=True) if before != after]
    if len(changed) > 2 * MOST_PATCHES:
        return [whole]
    patches: list[Rect] = []
    for box in (sprite.box.clip(whole) for sprite in changed):
        while box and (index := _worth_joining(box, patches)) is not None:
            box.union_ip(patches.pop(index))
        if box:
            patches.append(box)
    return patches if sum(patch.w * patch.h for patch in patches) < whole.w * whole.h else [whole]


def _worth_joining(box: Rect, patches: list[Rect]) -> int | None:
    for index in box.collidelistall(patches):
        other = patches[index]
        joined = box.union(other)
        if joined.w * joined.h <= box.w * box.h + other.w * other.h:
            return index
    return None
