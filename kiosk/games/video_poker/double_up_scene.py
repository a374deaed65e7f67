"""Double up: the dealer's card, and four to pick from."""

from pygame import FRect

from kiosk.engine.table import Hand, Result, Table
from kiosk.money import credits_text
from kiosk.screen.art.ornaments import sunburst
from kiosk.screen.art.palette import NIGHT, VELVET
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes import plain
from kiosk.screen.widgets import badges, dealing, glass, message
from kiosk.screen.widgets.card_row import CardRow

CLOTH, emblem, features = VELVET, plain.emblem, plain.features
GAP, PLAQUES_HEIGHT = 48, 620


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    view, table = shown.view, shown.view.table
    assert table
    sky = ("#C8142D", "#7A0A1C", "#30040E", NIGHT)
    canvas.fill(sunburst(canvas.pen, canvas.grid.size, sky, "#FFD54A"))
    row = CardRow.over_the_keys(canvas)
    area, line = glass.above(canvas, row)
    title = view.game_on_table.title
    area = glass.beside_a_placard(canvas, area, "Beat the dealer", title, VELVET, PLAQUES_HEIGHT)
    size, won = ((area.width - GAP) / 2, area.height), table.hands[0].result is Result.WIN
    stake = badges.plaque(canvas.pen, size, "At stake", credits_text(table.bet))
    canvas.put(stake, center=(area.left + size[0] / 2, area.centery))
    prize = badges.plaque(canvas.pen, size, "Doubles to", credits_text(2 * table.bet), lit=True)
    canvas.put(prize, center=(area.right - size[0] / 2, area.centery))
    message.draw(canvas, line, shown)

    def spots_on(table: Table | None) -> list[dealing.Spot]:
        if not table or not table.dealer:
            return []
        return row.spots(Hand(table.dealer.cards + table.hands[0].cards))

    picked = [place + 1 for place in table.hands[0].held]
    if won:
        row.glow(canvas, picked)
    dealing.draw(canvas, shown, spots_on)
    row.tag(canvas, 0, "DEALER")
    for place in picked:
        row.tag(canvas, place, "YOURS")
    row.make_touchable(canvas, shown)
    return [row.boxes[place] for place in picked]
