"""An amount that may change with every frame. It is put together from pictures of single digits."""

from pygame import FRect

from kiosk.money import credits_text
from kiosk.screen.art.image import Anchor
from kiosk.screen.art.lettering import Font, label
from kiosk.screen.canvas import Canvas
from kiosk.screen.theme import Fill


def draw(
    canvas: Canvas, amount: int, size: float, ink: Fill, room: float, **anchor: Anchor
) -> None:
    pen = canvas.pen
    figure = pen.language.say(credits_text(amount))
    digits = [label(pen, digit, size, ink, Font.HEAVY) for digit in figure]
    if sum(digit.width for digit in digits) > room:  # too rare to be worth a smaller set
        canvas.put(label(pen, figure, size, ink, Font.HEAVY, width=room), 1, **anchor)
        return
    box = FRect(0, 0, sum(digit.width for digit in digits), digits[0].height).move_to(**anchor)
    x = pen.snapped(box.left)  # so that every digit rounds the same way
    for digit in digits:
        x = canvas.put(digit, topleft=(x, box.top)).right
