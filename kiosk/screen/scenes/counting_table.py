"""The table while a win is counted. Only the meters change with each frame, so it is kept."""

from msgspec import Struct, structs
from pygame import FRect

from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.scene_loader import draw_table


class KeptTable(Struct, frozen=True):
    drawn_from: object
    layer: Canvas
    winning_cards: list[FRect]


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    """As `draw_table`, but that is called only when the scene has asked for another frame."""
    uncounted = structs.replace(shown, view=structs.replace(shown.view, win=0, credits=0))
    drawn_from, now = (canvas.pen, canvas.grid, canvas.top, uncounted), canvas.clock.now
    kept = canvas.kept.get(KeptTable)
    if not (
        isinstance(kept, KeptTable) and kept.drawn_from == drawn_from and now < kept.layer.clock.due
    ):
        layer = canvas.unseen(now)
        kept = canvas.kept[KeptTable] = KeptTable(drawn_from, layer, draw_table(layer, shown))
    canvas.sprites += kept.layer.sprites
    canvas.targets += kept.layer.targets
    canvas.message_top = kept.layer.message_top
    canvas.clock.wake_at(kept.layer.clock.due)
    return kept.winning_cards
