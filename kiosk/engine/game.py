"""The interface of a kind of game: a Game holds the rules, and deals Rounds.

Lamps, soft keys, scripts, saving and demos all follow from a round's moves and its table.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import ClassVar, NamedTuple

from kiosk.buttons import Button
from kiosk.cards.card import STANDARD_DECK, Card, Cards
from kiosk.cards.deck import shuffled, with_on_top
from kiosk.engine.table import Beat, Table
from kiosk.fields import Fields
from kiosk.money import CREDIT

BETS = tuple(credits * CREDIT for credits in range(1, 6))
Definition = Mapping[str, object]  # a game's table in cabinet.toml
SideBets = tuple[tuple[str, int], ...]  # each one's name and amount


@dataclass(frozen=True)
class Wager:
    """What a player puts down before the deal."""

    bet: int  # on each hand
    hands: int = 1
    side_bets: SideBets = ()


@dataclass(frozen=True)
class Carry:
    """What a round takes over from those before it. What it takes from a shoe is its cards."""

    pool: int = 0  # the jackpot, with this deal's share in it


@dataclass(frozen=True)
class Move:
    """One thing that a player can do in a round, and the key or button for it."""

    name: str  # one word, stored in the ledger, so it never changes
    label: str = ""  # moves with a label take the soft keys, in order
    button: Button | None = None
    holds: int | None = None  # the card that it toggles; making it twice undoes it
    picks: int | None = None  # the card that it chooses, which puts it on that card's key
    allowed: bool = True  # if not, its key is shown unlit
    cost: int = 0  # what it adds to the stake, in hundredths of a credit
    otherwise: str = ""  # the move that is made at once for a player who lacks that


@dataclass(frozen=True)
class Help:
    """The two pages of a game's help."""

    rules: tuple[str, ...]
    pays: tuple[tuple[str, str, str], ...]  # hand, what it means, what it pays


@dataclass(frozen=True)
class Turn:
    """The round after a deal or a move, and the beats that the screen plays on the way to it."""

    round: "Round"
    beats: tuple[Beat, ...]


@dataclass(frozen=True)
class Order:
    """The cards of one round, put in order before it is dealt."""

    cards: Cards  # top first
    shoe: Cards = ()  # what the round leaves of these is handed back for the next one
    new_shoe: bool = False


@dataclass(frozen=True)
class FollowUp:
    """Another round that a settled one leads to if the player wants it, such as a double up."""

    label: str
    game: "Game"
    bet: int


class DealtPrize(NamedTuple):
    """A paying hand that has been dealt, and could still be drawn away."""

    caption: str
    pay: int  # on each hand
    places: frozenset[int]  # of the cards that make it
    top: bool  # nothing pays more


class EditablePay(NamedTuple):
    """A row of the service menu's pay editor."""

    key: str  # its dotted path within the game's table, if it has `odds`; or else within `pays`
    label: str
    totals: tuple[int, ...]  # one for each of BETS
    odds: range | None = None  # the values allowed, for a row that is whole odds to 1

    @classmethod
    def to_one(cls, key: str, label: str, odds: int, allowed: range) -> "EditablePay":
        return cls(key, label, tuple(odds * bet for bet in BETS), allowed)


def edited_odds(totals: Mapping[str, tuple[int, ...]], key: str, odds: int) -> int:
    """The odds to 1 that the pay editor's totals give a row, or else those that it has."""
    return totals[key][0] // BETS[0] if key in totals else odds


class Round(ABC):
    """One round at one moment. It follows from its rules, wager, carry, cards and moves alone."""

    @property
    @abstractmethod
    def staked(self) -> int:
        """Everything bet so far."""

    @property
    @abstractmethod
    def won(self) -> int | None:
        """Everything returned, stake included; None until the round is settled."""

    @property
    def pool_won(self) -> int:
        """The part of `won` that comes out of the carry's pool."""
        return 0

    @property
    @abstractmethod
    def cards_used(self) -> int:
        """How many cards from the top it takes to replay the round this far."""

    @abstractmethod
    def table(self) -> Table:
        """What the player sees."""

    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """What the player can do. A settled round has none."""

    @abstractmethod
    def play(self, move: str) -> Turn:
        """The round after the move of this name."""

    @abstractmethod
    def demo_move(self) -> str:
        """A sensible next move that costs nothing, for attract mode and abandoned free play."""

    def dealt_prize(self) -> DealtPrize | None:
        """What the cards would be paid for as they lie, before a draw."""
        return None

    def follow_up(self) -> FollowUp | None:
        """What a settled round offers next."""
        return self.encore()

    def encore(self) -> FollowUp | None:
        """The first release's name for `follow_up`."""
        return None


