"""Cards in motion. A scene says where cards lie on a table; this moves them between tables."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from pygame import FRect, Vector2

from kiosk.cards.card import Card
from kiosk.engine.table import Table
from kiosk.screen import kept_layer
from kiosk.screen.art.cards import card_halo, card_image, card_size
from kiosk.screen.art.image import Image, Point
from kiosk.screen.canvas import Canvas
from kiosk.screen.clock import eased
from kiosk.screen.playback import Shown

FLIP_SWELL = 0.06
DISCARD_DROP = 0.15


@dataclass(frozen=True)
class Spot:
    """Where one card lies. It is face down if `card` is None."""

    key: Hashable  # the same for one card on every table that it is on
    card: Card | None
    centre: Point
    height: float
    comes_from: Point | None = None  # None turns it over where it lies
    wild: bool = False
    picture: Path | None = None
    lingers: bool = True  # fades when it leaves

    @property
    def box(self) -> FRect:
        box = FRect((0, 0), card_size(self.height))
        box.center = self.centre
        return box


def draw(canvas: Canvas, shown: Shown, spots_on: Callable[[Table | None], list[Spot]]) -> None:
    spots, motion = spots_on(shown.view.table), shown.motion
    progress = 1.0
    if motion and not canvas.calm:
        progress = canvas.clock.progress(motion.start, motion.seconds)
    if not motion or progress >= 1:
        _lay_all(canvas, spots)
        return
    before = {spot.key: spot for spot in spots_on(motion.before)}
    staying = {spot.key for spot in spots}
    for gone in before.values():
        if gone.lingers and gone.key not in staying:
            x, y = gone.centre
            drop = gone.height * DISCARD_DROP * progress
            fading = 1 - eased(progress)
            canvas.put(_image(canvas, gone, gone.card), fading, center=(x, y + drop))
    for still, run in groupby(spots, key=lambda spot: _is_still(spot, before.get(spot.key))):
        if still:
            _lay_all(canvas, list(run))
        else:
            for spot in run:
                _put_moving(canvas, spot, before.get(spot.key), progress)


def lay(canvas: Canvas, spot: Spot) -> None:
    _put(canvas, _image(canvas, spot, spot.card), spot.centre)


def face(canvas: Canvas, card: Card, height: float, pictures: Sequence[Path]) -> Image:
    return card_image(canvas.pen, card, height, False, picture_of(card, pictures))


def picture_of(card: Card | None, pictures: Sequence[Path]) -> Path | None:
    return pictures[card.rank - 1] if card and 0 < card.rank <= len(pictures) else None


def landed(canvas: Canvas, shown: Shown) -> Table | None:
    """The table to label, so that no total runs ahead of a card that is still in the air."""
    motion = shown.motion
    if motion and not canvas.clock.reached(motion.start + motion.seconds):
        return motion.before
    return shown.view.table


def _is_still(spot: Spot, was: Spot | None) -> bool:
    return was is not None and was.centre == spot.centre and was.card == spot.card


def _lay_all(canvas: Canvas, spots: list[Spot]) -> None:
    def lay_out(layer: Canvas) -> None:
        for spot in spots:
            lay(layer, spot)

    if spots:
        kept_layer.draw(canvas, ("cards from", spots[0].key), spots, lay_out)


def _put_moving(canvas: Canvas, spot: Spot, was: Spot | None, progress: float) -> None:
    start = was.centre if was else spot.comes_from or spot.centre
    centre = Vector2(start).lerp(spot.centre, eased(progress))
    if spot.card == (was.card if was else None):
        _put(canvas, _image(canvas, spot, spot.card), (centre.x, centre.y))
        return
    turn = progress if start == spot.centre else max(0, 2 * progress - 1)
    side = _image(canvas, spot, spot.card if turn >= 0.5 else None)
    swell = 1 + FLIP_SWELL * math.sin(math.pi * turn)
    size = side.width * abs(math.cos(math.pi * turn)), side.height * swell
    canvas.put(side.resized(size) if turn else side, center=centre)


def _put(canvas: Canvas, image: Image, centre: Point) -> None:
    size = image.size
    lift = size[1] / 80
    shadow = card_halo(canvas.pen, size, "", 2 * lift)
    canvas.put(shadow, center=(centre[0], centre[1] + lift))
    canvas.put(image, center=centre)


def _image(canvas: Canvas, spot: Spot, card: Card | None) -> Image:
    wild, picture = (spot.wild, spot.picture) if card else (False, None)
    return card_image(canvas.pen, card, spot.height, wild, picture)
