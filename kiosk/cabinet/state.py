"""What the cabinet is set up as, and everything that it remembers."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from kiosk.buttons import Button
from kiosk.cards.card import Cards
from kiosk.games.interface import Game
from kiosk.games.play import Play


class Mode(StrEnum):
    ATTRACT = "attract"
    LOBBY = "lobby"
    PLAY = "play"
    CASH_OUT = "cash-out"


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    TURBO = "turbo"


@dataclass(frozen=True)
class Setup:
    games: Mapping[str, Game]  # those in the lobby, in order
    wired: frozenset[Button]
    speed: Speed = Speed.NORMAL


@dataclass(frozen=True)
class AttendantPay:
    number: int
    amount: int


@dataclass(frozen=True)
class State:
    mode: Mode = Mode.ATTRACT
    game: str = ""
    credits: int = 0
    bet: int = 0
    win: int = 0
    play: Play | None = None  # the open round, or else the last one
    play_was_stacked: bool = False
    rounds_dealt: int = 0
    stacked: Cards = ()
    pay: AttendantPay | None = None  # on screen until the next press or coin
    pays_booked: int = 0
    speed: Speed | None = None  # the player's choice, if any
    help_page: int | None = None
    key_page: int = 0
    lobby_path: tuple[int, ...] = ()

    @property
    def open_play(self) -> Play | None:
        return self.play if self.play and self.play.open else None


def shows_old_rules(setup: Setup, state: State) -> bool:
    """The round on the table was dealt before its game was changed or removed."""
    return state.play is not None and state.play.game != setup.games.get(state.play.game.name)


def game_in_view(setup: Setup, state: State) -> Game:
    """A round on the table keeps the rules that it was dealt with."""
    return state.play.game if state.play else setup.games[state.game]
