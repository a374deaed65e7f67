"""One of the owner's pictures, as a part of attract mode."""

from pathlib import Path

from msgspec.structs import replace

from kiosk.cabinet.view import View
from kiosk.screen.art import own_pictures
from kiosk.screen.art.image import Image
from kiosk.screen.canvas import Canvas
from kiosk.screen.widgets import bottom_bar, message

GAP = 12


class Slide:
    """It holds its picture, so that the memory is free again as soon as it has been shown."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._picture: Image | None = None
        self._made_for: object = None

    def draw(self, canvas: Canvas, view: View) -> None:
        _, line = message.at_bottom(canvas, GAP)
        size = canvas.grid.width, line.top - GAP
        if not self._picture or self._made_for != (canvas.pen, size):
            self._picture = own_pictures.slide(canvas.pen, self.path, size)
            self._made_for = canvas.pen, size
        canvas.backdrop()
        canvas.fill(self._picture)
        message.put(canvas, line, view.prompt)
        bottom_bar.draw(canvas, replace(view, win=0))
