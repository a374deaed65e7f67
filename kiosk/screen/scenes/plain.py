"""A table for a game that has no scene of its own: a row of cards for each hand."""

from pygame import FRect

from kiosk.cards.card import Cards
from kiosk.engine.game import Game
from kiosk.engine.table import Table
from kiosk.screen.art import cards
from kiosk.screen.art.felt import felt
from kiosk.screen.art.palette import SAPPHIRE
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.widgets import dealing, glass, message

CLOTH = SAPPHIRE
GAP = 20


def draw(canvas: Canvas, shown: Shown) -> list[FRect]:
    grid, game = canvas.grid, shown.view.game_on_table
    canvas.fill(felt(canvas.pen, grid.size))
    line = message.box_above(canvas, grid.console.top - GAP)
    area = FRect(grid.table.left, GAP, grid.table.width, line.top - 2 * GAP)
    area = glass.beside_a_placard(canvas, area, game.family, game.title, CLOTH, grid.width)
    message.draw(canvas, line, shown)

    def spots_on(table: Table | None) -> list[dealing.Spot]:
        hands = [hand for hand in (table.dealer, *table.hands) if hand] if table else []
        spots = []
        for number, hand in enumerate(hands):
            height = min(cards.HEIGHT, area.height / len(hands) - GAP)
            pitch = min(cards.card_size(height)[0] + GAP, area.width / (len(hand.cards) + 1))
            y = area.top + (number + 0.5) * area.height / len(hands)
            for place, dealt in enumerate(hand.cards):
                centre = area.centerx + (place - (len(hand.cards) - 1) / 2) * pitch, y
                if dealt:
                    spots.append(
                        dealing.Spot(dealt.serial, dealt.card, centre, height, area.topright)
                    )
        return spots

    dealing.draw(canvas, shown, spots_on)
    return []


def emblem(game: Game) -> Cards:
    return game.supply[-3:]


def features(game: Game) -> tuple[str, ...]:
    return tuple(f"{hand}: {pay}" for hand, _, pay in game.help().pays)
