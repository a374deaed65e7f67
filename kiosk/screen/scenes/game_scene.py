"""The base class of every game's scene. By itself it draws any game, on a plain table."""

from typing import Generic, TypeVar

from pygame import FRect

from kiosk.cards.card import Cards
from kiosk.engine.game import Game
from kiosk.engine.table import Table
from kiosk.screen.art import cards
from kiosk.screen.art.felt import felt
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.theme import Stops, Theme
from kiosk.screen.widgets import dealing, header, message
from kiosk.screen.widgets.dealing import Spot
from kiosk.text import tr

G = TypeVar("G", bound=Game)
GAP = 20


class Scene(Generic[G]):
    """How a kind of game looks. A subclass overrides only what it wants to change.

    One is made for each frame, so it keeps no state. Lengths are in units of the canvas's grid.
    """

    def __init__(self, game: G) -> None:
        self.game = game

    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        """Draws everything above the meters. Returns the cards that a win should shine on."""
        self.draw_backdrop(canvas)
        area, line = message.at_bottom(canvas, GAP)
        area = self.draw_header(canvas, shown, area)
        message.draw(canvas, line, shown)
        dealing.draw(canvas, shown, lambda table: self.place_cards(table, area) if table else [])
        return []

    def draw_backdrop(self, canvas: Canvas) -> None:
        """Fills the screen, behind everything else."""
        canvas.fill(felt(canvas.pen, canvas.grid.size))

    def draw_header(self, canvas: Canvas, shown: Shown, area: FRect) -> FRect:
        """Draws the title, or anything else, in `area`. Returns the room left for the cards."""
        game, cloth, wanted = self.game, self.cloth(canvas.theme), canvas.grid.width
        return header.beside_a_placard(canvas, area, game.family, game.title, cloth, wanted)

    def place_cards(self, table: Table, area: FRect) -> list[Spot]:
        """Where each card lies: a row for each hand. Cards move and turn between tables unaided."""
        hands = [hand for hand in (table.dealer, *table.hands) if hand]
        spots = []
        for number, hand in enumerate(hands):
            height = min(cards.HEIGHT, area.height / len(hands) - GAP)
            pitch = min(cards.card_size(height)[0] + GAP, area.width / (len(hand.cards) + 1))
            y = area.top + (number + 0.5) * area.height / len(hands)
            for place, dealt in enumerate(hand.cards):
                centre = area.centerx + (place - (len(hand.cards) - 1) / 2) * pitch, y
                if dealt:
                    spots.append(Spot(dealt.serial, dealt.card, centre, height, area.topright))
        return spots

    def cloth(self, theme: Theme) -> Stops:
        """The gradient of its placard, its lobby tile and the head of its help."""
        return theme.plain_cloth

    def emblem(self) -> Cards:
        """The cards on its lobby tile."""
        return self.game.supply[-3:]

    def features(self) -> tuple[str, ...]:
        """A few short lines that tell it from its neighbours in the lobby."""
        pays = self.game.help().pays
        return tuple(tr("{hand}: {pay}", hand=hand, pay=pay) for hand, _, pay in pays)
