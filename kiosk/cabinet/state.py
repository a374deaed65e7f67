"""What the cabinet is set up as, and everything that it remembers."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from kiosk.buttons import Button
from kiosk.cabinet.lessons import Coach, Decision, Lessons
from kiosk.cabinet.scores import Score, Signing
from kiosk.cards.card import Cards
from kiosk.games.interface import Game
from kiosk.games.play import Play

ATTENDANT, HOPPER, BACKUP = "attendant", "hopper", "backup"


class Mode(StrEnum):
    ATTRACT = "attract"
    LOBBY = "lobby"
    PLAY = "play"
    CASH_OUT = "cash-out"
    GAME_OVER = "game-over"
    SERVICE = "service"  # only ever in a view: the menu covers the game, and leaves it as it is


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
    credit_limit: int | None = None
    hopper_coin: int = 0  # what one of its coins is worth; 0 if there is no hopper
    most_from_hopper: int | None = None
    coach: Coach = Coach.OFF
    lock_for_attendant: bool = False


@dataclass(frozen=True)
class AttendantPay:
    number: int
    amount: int


@dataclass(frozen=True)
class Batch:
    """One command to the hopper, and what the hopper said of itself just before."""

    number: int
    coins: int
    coin: int  # what each is worth
    serial: int
    count: int

    @property
    def amount(self) -> int:
        return self.coins * self.coin


@dataclass(frozen=True)
class Held:
    """Credits that may have been paid in full, in part or not at all."""

    number: int  # in the same series as the batches
    amount: int
    reason: str
    source: str = HOPPER  # or BACKUP


@dataclass(frozen=True)
class Payout:
    """One cash out through the hopper."""

    to_go: int  # still among the credits
    batch: Batch | None = None  # pending
    paid: int = 0
    held: Held | None = None
    interrupted: bool = False

    @property
    def running(self) -> bool:
        return bool(self.to_go or self.batch)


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
    pays_booked: int = 0  # the latest one's number
    uncleared: tuple[range, ...] = ()  # pay numbers, in runs, so that neglect takes no room
    payout: Payout | None = None  # on screen likewise, once it has ended
    batches_begun: int = 0
    held: tuple[Held, ...] = ()
    bookmarks: tuple[tuple[str, str], ...] = ()  # by device: its last event that was booked
    peak: int = 0  # in free play, this player's score; 0 until they have been dealt a round
    signing: Signing | None = None
    scores: tuple[Score, ...] = ()
    lessons: Lessons = field(default_factory=Lessons)
    speed: Speed | None = None  # the player's choice, if any
    help_page: int | None = None
    key_page: int = 0
    lobby_path: tuple[int, ...] = ()
    shelved: "State | None" = None  # the other book's, just as it was left

    @property
    def open_play(self) -> Play | None:
        return self.play if self.play and self.play.open else None

    @property
    def decision(self) -> Decision:
        """Holds leave it alone."""
        if self.play is None:
            return self.rounds_dealt, -1
        holds = {move.name for move in self.play.round.moves() if move.holds is not None}
        return self.rounds_dealt, sum(name not in holds for name in self.play.moves)

    @property
    def paying(self) -> bool:
        return self.payout is not None and self.payout.running

    @property
    def needs_attendant(self) -> bool:
        """What is on show is still to be paid or counted."""
        held = self.payout is not None and self.payout.held in self.held
        return held or (self.pay is not None and self.owes(self.pay.number))

    @property
    def pending(self) -> int:
        batch = self.payout.batch if self.payout else None
        return sum(held.amount for held in self.held) + (batch.amount if batch else 0)

    def owes(self, pay: int) -> bool:
        return any(pay in run for run in self.uncleared)

    def of(self, book: Book) -> "State":
        return self if book is self.book else self.shelved or State(book)

    def showing(self, mode: Mode) -> "State":
        """Nothing else is shown until the hopper has finished."""
        if self.paying:
            return replace(self, mode=Mode.CASH_OUT)
        return replace(
            self, mode=mode, pay=None, payout=None, help_page=None, key_page=0, lobby_path=()
        )

    def shoe_for(self, game: Game) -> Cards:
        return next((shoe.cards for shoe in self.shoes if shoe.game == game), ())


def locked(setup: Setup, state: State) -> bool:
    """The receipt stays, and nothing is played, until the hopper or the attendant has paid."""
    return state.paying or (setup.lock_for_attendant and state.needs_attendant)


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
