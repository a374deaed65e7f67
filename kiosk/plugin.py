"""All that a plug-in needs: import from here, and from nowhere else. See docs/new-games.md.

The names for a scene load pygame, so they are imported only when they are asked for.
"""

from hardware.acceptor import Acceptor, AcceptorDriver, DriverContext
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

__all__ = [
    "CREDIT",
    "Acceptor",
    "AcceptorDriver",
    "Beat",
    "Button",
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
    "Suit",
    "Table",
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
