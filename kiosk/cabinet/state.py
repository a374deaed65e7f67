"""What the cabinet is set up as, and everything that it remembers.

The ledger saves a State under its fields' names, so a renamed field keeps its old `name=`.
"""

from collections.abc import Mapping
from enum import StrEnum

from msgspec import Struct, field
from msgspec.structs import replace

from kiosk.buttons import Button
from kiosk.cabinet.calendar import Calendar
from kiosk.cabinet.coach_types import CoachMode, CoachState, Decision, UnratedHand
from kiosk.cabinet.player import LeftGame, Player
from kiosk.cabinet.practice_state import Practice
from kiosk.cabinet.scores import InitialsEntry, Score
from kiosk.cabinet.weak_spots import Training
from kiosk.cards.card import Cards
from kiosk.engine.game import Game, SideBets, Wager
from kiosk.engine.recorded_round import RecordedRound
from kiosk.money import Count
from kiosk.text import Text

ATTENDANT, HOPPER, BACKUP, VOID_ROUND = "attendant", "hopper", "backup", "void round"
FREE_PLAY, PLAYER = "free play", "player"  # free credits come from nowhere, or from a bankroll
POOL_PARTS = 1_000_000  # in a hundredth of a credit, so that no stake's share is rounded


class Mode(StrEnum):
    ATTRACT = "attract"
    LOBBY = "lobby"
    PLAY = "play"
    CASH_OUT = "cash-out"
    GAME_OVER = "game-over"
    SERVICE = "service"  # only ever in a view: the menu covers the game, and leaves it as it is
    MENU = "menu"  # likewise, for the player's own pages


class Asking(StrEnum):
    """What a person is being asked, or told, before play goes on."""

    DOUBLE_UP = "double-up"
    THROW_AWAY = "throw-away"
    MISTAKE = "mistake"
    STILL_THERE = "still-there"


class Speed(StrEnum):
    SLOW = "slow"
    NORMAL = "normal"
    FAST = "fast"
    TURBO = "turbo"


class Book(StrEnum):
    """Coin play or free play. Each has its own credits, rounds, shoes, pools and meters."""

    COIN = "coin"
    FREE = "free"


class Setup(Struct, frozen=True):
    """The settings that play depends on."""

    games: Mapping[str, Game]  # those in the lobby, in order
    wired: frozenset[Button]
    speed: Speed = Speed.NORMAL
    book: Book = Book.COIN
    credit_limit: int | None = None
    hopper_coin: int = 0  # what one of its coins is worth; 0 if there is no hopper
    most_from_hopper: int | None = None
    coach: CoachMode = CoachMode.OFF
    lock_for_attendant: bool = False
    hopper_low: int = 0  # a level under this amount is warned of
    locked: bool = False  # nothing is dealt and no money is taken, but credits can be cashed out


class AttendantPay(Struct, frozen=True, forbid_unknown_fields=True):
    number: Count
    amount: Count


class PendingBatch(Struct, frozen=True, forbid_unknown_fields=True):
    """One command to the hopper, and what the hopper said of itself just before."""

    number: Count
    coins: Count
    coin: Count  # what each is worth
    serial: Count
    count: Count

    @property
    def amount(self) -> int:
        return self.coins * self.coin


class HeldPayout(Struct, frozen=True, forbid_unknown_fields=True):
    """Credits that may have been paid in full, in part or not at all."""

    number: Count  # in the same series as the batches
    amount: Count
    reason: Text
    source: str = HOPPER  # or BACKUP or VOID_ROUND


class Payout(Struct, frozen=True, forbid_unknown_fields=True):
    """One cash out through the hopper."""

    to_go: Count  # still among the credits
    batch: PendingBatch | None = None  # pending
    paid: Count = 0
    held: HeldPayout | None = None
    interrupted: bool = False

    @property
    def running(self) -> bool:
        return bool(self.to_go or self.batch)


class Shoe(Struct, frozen=True):
    game: Game
    cards: Cards


class OpenPage(Struct, frozen=True):
    """One of the player's pages, while it is open. `menu` has the kinds."""


