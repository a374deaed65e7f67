"""The one line that says what happened, and what to do next."""

from pygame import FRect

from kiosk.buttons import Button
from kiosk.cabinet.state import Mode
from kiosk.cabinet.view import SoftKey
from kiosk.engine.table import Table
from kiosk.money import credits_text
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, gilded, text
from kiosk.screen.art.ornaments import sparkle
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets import coach_remark
from kiosk.text import BULLET, joined, tr

HEIGHT, GAP, ASIDE_SHARE = 70, 12, 0.54
TURN_SECONDS = 2.0  # a win keeps the line for two turns in three
SPARKLES = ((56, 44), (108, 32), (150, 22), (182, 14))  # distance from the words, and size


def box_above(canvas: Canvas, bottom: float) -> FRect:
    table, height = canvas.grid.table, HEIGHT * canvas.grid.zoom
    return FRect(table.left, bottom - height, table.width, height)


def at_bottom(canvas: Canvas, gap: float) -> tuple[FRect, FRect]:
    """The room above a line that is just over the bottom bar, and the line's own box."""
    line = box_above(canvas, canvas.grid.bottom_bar.top - gap)
    return FRect(line.left, gap, line.width, line.top - 2 * gap), line


def draw(canvas: Canvas, box: FRect, shown: Shown) -> None:
    view = shown.view
    result = view.table.message if view.table and not view.in_round else ""
    words, celebrated = [view.prompt], False
    at_the_table = view.mode is Mode.PLAY and view.help_page is None and not view.asking
    if at_the_table and view.table and not view.in_round:
        if not shown.win_tier:
            words = [result or tr("No win"), view.prompt]
            if view.win:
                words.insert(1, tr("{amount} back", amount=credits_text(view.win)))
        elif shown.count:
            words, celebrated = [result], True
        elif canvas.clock.beat(TURN_SECONDS, shown.settled_at) % 3 < 2:
            amount = credits_text(view.win)
            words, celebrated = [result, tr("Win {amount}", amount=amount)], True
            if view.table.win_message:
                words = [view.table.win_message]
    aside, hint = view.remark or view.game_return, view.hint_button
    if hint and not aside:
        aside = tr("Press {button} for a hint", button=hint.caption)
        if view.hint_by_holding:
            aside = tr("Hint: keep a Hold button down")
    elif (
        not view.asking
        and view.table
        and any(_is_still_to_hold(key, view.table) for key in view.keys)
    ):
        words = [tr("Hold the cards marked BEST, then draw")]
    elif not view.asking and hint and view.offers_best_plays:
        words = [tr("Press {button} again for the best plays", button=hint.caption)]
        if view.hint_by_holding:
            words = [tr("Best plays: keep a Hold button down")]
    place = put(
        canvas, box, joined(BULLET, words), celebrated, aside, names_cards=not view.chips_of
    )
    if place and hint:
        canvas.touchable(place, hint)


def _is_still_to_hold(key: SoftKey, table: Table) -> bool:
    return key.best and key.holds is not None and key.holds not in table.hands[0].held


def put(
    canvas: Canvas,
    box: FRect,
    words: str,
    celebrated: bool = False,
    aside: str = "",
    names_cards: bool = False,
) -> FRect | None:
    """Draws these words. Returns the place of the coach's `aside`, which shares the line."""
    pen, place, canvas.message_top = canvas.pen, None, box.top
    if aside:
        plate = coach_remark.plate(
            pen, aside, box.height * 0.94, box.width * ASIDE_SHARE, names_cards
        )
        place = canvas.put(plate, midright=box.midright)
        box = FRect(box.topleft, (place.left - box.left - GAP, box.height))
    canvas.put(_banner(pen, box.size, words.upper(), celebrated), center=box.center)
    canvas.touchable(box, Button.DEAL)  # so that a touch screen needs no buttons
    return place


@cached
def _banner(pen: Pen, size: Size, words: str, celebrated: bool) -> Image:
    (width, height), theme = size, pen.theme
    tint = theme.win_banner if celebrated else theme.background
    edge = theme.highlight[0] if celebrated else theme.line
    end, near = ("FF", "FF") if theme.flat else ("00", "E0")
    out = pen.block(size, (tint + end, tint + near, tint, tint + near, tint + end), across=True)
    rule = pen.block((width, 2), (edge + end, edge, edge + end), across=True)
    out.put(rule, topleft=(0, 0))
    out.put(rule, bottomleft=(0, out.height))
    zoom = height / HEIGHT
    if not celebrated:
        out.put(text(pen, words, 40 * zoom, track=3, width=width * 0.92))
        return out
    line = out.put(gilded(pen, words, 58 * zoom, Font.HEAVY, 4, width * 0.9))
    for distance, side in (each for each in SPARKLES if sum(each) < line.left):
        out.put(sparkle(pen, side), center=(line.left - distance, height / 2))
        out.put(sparkle(pen, side), center=(line.right + distance, height / 2))
    return out
