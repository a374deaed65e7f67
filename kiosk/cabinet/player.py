"""A named player of free play. The ledger saves these under their fields' names."""

import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from kiosk.cabinet.weak_spots import Training
from kiosk.engine.game import SideBets
from kiosk.engine.stored_round import StoredRound
from kiosk.errors import InputError, quoted
from kiosk.money import Count
from kiosk.text import tr

LONGEST_NAME, MOST_PLAYERS = 12, 200
BLANK_LETTERS = " \u115f\u1160\u2800\u3164\uffa0"  # which Python counts as printable
GUEST = tr("Guest")
FULL = tr(
    "There are {most} players already. The operator can remove one, under Players.",
    most=MOST_PLAYERS,
)


class SavedGame(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a player left off. An open round's stake is back among their credits meanwhile."""

    game: str = ""
    bet: Count = 0
    hands: Count = 0
    side_bets: SideBets = ()
    play: StoredRound | None = None
    play_is_follow_up: bool = False
    play_was_stacked: bool = False
    told: bool = False  # its decision has had a hint or a warning, so it is not marked again
    dealt_as: Count = 0  # the open round's first number; it gets another each time it is taken up

    @property
    def staked(self) -> int:
        return self.play.staked if self.play else 0


class LeftGame(Struct, frozen=True, forbid_unknown_fields=True):
    """The game of a guest who walked away. It is kept until someone else starts."""

    saved: SavedGame
    credits: Count
    peak: Count
    training: Training


class ContestScore(Struct, frozen=True, forbid_unknown_fields=True):
    """How a player stands in a contest. The values are in the fine units of a `Mark`."""

    deals: Count = 0
    net: int = 0  # won, less staked
    expected: int = 0  # the net that their choices were worth
    best: Count = 0
    cost: Count = 0


class Player(Struct, frozen=True, forbid_unknown_fields=True):
    id: Count
    name: str
    credits: Count = 0  # 0 while they are signed in, as their bankroll is then the cabinet's
    top_ups: Count = 0
    last_seen: Count = 0  # higher is later
    saved: SavedGame = SavedGame()
    training: Training = Training()
    hands_made: tuple[str, ...] = ()  # each kind of winning hand is rated the first time
    daily: tuple[tuple[int, ContestScore | None], ...] = ()  # by day; None until it is finished
    marked_round: Count = 0  # the latest whose worth is on the boards, by its first number

    @property
    def bankroll(self) -> int:
        """What their meter will read when they sign in."""
        return self.credits - self.saved.staked


def checked_name(written: str) -> str:
    """The name with its spaces tidied. Raises InputError if it cannot be one."""
    name = " ".join(unicodedata.normalize("NFC", written).split())
    if not name.strip(BLANK_LETTERS):
        raise InputError(tr("A name needs at least one letter."))
    if len(name) > LONGEST_NAME:
        raise InputError(
            tr(
                "The name {name} is too long. Use at most {most} characters.",
                name=quoted(name),
                most=LONGEST_NAME,
            )
        )
    if not name.isprintable():
        raise InputError(
            tr(
                "The name {name} has a character that cannot be shown. Remove it.",
                name=quoted(name),
            )
        )
    return name


def is_guest(name: str) -> bool:
    return name.casefold() == GUEST.casefold()


def in_order(players: Iterable[Player]) -> list[Player]:
    """By the alphabet."""
    return sorted(players, key=lambda player: player.name.casefold())


def named(players: Iterable[Player], name: str) -> Player | None:
    return next((player for player in players if player.name.casefold() == name.casefold()), None)
