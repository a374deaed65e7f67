"""What the cabinet is set up as, and everything that it remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from kiosk.buttons import Button
from kiosk.cabinet.scores import Score, Signing
from kiosk.cards.card import Cards
from kiosk.games.interface import Game
from kiosk.games.play import Play


class Mode(StrEnum):
    ATTRACT = "attract"
    LOBBY = "lobby"
    PLAY = "play"
    CASH_OUT = "cash-out"
    GAME_OVER = "game-over"


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    TURBO = "turbo"


class Book(StrEnum):
    """Each has its own credits, rounds, shoes and meters."""

    COIN = "coin"
    FREE = "free"


@dataclass(frozen=True)
class Setup:
    games: Mapping[str, Game]  # those in the lobby, in order
    wired: frozenset[Button]
    speed: Speed = Speed.NORMAL
    book: Book = Book.COIN


@dataclass(frozen=True)
class AttendantPay:
    number: int
    amount: int


@dataclass(frozen=True)
class Shoe:
    game: Game
    cards: Cards


@dataclass(frozen=True)
class State:
    book: Book = Book.COIN
    mode: Mode = Mode.ATTRACT
    game: str = ""
    credits: int = 0
    bet: int = 0
    win: int = 0
    play: Play | None = None  # the open round, or else the last one
    play_was_stacked: bool = False
    play_is_encore: bool = False
    encore_open: bool = False  # the last round's encore, if it has one, may still be taken
    rounds_dealt: int = 0
    shoes: tuple[Shoe, ...] = ()  # an open round's cards leave its shoe when it is settled
    stacked: Cards = ()
    pay: AttendantPay | None = None  # on screen until the next press or coin
    pays_booked: int = 0
    peak: int = 0  # in free play, this player's score; 0 until they have been dealt a round
    signing: Signing | None = None
    scores: tuple[Score, ...] = ()
    speed: Speed | None = None  # the player's choice, if any
    help_page: int | None = None
    key_page: int = 0
    lobby_path: tuple[int, ...] = ()
    shelved: "State | None" = None  # the other book's, just as it was left

    @property
    def open_play(self) -> Play | None:
        return self.play if self.play and self.play.open else None

    def of(self, book: Book) -> "State":
        return self if book is self.book else self.shelved or State(book)

    def showing(self, mode: Mode) -> "State":
        return replace(self, mode=mode, pay=None, help_page=None, key_page=0, lobby_path=())

    def shoe_for(self, game: Game) -> Cards:
        return next((shoe.cards for shoe in self.shoes if shoe.game == game), ())


def shows_old_rules(setup: Setup, state: State) -> bool:
    """The round on the table was dealt before its game was changed or removed."""
    if state.play is None or state.play_is_encore:
        return False
    return state.play.game != setup.games.get(state.play.game.name)


def chosen_game(setup: Setup, state: State) -> Game:
    """A round on the table keeps the rules that it was dealt with."""
    if state.play and not (state.play_is_encore and state.game in setup.games):
        return state.play.game
    return setup.games[state.game]
