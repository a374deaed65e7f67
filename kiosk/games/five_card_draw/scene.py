"""Five-card draw: the computer's hand across the table from the player's."""

from pygame import FRect

from kiosk.cards.card import Cards, parse_cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine.table import Result, Table
from kiosk.games.five_card_draw.rules import FiveCardDraw
from kiosk.screen.art import cards
from kiosk.screen.art.felt import felt
from kiosk.screen.art.palette import SAPPHIRE
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets import badges, dealing, glass, message
from kiosk.screen.widgets.card_row import CardRow

CLOTH = SAPPHIRE
PLAYER_CARD, BADGE, GAP, OPPONENT_HEIGHT = 360, 58, 14, 760


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    pen, grid, view = canvas.pen, canvas.grid, shown.view
    canvas.fill(felt(pen, grid.size))
    mine = CardRow.over_the_keys(canvas, PLAYER_CARD)
    area, line = glass.above(canvas, mine)
    area = glass.beside_a_placard(
        canvas, area, "Heads-up poker", view.game.title, CLOTH, OPPONENT_HEIGHT
    )
    badge_height, pitch = BADGE * grid.zoom, area.width / HAND_SIZE
    height = min(
        area.height - badge_height - 2 * GAP, (pitch - 2 * GAP) * cards.HEIGHT / cards.WIDTH
    )
    y = area.centery - (badge_height + GAP) / 2
    theirs = CardRow(tuple((area.left + (n + 0.5) * pitch, y) for n in range(HAND_SIZE)), height)
    canvas.card_heights.add(height)
    message.draw(canvas, line, shown)

    def spots_on(table: Table | None) -> list[dealing.Spot]:
        if not table:
            return theirs.spots(None) + mine.spots(None)
        return theirs.spots(table.dealer, backs=False) + mine.spots(table.hands[0])

    table = dealing.landed(canvas, shown)
    result = table.hands[0].result if table else None
    if result in (Result.WIN, Result.LOSE):
        (mine if result is Result.WIN else theirs).glow(canvas)
    theirs.outline(canvas)
    dealing.draw(canvas, shown, spots_on)
    mine.mark_holds(canvas, shown)
    words = (
        f"Computer  •  {table.dealer.caption}" if table and table.dealer and result else "Computer"
    )
    fill = badges.BRIGHT if result is Result.LOSE else badges.PLAIN
    below = area.centerx, y + height / 2 + GAP + badge_height / 2
    canvas.put(badges.badge(pen, words, badge_height, fill, area.width), center=below)
    return mine.boxes


def emblem(game: FiveCardDraw) -> Cards:
    return parse_cards("8c Ah Kd")


def features(game: FiveCardDraw) -> tuple[str, ...]:
    return "Beat the computer", "One draw each", "A win pays 2"
