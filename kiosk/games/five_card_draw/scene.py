"""Five-card draw: the computer's hand across the table from the player's."""

from pygame import FRect

from kiosk.cards.card import Cards, parse_cards
from kiosk.cards.poker import HAND_SIZE
from kiosk.engine.table import Result, Table
from kiosk.games.five_card_draw.rules import FiveCardDraw
from kiosk.screen.art import cards
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.widgets import badges, dealing, header, message
from kiosk.screen.widgets.card_row import CardRow
from kiosk.text import BULLET, joined, tr

PLAYER_CARD, BADGE, GAP, OPPONENT_HEIGHT = 360, 58, 14, 760


class FiveCardDrawScene(Scene[FiveCardDraw]):
    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        pen, grid, view = canvas.pen, canvas.grid, shown.view
        self.draw_backdrop(canvas)
        mine = CardRow.over_the_keys(canvas, PLAYER_CARD)
        area, line = header.above_cards(canvas, mine)
        heading, title, cloth = tr("Heads-up poker"), view.game.title, self.cloth(canvas.theme)
        area = header.beside_a_placard(canvas, area, heading, title, cloth, OPPONENT_HEIGHT)
        badge_height, pitch = BADGE * grid.zoom, area.width / HAND_SIZE
        widest = (pitch - 2 * GAP) * cards.HEIGHT / cards.WIDTH
        height = min(area.height - badge_height - 2 * GAP, widest)
        y = area.centery - (badge_height + GAP) / 2
        centres = tuple((area.left + (n + 0.5) * pitch, y) for n in range(HAND_SIZE))
        theirs = CardRow(centres, height)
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
        their_hand = table.dealer.caption if table and table.dealer and result else ""
        words = joined(BULLET, (tr("Computer"), their_hand))
        style = badges.BRIGHT if result is Result.LOSE else badges.PLAIN
        below = area.centerx, y + height / 2 + GAP + badge_height / 2
        canvas.put(badges.badge(pen, words, badge_height, style, area.width), center=below)
        return mine.boxes

    def emblem(self) -> Cards:
        return parse_cards("8c Ah Kd")

    def features(self) -> tuple[str, ...]:
        return tr("Beat the computer"), tr("One draw each"), tr("A win pays 2")
