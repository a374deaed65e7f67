"""Finds the scene that a game names, and puts the plain one in place of a plug-in's that fails."""

import sys
from collections.abc import Callable
from pkgutil import resolve_name
from typing import Any, TypeVar

from pygame import FRect

from kiosk.engine.game import Game
from kiosk.plugin_errors import cause_of, is_plugin
from kiosk.screen.canvas import Canvas
from kiosk.screen.playback import Shown
from kiosk.screen.scenes.game_scene import Scene

T = TypeVar("T")

_classes: dict[type[Game], type[Scene[Any]]] = {}


def with_scene(game: Game, use: Callable[[Scene[Any]], T]) -> T:
    """Calls `use` with the game's scene. Draw inside it, since a bad answer fails only then."""
    kind, name = type(game), game.scene_class
    try:
        if kind not in _classes:
            loaded = resolve_name(name) if name else Scene
            if not (isinstance(loaded, type) and issubclass(loaded, Scene)):
                raise TypeError("it is not a subclass of Scene")
            _classes[kind] = loaded
        return use(_classes[kind](game))
    except (Exception, SystemExit) as error:
        if _classes.get(kind) is Scene or not is_plugin(kind):
            raise
        _classes[kind] = Scene
        cause = cause_of(error, kind)
        print(
            f"kiosk: the scene {name} of {game.kind} failed: {cause}."
            " The plain scene is used until it is mended and the cabinet restarts.",
            file=sys.stderr,
        )
    return use(Scene(game))


def draw_table(canvas: Canvas, shown: Shown) -> list[FRect]:
    """Draws the game in play. Returns the cards that a win should shine on."""
    sprites, targets = len(canvas.sprites), len(canvas.targets)

    def draw(scene: Scene[Any]) -> list[FRect]:
        del canvas.sprites[sprites:], canvas.targets[targets:]  # what a failed scene left
        return [FRect(box) for box in scene.draw(canvas, shown) or ()]

    return with_scene(shown.view.game_on_table, draw)