class State(Struct, frozen=True, forbid_unknown_fields=True):
    """All that one book remembers, with the other book inside it."""

    book: Book = Book.COIN
    mode: Mode = Mode.ATTRACT
    game: str = ""
    credits: Count = 0
    bet: Count = 0
    hands: Count = 0  # the player's choice; 0 is the game's usual number
    side_bets: SideBets = ()
    win: Count = 0
    play: RecordedRound | None = None  # the open round, or else the last one
    play_was_stacked: bool = False
    play_is_follow_up: bool = field(default=False, name="play_is_encore")
    follow_up_open: bool = field(default=False, name="encore_open")  # it may still be taken
    rounds_dealt: Count = 0
    shoes: tuple[Shoe, ...] = ()  # an open round's cards leave its shoe when it is settled
    pools: tuple[tuple[str, Count], ...] = ()  # by game, in POOL_PARTS, without the open round
    stacked: Cards = ()
    pay: AttendantPay | None = None  # on screen until the next press or coin
    pays_booked: Count = 0  # the latest one's number
    uncleared: tuple[range, ...] = ()  # pay numbers, in runs, so that neglect takes no room
    payout: Payout | None = None  # on screen likewise, once it has ended
    batches_begun: Count = 0
    held_payouts: tuple[HeldPayout, ...] = field(default=(), name="held")
    bookmarks: tuple[tuple[str, str], ...] = ()  # by device: its last event that was booked
    peak: Count = 0  # in free play, this player's score; 0 until they have been dealt a round
    signing: InitialsEntry | None = None
    scores: tuple[Score, ...] = ()
    coach: CoachState = field(default=CoachState(), name="lessons")
    speed: Speed | None = None  # the player's choice, if any
    help_page: Count | None = None
    key_page: Count = 0
    choosing_wager: bool = False  # the soft keys set the hands and side bets
    lobby_path: tuple[int, ...] = ()
    recent_games: tuple[str, ...] = ()  # latest first
    by_person: bool = False  # no script is running, or the latest press was not its
    asking: Asking | None = None
    warned: bool = False  # of throwing this hand away, so the next press goes ahead
    training: Training = Training()  # a guest's
    player: Count = 0  # who is signed in; 0 is a guest
    players_added: Count = 0  # the latest one's id
    topped_up: Count = 0  # after the round on the table
    unrated: tuple[UnratedHand, ...] = ()
    left_game: LeftGame | None = None
    practice: Practice | None = None  # it is shown in place of the round
    unfinished: tuple[Practice, ...] = ()
    calendar: Calendar = Calendar()
    daily_secret: Count = 0  # with the day, it gives Today's deal
    players: tuple[Player, ...] = ()  # saved in a table of their own
    menu: tuple[OpenPage, ...] = ()  # not saved
    shelved: "State | None" = None  # the other book's, just as it was left

    @property
    def open_play(self) -> RecordedRound | None:
        return self.play if self.play and self.play.open else None

    @property
    def decision(self) -> Decision:
        """Which choice the player has come to. A hold is only part of one."""
        if self.play is None:
            return self.rounds_dealt, -1
        holds = {move.name for move in self.play.round.moves() if move.holds is not None}
        return self.rounds_dealt, sum(name not in holds for name in self.play.moves)

    @property
    def signed_in(self) -> Player | None:
        return self.player_of(self.player) if self.player else None

    @property
    def own_training(self) -> Training:
        """That of whoever is playing."""
        return player.training if (player := self.signed_in) else self.training

    @property
    def paying(self) -> bool:
        return self.payout is not None and self.payout.running

    @property
    def needs_attendant(self) -> bool:
        """What is on show is still to be paid or counted."""
        held = self.payout is not None and self.payout.held in self.held_payouts
        return held or (self.pay is not None and self.owes(self.pay.number))

    @property
    def pending(self) -> int:
        batch = self.payout.batch if self.payout else None
        return sum(held.amount for held in self.held_payouts) + (batch.amount if batch else 0)

    def player_of(self, player_id: int) -> Player | None:
        return next((player for player in self.players if player.id == player_id), None)

    def bankroll_of(self, player: Player) -> int:
        return self.credits if player.id == self.player else player.bankroll

    def with_player(self, changed: Player) -> "State":
        players = (changed if player.id == changed.id else player for player in self.players)
        return replace(self, players=tuple(players))

    def with_training(self, training: Training) -> "State":
        if player := self.signed_in:
            return self.with_player(replace(player, training=training))
        return replace(self, training=training)

    def owes(self, pay: int) -> bool:
        return any(pay in run for run in self.uncleared)

    def of(self, book: Book) -> "State":
        return self if book is self.book else self.shelved or State(book)

    def showing(self, mode: Mode) -> "State":
        """This state at the first page of a mode, unless the hopper is still paying."""
        if self.paying:
            return replace(self, mode=Mode.CASH_OUT)
        first_page = replace(self, help_page=None, key_page=0, choosing_wager=False, lobby_path=())
        return replace(first_page, mode=mode, pay=None, payout=None, asking=None, menu=())

    def wager_on(self, game: Game, bet: int | None = None) -> Wager:
        """The player's wager, or the same with another bet."""
        hands = self.hands or game.hand_counts()[0]
        return Wager(self.bet if bet is None else bet, hands, self.side_bets)

    def pool_of(self, game: Game) -> int:
        return dict(self.pools).get(game.name, 0)

    @property
    def jackpots(self) -> dict[str, int]:
        """Each pool as it stands, with an open round's share, in hundredths of a credit."""
        pools = {game: parts // POOL_PARTS for game, parts in self.pools}
        if (play := self.open_play) and play.game.pool_rate():
            pools[play.game.name] = play.carry.pool
        return pools

    def shoe_for(self, game: Game) -> Cards:
        return next((shoe.cards for shoe in self.shoes if shoe.game == game), ())

    def with_shoe(self, game: Game, cards: Cards) -> "State":
        """This state with these cards in the game's shoe. With none, its next deal shuffles."""
        others = tuple(shoe for shoe in self.shoes if shoe.game.name != game.name)
        return replace(self, shoes=(*others, Shoe(game, cards)) if cards else others)


def waiting_for_pay(setup: Setup, state: State) -> bool:
    """The receipt stays, and nothing is played, until the hopper or the attendant has paid."""
    return state.paying or (setup.lock_for_attendant and state.needs_attendant)


def shows_old_rules(setup: Setup, state: State) -> bool:
    """Whether the round on the table was dealt before its game was changed or removed."""
    if state.play is None or state.play_is_follow_up:
        return False
    return state.play.game != setup.games.get(state.play.game.name)


def chosen_game(setup: Setup, state: State) -> Game:
    """The game in hand. While its round is on the table, it has that round's rules."""
    if state.play and not (state.play_is_follow_up and state.game in setup.games):
        return state.play.game
    return setup.games[state.game]
