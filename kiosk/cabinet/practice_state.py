"""A contest, Today's deal or a drill: set deals, played with no credits at stake."""

from enum import StrEnum

from msgspec import Struct

from kiosk.cabinet.coach_types import DrillKind, Mistake
from kiosk.cabinet.player import ContestScore
from kiosk.engine.stored_round import StoredRound
from kiosk.money import Count
from kiosk.text import Text, tr


class PracticeKind(StrEnum):
    CONTEST = "contest"
    DAILY = "daily"
    DRILL = "drill"


TITLES = {
    PracticeKind.CONTEST: tr("Contest"),
    PracticeKind.DAILY: tr("Today's deal"),
    PracticeKind.DRILL: tr("Drill"),
}


class Seat(Struct, frozen=True, forbid_unknown_fields=True):
    player: Count  # 0 is a guest
    score: ContestScore = ContestScore()
    right: Count = 0  # rounds with no mistake
    mistakes: tuple[Mistake, ...] = ()  # the costliest few


class Practice(Struct, frozen=True, forbid_unknown_fields=True):
    kind: PracticeKind
    game: str
    deals: Count  # for each seat
    seed: Count
    seats: tuple[Seat, ...]
    day: int = 0
    turns: Count = 0  # rounds dealt, to all the seats
    play: StoredRound | None = None  # the open round, or else the last one
    first_move: Count = 0  # a drill may have made some before the player's own
    grading: bool = False  # that round is over, and the coach has yet to mark it
    mistake: Mistake | None = None  # the costliest of that round
    drills: tuple[DrillKind, ...] | None = ()  # None until the coach has made them
    lesson: Text = Text()  # the one that the round drills

    @property
    def title(self) -> str:
        return TITLES[self.kind]

    @property
    def last_seat(self) -> int:
        """Whose round is on the table."""
        return max(0, self.turns - 1) % len(self.seats)

    @property
    def next_seat(self) -> int:
        return self.turns % len(self.seats)

    @property
    def waiting(self) -> bool:
        """Whether the coach has yet to mark the round, or to plan the drill."""
        return self.grading or self.drills is None

    @property
    def all_dealt(self) -> bool:
        return self.turns == self.deals * len(self.seats)

    @property
    def over(self) -> bool:
        return all(seat.score.deals == self.deals for seat in self.seats)
