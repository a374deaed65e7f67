"""A part of a frame that is laid out once, and used again by the next frames of an animation."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

from msgspec import Struct

from kiosk.screen.canvas import Canvas

T = TypeVar("T")


class KeptLayer(Struct, frozen=True):
    drawn_from: object
    layer: Canvas
    result: object


def draw(canvas: Canvas, name: Hashable, inputs: object, lay_out: Callable[[Canvas], T]) -> T:
    """Calls `lay_out` only if its `inputs` have changed, or it has asked for another frame.

    The inputs are kept to compare, so the caller must not change them afterwards.
    """
    if canvas.kept is None:
        return lay_out(canvas)
    drawn_from = canvas.pen, canvas.grid, canvas.top, canvas.flying is None, inputs
    now = canvas.clock.now
    kept = canvas.kept.get(name)
    if not (
        isinstance(kept, KeptLayer) and kept.drawn_from == drawn_from and now < kept.layer.clock.due
    ):
        layer = canvas.unseen(now)
        layer.kept = canvas.kept  # for its own parts
        layer.flying = None if canvas.flying is None else []
        kept = canvas.kept[name] = KeptLayer(drawn_from, layer, lay_out(layer))
        layer.kept = None  # a cycle would hold its pictures until the next collection
    canvas.sprites += kept.layer.sprites
    if canvas.flying is not None:
        canvas.flying += kept.layer.flying or ()
    canvas.targets += kept.layer.targets
    if kept.layer.message_top is not None:
        canvas.message_top = kept.layer.message_top
    canvas.clock.wake_at(kept.layer.clock.due)
    return cast(T, kept.result)
