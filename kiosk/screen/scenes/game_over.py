"""The end of a free-play game: the score, a good one's initials, and the table or mistakes."""

from pygame import FRect

from kiosk.cabinet.scores import INITIALS, InitialsEntry, Score, place_of
from kiosk.cabinet.view import View
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, gilded, text
from kiosk.screen.art.ornaments import emblem, suit_row
from kiosk.screen.art.patterns import textured
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.scenes import player_pages
from kiosk.screen.widgets import letter_grid, message
from kiosk.screen.widgets.score_board import score_board
from kiosk.text import tr

GAP, CARD_WIDTH, CARD_HEIGHT, BOARD_SHARE, PORTRAIT_CARD_SHARE = 20, 940, 780, 0.42, 0.44
MISTAKES_SHARE = 0.62
SLOT: Size = (170, 190)


def draw(canvas: Canvas, view: View) -> None:
    pen, area = canvas.pen, _draw_background(canvas, view.prompt, view.accuracy)
    if canvas.grid.portrait:
        card = FRect(area.topleft, (area.width, area.height * PORTRAIT_CARD_SHARE))
        board = FRect(area.left, card.bottom + GAP, area.width, area.height - card.height - GAP)
    else:
        share = MISTAKES_SHARE if view.mistakes and not view.signing else BOARD_SHARE
        board = FRect(0, area.top, area.width * share, area.height)
        board.right = area.right
        card = FRect(area.left, area.top, board.left - 2 * GAP - area.left, area.height)
    scores, signing = view.scores, view.signing
    places = [place for place, score in enumerate(scores) if score.peak == view.peak]
    zoom = min(card.height / CARD_HEIGHT, card.width / CARD_WIDTH)
    size = card.width / zoom, card.height / zoom
    score = _card(pen.times(zoom), size, view.peak, signing, place_of(view.peak, scores))
    canvas.put(pen.adopt(score), center=card.center)
    if signing:
        letter_grid.draw_keys(canvas, board, signing.grid)
    elif view.mistakes:
        player_pages.draw_panels(canvas, board, (view.mistakes,))
    else:
        marked = max(places, default=None)
        canvas.put(score_board(pen, board.size, scores, marked), center=board.center)


def high_scores(canvas: Canvas, scores: tuple[Score, ...], prompt: str) -> None:
    """The table alone, for attract mode."""
    area = _draw_background(canvas, prompt)
    size = min(area.width, area.height * 1.3), min(area.height, area.width)
    canvas.put(score_board(canvas.pen, size, scores, None), center=area.center)


def _draw_background(canvas: Canvas, prompt: str, accuracy: str = "") -> FRect:
    canvas.backdrop()
    area, line = message.at_bottom(canvas, GAP)
    message.put(canvas, line, prompt, aside=accuracy)
    return area


@cached
def _card(
    pen: Pen, size: Size, peak: int, signing: InitialsEntry | None, place_on_the_board: int
) -> Image:
    theme = pen.theme
    cloth = textured(pen.radial(size, theme.main_cloth), 32, theme.accent + "12")
    out = pen.plate(size, cloth, radius=28, line=5)
    x, y = out.middle
    room = size[0] - 80
    out.put(emblem(pen, min(size) * 0.86, theme.accent + "20"))
    title = gilded(pen, tr("High Score!") if signing else tr("Game Over"), 132, width=room)
    out.lay(title, center=(x, y - 280))
    score = text(pen, credits_text(peak), 150 if signing else 270, font=Font.HEAVY, width=room)
    if not signing:
        heading = text(pen, tr("YOUR SCORE"), 48, theme.subtitle, track=8, width=room)
        out.put(heading, center=(x, y - 110))
        out.lay(score, center=(x, y + 60))
        meaning = text(pen, tr("The most credits that you held"), 40, theme.subtitle, width=room)
        out.put(meaning, center=(x, y + 230))
        out.put(suit_row(pen, 34), center=(x, y + 310))
        return out.shadowed(10)
    out.lay(score, center=(x, y - 110))
    for place, letter in enumerate((signing.entered + signing.letter).ljust(INITIALS)):
        picking = place == len(signing.entered)
        slot = pen.plate(SLOT, theme.highlight if picking else theme.panel, theme.highlight, 18, 4)
        slot.put(text(pen, letter, 170, theme.on_highlight if picking else theme.text, Font.HEAVY))
        out.lay(slot, center=(x + (place - 1) * (SLOT[0] + GAP), y + 100))
    standing = tr("Place {n} on the board", n=place_on_the_board + 1)
    out.put(text(pen, standing, 52, theme.subtitle, width=room), center=(x, y + 286))
    return out.shadowed(10)
