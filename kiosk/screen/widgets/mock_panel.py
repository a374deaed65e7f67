"""The panel that a laptop lacks, drawn under the game: lamps, buttons, a coin slot and keys."""

from collections.abc import Collection

from pygame import FRect

from kiosk.buttons import HOLDS, Button
from kiosk.screen.art.cache import cached
from kiosk.screen.art.image import Image, Size
from kiosk.screen.art.lettering import Face, text
from kiosk.screen.art.palette import BRASS, INK, WHITE, Stops
from kiosk.screen.art.pen import Pen
from kiosk.screen.canvas import Canvas
from kiosk.settings.model import COIN_KEY

HEIGHT = 360
BUTTON_HEIGHT, HOLDS_TOP, OTHERS_TOP, GAP = 108, 32, 198, 26
BEZEL, PRESS_DEPTH = 11, 4

Lens = tuple[Stops, Stops]  # lit, unlit
_WHITE: Lens = ((WHITE, "#FFF3CC", "#F2C55C"), ("#45423C", "#2A2824"))
_GREEN: Lens = (("#D8FFDC", "#4FE57A", "#14A845"), ("#1C4029", "#102618"))
_AMBER: Lens = (("#FFF6CF", "#FFD54A", "#E09A14"), ("#4E3C14", "#2E220A"))
_BLUE: Lens = (("#DCE9FF", "#6FA4FF", "#2A5CF0"), ("#1E2E58", "#121B36"))
_RED: Lens = (("#FFD8DC", "#FF5468", "#D0112B"), ("#541A22", "#320E14"))
_BOTTOM_ROW: dict[str, Lens] = {
    Button.CASH_OUT: _RED,
    Button.BET: _AMBER,
    Button.MAX_BET: _AMBER,
    Button.HIT: _BLUE,
    Button.STAY: _BLUE,
    Button.DRAW: _GREEN,
}


def draw(canvas: Canvas, lit: Collection[str], down: Collection[str], coin_slot: bool) -> None:
    """It has the buttons that the config wires, so a builder can try a panel before making it."""
    pen, grid, wired = canvas.pen, canvas.grid, canvas.settings.panel.wired
    canvas.put(_deck(pen, grid.width), topleft=(0, grid.height))

    def place(action: str, image: Image, box: FRect) -> None:
        sunk = PRESS_DEPTH * (action in down)
        canvas.put(image, center=(box.centerx, box.centery + sunk))
        if key := canvas.settings.keys.get(action):
            canvas.put(_keycap(pen, key), midtop=(box.centerx, box.bottom + 8))
        canvas.touchable(box, action)

    def button(name: str, words: str, lens: Lens, box: FRect) -> None:
        place(name, _button(pen, box.size, words, lens, name in lit), box)

    def in_column(column: int, top: float) -> FRect:
        left = grid.column(column) - grid.span() / 2
        return FRect(left, grid.height + top, grid.span(), BUTTON_HEIGHT)

    for column, hold in enumerate(HOLDS):
        button(hold, f"HOLD {column + 1}", _WHITE, in_column(column, HOLDS_TOP))
    deal = in_column(len(HOLDS) - 1, OTHERS_TOP)
    button(Button.DEAL, "DEAL" if Button.DRAW in wired else "DEAL/DRAW", _GREEN, deal)
    others = [COIN_KEY] * coin_slot + [name for name in _BOTTOM_ROW if name in wired]
    pitch = min(grid.pitch, (deal.left - grid.table.left) / max(1, len(others)))
    for number, name in enumerate(others):
        box = FRect(grid.table.left + number * pitch, deal.top, pitch - GAP, BUTTON_HEIGHT)
        if name == COIN_KEY:
            place(name, _coin_slot(pen, box.size), box)
        else:
            button(name, name.replace("_", " ").upper(), _BOTTOM_ROW[name], box)


@cached
def _deck(pen: Pen, width: float) -> Image:
    out = pen.block((width, HEIGHT + 2), ("#262833", "#16181F", "#0D0E13"))
    out.put(pen.block((width, 9), BRASS), topleft=(0, 0))
    return out.opaque()


@cached
def _button(pen: Pen, size: Size, words: str, lens: Lens, lit: bool) -> Image:
    bezel = pen.plate(size, "#050507", ("#C9CEDB", "#4A4F5E", "#1C1E26", "#6A7082"), 24, 4)
    inner = size[0] - 2 * BEZEL, size[1] - 2 * BEZEL
    cap = pen.box(inner, 15).painted(pen.radial(inner, lens[not lit], (0.5, 0.45)))
    sheen = ("#FFFFFF70" if lit else "#FFFFFF22", "#FFFFFF04")
    cap.put(pen.box((inner[0] - 12, 34), 11).painted(sheen), midtop=(inner[0] / 2, 5))
    cap.put(text(pen, words, 42, INK if lit else "#A0A3AE", Face.BLACK, width=inner[0] - 22))
    bezel.put(cap)
    return bezel.glowing(lens[0][-1] + "C0", 16) if lit else bezel.shadowed(4)


@cached
def _coin_slot(pen: Pen, size: Size) -> Image:
    width, height = size
    steel = ("#E6E9F0", "#9AA0B0", "#666C7E", "#A9AFBE")
    out = pen.plate(size, steel, (WHITE, "#3A3E4A"), 18)
    slot = pen.plate((20, height - 28), "#020203", ("#22252F", "#F2F4F8"), 9)
    out.put(slot, center=(30, height / 2))
    inner = width - 70, height - 28
    lens = pen.plate(inner, pen.radial(inner, ("#FF5468", "#B5102A")), "#45040F", 10)
    for words, size_of_words, y in (("INSERT", 27, 24), ("COIN", 38, 55)):
        line = text(pen, words, size_of_words, WHITE, Face.BLACK, width=inner[0] - 14)
        lens.put(line, center=(inner[0] / 2, y))
    out.put(lens, midright=(width - 14, height / 2))
    return out.shadowed(4)


@cached
def _keycap(pen: Pen, key: str) -> Image:
    name = text(pen, key.upper(), 26, "#D5D9E6", track=1)
    out = pen.plate((max(42, name.width + 26), 38), ("#343846", "#22252F"), "#5B6174", 9, 1.5)
    out.put(name)
    return out
