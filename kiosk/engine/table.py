"""What a player can see of a round. No face-down or undealt card is ever put in these."""

from dataclasses import dataclass
from enum import Enum, StrEnum, auto

from kiosk.cards.card import Card, Cards
from kiosk.text import pgettext


class Result(StrEnum):
    """How a hand ended, in a game with no pay table."""

    WIN = "win"
    LOSE = "lose"
    PUSH = "push"
    BUST = "bust"
    BLACKJACK = "blackjack"
    SURRENDER = "surrender"

    @property
    def caption(self) -> str:
        return _CAPTIONS[self]

    @classmethod
    def of_contest(cls, ahead: bool, level: bool) -> "Result":
        return cls.WIN if ahead else cls.PUSH if level else cls.LOSE

    def at_evens(self, stake: int) -> int:
        """What comes back, where a win pays 2."""
        return stake * {Result.WIN: 2, Result.PUSH: 1}.get(self, 0)


_CAPTIONS = {
    Result.WIN: pgettext("result", "win"),
    Result.LOSE: pgettext("result", "lose"),
    Result.PUSH: pgettext("result", "push"),
    Result.BUST: pgettext("result", "bust"),
    Result.BLACKJACK: pgettext("result", "blackjack"),
    Result.SURRENDER: pgettext("result", "surrender"),
}


@dataclass(frozen=True)
class Dealt:
    """A card on the table, None while face down. `serial` follows it as it moves or turns."""

    card: Card | None
    serial: int


@dataclass(frozen=True)
class Hand:
    """A row of cards on the table, and what is said of it."""

    cards: tuple[Dealt | None, ...]  # None is an empty place
    held: frozenset[int] = frozenset()
    made: str | None = None  # the paying hand that these cards make, settled or not
    result: str | None = None  # a Result, or the name of a paying hand
    caption: str = ""  # such as "Soft 19" or "Pair of kings"
    total: int | None = None
    stake: int = 0  # where it can differ from the bet
    won: int = 0
    active: bool = False  # of several, the one being played
    won_pool: bool = False  # `won` has a share of a jackpot in it


def face_up(hand: Hand) -> Cards:
    return tuple(dealt.card for dealt in hand.cards if dealt and dealt.card)


@dataclass(frozen=True)
class SideBet:
    """A side bet on the table. Its result is None until the cards that settle it are seen."""

    name: str
    stake: int
    result: str | None = None  # Result.LOSE, or the name of the hand that it is paid for
    caption: str = ""  # such as "Mixed pair"
    won: int = 0  # stake included


@dataclass(frozen=True)
class Table:
    """The hands of a round, and the line that says what is happening."""

    bet: int
    staked: int
    hands: tuple[Hand, ...]
    dealer: Hand | None = None
    message: str = ""
    win_message: str = ""  # the message with the amount in it, if it has such a form
    side_bets: tuple[SideBet, ...] = ()
    pool: int = 0  # the jackpot that this round is played for
    pool_won: int = 0


def hand_in_play(table: Table) -> Hand:
    """The active hand, or else the first."""
    return next((hand for hand in table.hands if hand.active), table.hands[0])


class Cue(Enum):
    """The kind of a beat, which sets its movement, sound and length."""

    SHUFFLE = auto()
    CLEAR = auto()
    DEAL = auto()
    DEAL_ALL = auto()  # several cards at once
    HOLD = auto()
    SLIDE = auto()  # a card crosses a table, taking longer than one dealt in place
    REVEAL = auto()  # the player is waiting on this one, so it is given time
    STAKE = auto()
    PAUSE = auto()


@dataclass(frozen=True)
class Beat:
    """One thing that happened, and the table just after it."""

    cue: Cue
    table: Table