@dataclass(frozen=True)
class Game(ABC):
    """One game in the lobby. Its class is its kind, and its fields are its rules.

    A kind needs `kind`, `family`, `help`, and either `deal` or `deal_wager`.
    """

    name: str
    title: str

    kind: ClassVar[str]  # as cabinet.toml and the ledger name it, so it never changes
    family: ClassVar[str]  # the heading that it has in the lobby
    lobby_order: ClassVar[int] = 100  # lower comes first
    max_bet_deals: ClassVar[bool] = False
    # Each is "module:Class", imported when first wanted, since numpy and pygame load slowly.
    odds_class: ClassVar[str] = ""
    scene_class: ClassVar[str] = ""
    has_best_play: ClassVar[bool] = False  # its odds can value its moves, so it has a coach
    has_strategy_card: ClassVar[bool] = False  # its odds give one, and Help shows it
    has_chart: ClassVar[bool] = False  # likewise
    follow_up_kinds: ClassVar[tuple[type["Game"], ...]] = ()  # those that its rounds lead to

    @classmethod
    def presets(cls) -> Mapping[str, Definition]:
        """The games that come with this kind, by name. With none, it is a game of its own name."""
        return {}

    @classmethod
    def cabinet_defaults(cls, cabinet: Fields) -> Definition:
        """Keys that it reads from `[cabinet]`, for those of its games that leave them out."""
        return {}

    @classmethod
    def read(cls, name: str, title: str, fields: Fields) -> "Game":
        """A game, from its table in `cabinet.toml`."""
        return cls(name, title)

    def definition(self) -> Definition:
        """The table that `read` would make these rules from. The ledger stores this."""
        return {}

    @property
    def lobby_group(self) -> str:
        """The heading that it has within its family, when that fills more than one screen."""
        return ""

    @property
    def bets(self) -> Sequence[int]:
        """The bets that it takes, smallest first."""
        return BETS

    def hand_counts(self) -> Sequence[int]:
        """The numbers of hands that a player may choose, the usual one first."""
        return (1,)

    def side_bet_sizes(self) -> Mapping[str, Sequence[int]]:
        """The amounts that each side bet takes, by its name."""
        return {}

    def side_bet_label(self, name: str) -> str:
        """What a side bet is called on its soft key."""
        return name.replace("-", " ").capitalize()

    def pool_rate(self) -> int:
        """The share of every stake that goes into its jackpot pool, in millionths."""
        return 0

    @property
    def pool_share(self) -> float:
        """`pool_rate` as a fraction, for the odds. No money is worked out from it."""
        return self.pool_rate() / 1_000_000

    def usual_wager(self, bet: int) -> Wager:
        return Wager(bet, self.hand_counts()[0])

    def cost(self, bet: int) -> int:
        """What the deal takes from the credits, with the usual wager."""
        return bet

    def wager_cost(self, wager: Wager) -> int:
        """All that the deal takes from the credits."""
        hands = self.cost(wager.bet) * wager.hands // self.hand_counts()[0]
        return hands + sum(amount for _, amount in wager.side_bets)

    def reserve(self, bet: int) -> int:
        """What the deal must leave in the credits, for a move that the round is played by."""
        return 0

    def credits_needed(self, wager: Wager) -> int:
        return self.wager_cost(wager) + self.reserve(wager.bet)

    @property
    def supply(self) -> Cards:
        """Every card that one round could have, as many times as it could."""
        return STANDARD_DECK

    def wager_supply(self, wager: Wager) -> Cards:
        """`supply`, for a game whose cards depend on the wager."""
        return self.supply

    def arrange(self, stacked: Cards, chance: Random, shoe: Cards) -> Order:
        """The next round's cards, with `stacked` on top. Raises InputError if they cannot be.

        Nothing else in a round may be random.
        """
        return Order(with_on_top(stacked, shuffled(self.supply, chance)))

    def arrange_wager(self, wager: Wager, stacked: Cards, rng: Random, shoe: Cards) -> Order:
        """`arrange`, for a game whose cards depend on the wager."""
        return self.arrange(stacked, rng, shoe)

    def deal(self, bet: int, cards: Cards) -> Turn:
        """A new round."""
        return self.deal_wager(self.usual_wager(bet), Carry(), cards)

    def deal_wager(self, wager: Wager, carry: Carry, cards: Cards) -> Turn:
        """`deal`, for a game with a choice of hands, side bets or a pool."""
        return self.deal(wager.bet, cards)

    @abstractmethod
    def help(self) -> Help: ...

    def is_wild_card(self, card: Card) -> bool:
        return False

    def card_pictures(self) -> tuple[str, int] | None:
        """The owner's folder of pictures for its numbered cards, and how many it needs."""
        return None

    def editable_pays(self) -> tuple[EditablePay, ...] | None:
        """The rows of its pay table, if the service menu may change them."""
        return None

    def with_pays(self, totals: Mapping[str, tuple[int, ...]]) -> "Game":
        """This game with other totals in its `editable_pays`, by key."""
        return self
