"""What the coach is asked, what it answers, and what the cabinet remembers of both."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.games.interface import Game, Move
from kiosk.games.table import Table

Decision = tuple[int, int]  # the round, and how many decisions have been made in it


class Coach(StrEnum):
    OFF = "off"
    HINTS = "hints"
    TRAINER = "trainer"  # hints, and what each mistake cost


@dataclass(frozen=True)
class Question:
    """One decision, as the player sees it: no face-down or undealt card is in here."""

    game: Game
    table: Table
    moves: tuple[Move, ...]  # those that can be made

    @property
    def about_holds(self) -> bool:
        return any(move.holds is not None for move in self.moves)


@dataclass(frozen=True)
class Advice:
    moves: tuple[str, ...]  # the keys to mark: one play, or every card to hold
    words: str


@dataclass(frozen=True)
class Mistake:
    best: str  # in words
    cost: int  # in the long run, to the nearest hundredth of a credit
    exact: bool = True


@dataclass(frozen=True)
class Lessons:
    about: Decision = (0, 0)  # the hint or the mistake is shown while play stands here
    hint_wanted: bool = False
    hint: Advice | None = None
    mistake: Mistake | None = None
    game_return: str = ""  # for the help screen
    first_round: int = 0  # of the player whose accuracy this is
    decisions: int = 0
    mistakes: int = 0


@dataclass(frozen=True)
class Advise:
    decision: Decision
    question: Question


@dataclass(frozen=True)
class Grade:
    decision: Decision  # the one that the move led to
    question: Question
    move: str


@dataclass(frozen=True)
class Appraise:
    game: Game
    bet: int


@dataclass(frozen=True)
class Advised:
    decision: Decision
    advice: Advice


@dataclass(frozen=True)
class Graded:
    decision: Decision
    mistake: Mistake | None


@dataclass(frozen=True)
class Appraised:
    game: Game
    bet: int
    words: str


CoachRequest = Advise | Grade | Appraise
CoachNews = Advised | Graded | Appraised
