"""All that a plug-in needs: import from here, and from nowhere else. See docs/new-games.md.

The names for a scene load pygame, so they are imported only when they are asked for.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from hardware.acceptor import AcceptorDriver, AcceptorSettings, DriverContext
from hardware.signals import Coin, Emit, Fault, Mended
from kiosk.buttons import Button
from kiosk.cards.card import Card, Cards, Suit, parse_cards
from kiosk.engine.game import Carry, Game, Help, Move, Order, Round, Turn, Wager
from kiosk.engine.table import Beat, Cue, Dealt, Hand, Result, Table, face_up
from kiosk.errors import InputError
from kiosk.fields import Fields, choice, flag, text, whole
from kiosk.money import CREDIT, credits_text
from kiosk.odds.figures import MoveValue, Par
from kiosk.odds.game_odds import Odds
from kiosk.text import ngettext, tr

if TYPE_CHECKING:
    from kiosk.screen.canvas import Canvas
    from kiosk.screen.playback import Shown
    from kiosk.screen.scenes.game_scene import Scene
    from kiosk.screen.theme import Theme
    from kiosk.screen.widgets.dealing import Spot

_SCREEN_MODULES = {
    "Canvas": "canvas",
    "Scene": "scenes.game_scene",
    "Shown": "playback",
    "Spot": "widgets.dealing",
    "Theme": "theme",
}

__all__ = [
    "CREDIT",
    "AcceptorDriver",
    "AcceptorSettings",
    "Beat",
    "Button",
    "Canvas",
    "Card",
    "Cards",
    "Carry",
    "Coin",
    "Cue",
    "Dealt",
    "DriverContext",
    "Emit",
    "Fault",
    "Fields",
    "Game",
    "Hand",
    "Help",
    "InputError",
    "Mended",
    "Move",
    "MoveValue",
    "Odds",
    "Order",
    "Par",
    "Result",
    "Round",
    "Scene",
    "Shown",
    "Spot",
    "Suit",
    "Table",
    "Theme",
    "Turn",
    "Wager",
    "choice",
    "credits_text",
    "face_up",
    "flag",
    "ngettext",
    "parse_cards",
    "text",
    "tr",
    "whole",
]


def __getattr__(name: str) -> object:
    if name not in _SCREEN_MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"kiosk.screen.{_SCREEN_MODULES[name]}"), name)
