"""The panel that a laptop lacks, drawn under the game: lamps, buttons, a coin slot and keys."""

from collections.abc import Collection

from pygame import FRect

from kiosk.buttons import HOLDS, Button
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.image_cache import cached
from kiosk.screen.art.lettering import Font, split_lines, text
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.screen.theme import Lens
from kiosk.settings.model import COIN_KEY
from kiosk.text import pgettext, tr

HEIGHT = 196
BUTTON_HEIGHT, HOLDS_TOP, OTHERS_TOP, GAP, KEYCAP_RISE = 96, 16, 64, 26, 10
BEZEL, PRESS_DEPTH, KEYCAP, HOLD_KEYCAP = 11, 4, 42, 110


def draw(canvas: Canvas, lit: Collection[str], down: Collection[str], coin_slot: bool) -> None:
    """Draws the buttons that the config wires, so a builder can try a panel before making it."""
    pen, grid, wired, theme = canvas.pen, canvas.grid, canvas.settings.panel.wired, canvas.theme
    canvas.put(background(pen, grid.width, HEIGHT), topleft=(0, grid.height))

    def place(action: str, image: Image, box: FRect) -> None:
        sunk = PRESS_DEPTH * (action in down)
        canvas.put(image, center=(box.centerx, box.centery + sunk))
        if key := canvas.settings.keys.get(action):
            canvas.put(_keycap(pen, key), midtop=(box.centerx, box.bottom - KEYCAP_RISE))
        canvas.touchable(box, action)

    def put_button(name: str, words: str, lens: Lens, box: FRect) -> None:
        place(name, button(pen, box.size, words.upper(), lens, name in lit), box)

    # The soft keys stand in for the Hold buttons, so each has only its key, which is its lamp too.
    for column, hold in enumerate(HOLDS):
        cap = _keycap(pen, canvas.settings.keys.get(hold, ""), hold in lit, HOLD_KEYCAP)
        top = grid.height + HOLDS_TOP + PRESS_DEPTH * (hold in down)
        canvas.touchable(canvas.put(cap, midtop=(grid.column(column), top)), hold)
    deal = FRect(
        grid.table.right - grid.span(), grid.height + OTHERS_TOP, grid.span(), BUTTON_HEIGHT
    )
    words = Button.DEAL.caption if Button.DRAW in wired else pgettext("button", "Deal/Draw")
    put_button(Button.DEAL, words, theme.deal_lens, deal)
    lenses = {
        Button.CASH_OUT: theme.cash_out_lens,
        **dict.fromkeys((Button.BET, Button.MAX_BET), theme.bet_lens),
        **dict.fromkeys((Button.HIT, Button.STAY), theme.move_lens),
        Button.DRAW: theme.deal_lens,
    }
    others: list[str] = [COIN_KEY] if coin_slot else []
    others += [name for name in lenses if name in wired]
    pitch = min(grid.pitch, (deal.left - grid.table.left) / max(1, len(others)))
    for number, name in enumerate(others):
        box = FRect(grid.table.left + number * pitch, deal.top, pitch - GAP, BUTTON_HEIGHT)
        if name == COIN_KEY:
            place(name, _coin_slot(pen, box.size), box)
        else:
            put_button(name, Button(name).caption, lenses[Button(name)], box)


@cached
def background(pen: Pen, width: float, height: float) -> Image:
    out = pen.block((width, height + 2), pen.theme.mock_panel)
    out.put(pen.block((width, 9), pen.theme.rim), topleft=(0, 0))
    return out.opaque()


@cached
def button(pen: Pen, size: Size, words: str, lens: Lens, lit: bool) -> Image:
    theme = pen.theme
    bezel = pen.plate(size, theme.bezel, theme.bezel_rim, 24, 4)
    inner = size[0] - 2 * BEZEL, size[1] - 2 * BEZEL
    cap = pen.box(inner, 15).painted(pen.radial(inner, lens[not lit], (0.5, 0.45)))
    sheen = theme.bright + ("70" if lit else "22"), theme.bright + "04"
    cap.put(pen.box((inner[0] - 12, 34), 11).painted(sheen), midtop=(inner[0] / 2, 5))
    ink = theme.on_highlight if lit else theme.unlit_text
    cap.put(text(pen, words, 42, ink, Font.HEAVY, width=inner[0] - 22))
    bezel.put(cap)
    return bezel.glowing(lens[0][-1] + "C0", 16) if lit else bezel.shadowed(4)


@cached
def _coin_slot(pen: Pen, size: Size) -> Image:
    (width, height), theme = size, pen.theme
    out = pen.plate(size, theme.coin_plate, theme.coin_plate_rim, 18)
    slot = pen.plate((20, height - 28), theme.coin_slot, theme.coin_slot_rim, 9)
    out.put(slot, center=(30, height / 2))
    inner = width - 70, height - 28
    lens = pen.plate(inner, pen.radial(inner, theme.coin_lens), theme.coin_lens_rim, 10)
    lines = split_lines(pen.language.say(tr("Insert coin").upper()), 2)
    for words, size_of_words, y in zip(lines, (24, 30), (17, 47), strict=False):
        line = text(pen, words, size_of_words, theme.bright, Font.HEAVY, width=inner[0] - 14)
        lens.put(line, center=(inner[0] / 2, y))
    out.put(lens, midright=(width - 14, height / 2))
    return out.shadowed(4)


@cached
def _keycap(pen: Pen, key: str, lit: bool = False, least_width: float = KEYCAP) -> Image:
    theme = pen.theme
    name = text(pen, key.upper(), 26, theme.on_highlight if lit else theme.keycap_text, track=1)
    size, fill = (
        (max(least_width, name.width + 26), 38),
        theme.hold_lens[0] if lit else theme.keycap,
    )
    out = pen.plate(size, fill, theme.keycap_rim, 9, 1.5)
    out.put(name)
    return out
