"""What the coach is asked, what it answers, and what the cabinet remembers of both."""

from enum import StrEnum

from msgspec import Struct

from kiosk.cabinet.player_page import PlayerPage
from kiosk.cabinet.weak_spots import WeakSpot
from kiosk.engine.game import Game, Move
from kiosk.engine.openings import Opening
from kiosk.engine.table import Table
from kiosk.money import Count
from kiosk.text import Text

Decision = tuple[int, int]  # the round, and how many decisions have been made in it
FINE = 100  # a Mark's units in a hundredth of a credit


class CoachMode(StrEnum):
    OFF = "off"
    HINTS = "hints"
    TRAINER = "trainer"  # hints, with the trainer on until the player turns it off


class CoachQuestion(Struct, frozen=True):
    """One decision, as the player sees it: no face-down or undealt card is in here."""

    game: Game
    table: Table
    moves: tuple[Move, ...]  # those that can be made
    made: tuple[str, ...] = ()  # those that led here, but for holds

    @property
    def about_holds(self) -> bool:
        return any(move.holds is not None for move in self.moves)

    def places_held_by(self, names: tuple[str, ...]) -> frozenset[int]:
        return frozenset(m.holds for m in self.moves if m.name in names and m.holds is not None)


class Advice(Struct, frozen=True, forbid_unknown_fields=True):
    moves: tuple[str, ...]  # the keys to mark: one play, or every card to hold
    words: Text


class Mistake(Struct, frozen=True, forbid_unknown_fields=True):
    best: Text
    cost: Count  # in the long run, to the nearest hundredth of a credit
    exact: bool = True
    lesson: Text = Text()  # such as the two lines of the strategy card that were confused
    made: Text = Text()
    hand: str = ""  # the cards as they lay; and likewise the rest
    dealer: str = ""
    held: str = ""
    best_held: str = ""


class Mark(Struct, frozen=True):
    """What the best play of one decision was worth, and what the one that was made gave up."""

    best: int = 0
    cost: int = 0
    mistake: Mistake | None = None  # none for a play that follows the card or the chart
    spot: WeakSpot | None = None


def skill(best: int, cost: int) -> float | None:
    """The return of some choices, as a share of best play's."""
    return max(0, best - cost) / best if best > 0 else None


class CoachState(Struct, frozen=True, forbid_unknown_fields=True):
    about: Decision = (0, 0)  # the hint or the mistake is shown while play stands here
    hint_wanted: bool = False
    hint: Advice | None = None
    mistake: Mistake | None = None
    game_return: Text = Text()  # for the help screen
    first_round: Count = 0  # of the player whose accuracy this is
    dealt_as: Count = 0  # the first number of that round, if it was put away and taken up
    decisions: Count = 0
    mistakes: Count = 0
    best: Count = 0  # of this player's marks together
    cost: Count = 0
    marked_round: Count = 0  # the latest with a mark; only its first adds to `best`
    checking: str = ""  # the move that waits for the trainer's verdict
    checked: Decision = (0, 0)  # the latest that was marked before its move was made
    studied: tuple[str, int] = ("", 0)  # the game and bet that the trainer last got ready for
    studying: bool = False


class UnratedHand(Struct, frozen=True, forbid_unknown_fields=True):
    """A winning hand that waits for the coach to say how rare it is."""

    number: Count  # of its round
    game: str
    bet: Count
    result: str
    cards: str


class Advise(Struct, frozen=True):
    decision: Decision
    question: CoachQuestion


class Grade(Struct, frozen=True):
    decision: Decision  # the one that the move led to; or, if it is `ahead`, its own
    question: CoachQuestion
    move: str
    teaches: bool = False  # the trainer is on, so a mistake is given its lesson
    ahead: bool = False  # the move waits for the answer
    player: int = 0
    dealt_as: int = 0  # its round's first number


class GradeRound(Struct, frozen=True):
    """Every decision of one round of a contest or a drill."""

    turn: tuple[int, int]  # its seed, and how many rounds it has dealt
    grades: tuple[Grade, ...]


class AskReturn(Struct, frozen=True):
    game: Game
    bet: int


class Study(Struct, frozen=True):
    """Has the strategy card made now, so that the first mistake does not wait for it."""

    game: Game
    bet: int


class AskStrategy(Struct, frozen=True):
    game: Game
    bet: int
    short: bool = False


class AskBestPlays(Struct, frozen=True):
    question: CoachQuestion


class PlanDrill(Struct, frozen=True):
    game: Game
    spots: tuple[WeakSpot, ...]
    seed: int


class AskRarity(Struct, frozen=True):
    game: Game
    hand: UnratedHand


class Advised(Struct, frozen=True):
    decision: Decision
    advice: Advice


class Graded(Struct, frozen=True):
    asked: Grade
    mark: Mark | None  # None if the odds failed


class RoundGraded(Struct, frozen=True):
    turn: tuple[int, int]
    marks: tuple[Mark, ...]


class ReturnKnown(Struct, frozen=True):
    game: Game
    bet: int
    words: Text


class Studied(Struct, frozen=True):
    pass


class PagesMade(Struct, frozen=True):
    asked: AskStrategy | AskBestPlays
    pages: tuple[PlayerPage, ...]


class DrillKind(Struct, frozen=True, forbid_unknown_fields=True):
    """Deals in which one kind of mistake could be made."""

    lesson: Text
    bet: Count
    openings: tuple[Opening, ...]


class DrillPlanned(Struct, frozen=True):
    seed: int
    kinds: tuple[DrillKind, ...]


class Rated(Struct, frozen=True):
    hand: UnratedHand
    name: str = ""
    one_in: int = 0  # 0 for a hand of no note


CoachRequest = (
    Advise
    | Grade
    | GradeRound
    | AskReturn
    | Study
    | AskStrategy
    | AskBestPlays
    | PlanDrill
    | AskRarity
)
CoachAnswer = (
    Advised | Graded | RoundGraded | ReturnKnown | Studied | PagesMade | DrillPlanned | Rated
)
