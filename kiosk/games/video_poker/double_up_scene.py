"""Double up: the dealer's card, and four to pick from."""

from pygame import FRect

from kiosk.engine.table import Hand, Result, Table
from kiosk.games.video_poker.double_up import DoubleUp
from kiosk.money import credits_text
from kiosk.screen.art.scenery import stored_vista
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import badges, dealing, header, message
from kiosk.screen.widgets.card_row import CardRow
from kiosk.text import pgettext, tr

GAP, PLAQUES_HEIGHT = 48, 620


class DoubleUpScene(Scene[DoubleUp]):
    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        pen, table, theme = canvas.pen, shown.table, canvas.theme
        assert table
        canvas.fill(stored_vista(pen, canvas.grid.size, theme.gamble_backdrop, theme.accent))
        row = CardRow.over_the_keys(canvas)
        area, line = header.above_cards(canvas, row)
        heading, title, cloth = tr("Beat the dealer"), self.game.title, self.cloth(pen.theme)
        area = header.beside_a_placard(canvas, area, heading, title, cloth, PLAQUES_HEIGHT)
        size, won = ((area.width - GAP) / 2, area.height), table.hands[0].result is Result.WIN
        if canvas.grid.portrait:
            size = area.width, (area.height - GAP) / 2
        first = FRect(area.topleft, size)
        stake = badges.plaque(pen, size, tr("At stake"), credits_text(table.bet))
        canvas.put(stake, center=first.center)
        prize = badges.plaque(pen, size, tr("Doubles to"), credits_text(2 * table.bet), lit=True)
        canvas.put(prize, center=first.move_to(bottomright=area.bottomright).center)
        message.draw(canvas, line, shown)

        def spots_on(table: Table | None) -> list[dealing.Spot]:
            if not table or not table.dealer:
                return []
            return row.spots(Hand(table.dealer.cards + table.hands[0].cards))

        picked = [place + 1 for place in table.hands[0].held]
        if won:
            row.glow(canvas, picked)
        dealing.draw(canvas, shown, spots_on)
        row.tag(canvas, 0, tr("Dealer").upper())
        for place in picked:
            row.tag(canvas, place, pgettext("on a card", "YOURS"))
        row.make_touchable(canvas, shown)
        return [row.boxes[place] for place in picked]

    def cloth(self, theme: Theme) -> Stops:
        return theme.main_cloth
