"""Which scene shows each kind of game."""

from typing import Any, Protocol

from pygame import FRect

from kiosk.cards.card import Cards
from kiosk.games.blackjack import Blackjack
from kiosk.games.double_up import DoubleUp
from kiosk.games.five_card_draw import FiveCardDraw
from kiosk.games.higher_or_lower import HigherOrLower
from kiosk.games.interface import Game
from kiosk.games.video_poker import VideoPoker
from kiosk.screen.art.palette import Stops
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes import (
    blackjack,
    double_up,
    five_card_draw,
    higher_or_lower,
    plain,
    video_poker,
)


class Scene(Protocol):
    """A module. Each is only ever given games of its own kind."""

    CLOTH: Stops

    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        """Everything above the console. Returns the cards that a win should shine on."""

    def emblem(self, game: Any) -> Cards:
        """The cards on its lobby tile."""

    def features(self, game: Any) -> tuple[str, ...]:
        """A few short lines that tell it from its neighbours in the lobby."""


SCENES: dict[str, Scene] = {
    VideoPoker.kind: video_poker,
    DoubleUp.kind: double_up,
    Blackjack.kind: blackjack,
    HigherOrLower.kind: higher_or_lower,
    FiveCardDraw.kind: five_card_draw,
}


def scene_of(game: Game) -> Scene:
    return SCENES.get(game.kind, plain)
