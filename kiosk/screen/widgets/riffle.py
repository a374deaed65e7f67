"""The shuffle: a pack parts in two, and its halves fall together again."""

from kiosk.engine.table import Cue
from kiosk.screen.art.cards import card_image
from kiosk.screen.art.image import Point
from kiosk.screen.canvas import Canvas
from kiosk.screen.clock import eased
from kiosk.screen.playback import Shown

CARDS = 12
PARTING, FALLING = 0.25, 0.2  # shares of the shuffle: for the pack, and for each card
REACH, THICKNESS = 0.55, 0.012  # in card heights


def draw(canvas: Canvas, shown: Shown, centre: Point, height: float) -> None:
    motion = shown.motion
    if not motion or motion.cue is not Cue.SHUFFLE or canvas.calm:
        return
    progress = canvas.clock.progress(motion.start, motion.seconds)
    back = card_image(canvas.pen, None, height, False, None)
    for number in range(CARDS):
        falls_at = PARTING + (1 - PARTING - FALLING) * number / CARDS
        apart = eased(progress / PARTING) - eased((progress - falls_at) / FALLING)
        x = centre[0] + (-1) ** number * apart * REACH * height
        canvas.put(back, center=(x, centre[1] - (number - CARDS / 2) * THICKNESS * height))
