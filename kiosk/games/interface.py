"""The first release's path to these names. A new game imports from `kiosk.plugin`."""

from kiosk.engine.game import BETS, Game, Help, Move, Order, Round, Turn
from kiosk.engine.game import FollowUp as Encore

__all__ = ["BETS", "Encore", "Game", "Help", "Move", "Order", "Round", "Turn"]
