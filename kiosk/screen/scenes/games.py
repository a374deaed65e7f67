"""Which scene shows each kind of game."""

from pkgutil import resolve_name
from typing import Any, Protocol

from pygame import FRect

from kiosk.cards.card import Cards
from kiosk.engine.game import Game
from kiosk.screen.art.palette import Stops
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes import plain


class Scene(Protocol):
    """A module. Each is only ever given games of its own kind."""

    CLOTH: Stops

    def draw(self, canvas: Canvas, shown: Shown) -> list[FRect]:
        """Everything above the console. Returns the cards that a win should shine on."""

    def emblem(self, game: Any) -> Cards:
        """The cards on its lobby tile."""

    def features(self, game: Any) -> tuple[str, ...]:
        """A few short lines that tell it from its neighbours in the lobby."""


def scene_of(game: Game) -> Scene:
    scene: Scene = resolve_name(game.scene_class) if game.scene_class else plain
    return scene
