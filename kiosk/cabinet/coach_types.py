"""What the coach is asked, what it answers, and what the cabinet remembers of both."""

from enum import StrEnum

from msgspec import Struct

from kiosk.engine.game import Game, Move
from kiosk.engine.table import Table
from kiosk.money import Count
from kiosk.text import Text

Decision = tuple[int, int]  # the round, and how many decisions have been made in it


class CoachMode(StrEnum):
    OFF = "off"
    HINTS = "hints"
    TRAINER = "trainer"  # hints, and what each mistake cost


class CoachQuestion(Struct, frozen=True):
    """One decision, as the player sees it: no face-down or undealt card is in here."""

    game: Game
    table: Table
    moves: tuple[Move, ...]  # those that can be made

    @property
    def about_holds(self) -> bool:
        return any(move.holds is not None for move in self.moves)


class Advice(Struct, frozen=True, forbid_unknown_fields=True):
    moves: tuple[str, ...]  # the keys to mark: one play, or every card to hold
    words: Text


class Mistake(Struct, frozen=True, forbid_unknown_fields=True):
    best: Text
    cost: Count  # in the long run, to the nearest hundredth of a credit
    exact: bool = True


class CoachState(Struct, frozen=True, forbid_unknown_fields=True):
    about: Decision = (0, 0)  # the hint or the mistake is shown while play stands here
    hint_wanted: bool = False
    hint: Advice | None = None
    mistake: Mistake | None = None
    game_return: Text = Text()  # for the help screen
    first_round: Count = 0  # of the player whose accuracy this is
    decisions: Count = 0
    mistakes: Count = 0


class Advise(Struct, frozen=True):
    decision: Decision
    question: CoachQuestion


class Grade(Struct, frozen=True):
    decision: Decision  # the one that the move led to
    question: CoachQuestion
    move: str


class AskReturn(Struct, frozen=True):
    game: Game
    bet: int


class Advised(Struct, frozen=True):
    decision: Decision
    advice: Advice


class Graded(Struct, frozen=True):
    decision: Decision
    mistake: Mistake | None


class ReturnKnown(Struct, frozen=True):
    game: Game
    bet: int
    words: Text


CoachRequest = Advise | Grade | AskReturn
CoachAnswer = Advised | Graded | ReturnKnown
