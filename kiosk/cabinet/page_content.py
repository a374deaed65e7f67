"""One screen of the service menu or the wizard, in a form that any front end can lay out."""

from enum import Enum, auto

from msgspec import Struct

from kiosk.engine.game import Game
from kiosk.engine.table import Table

MOST_ROWS = 8


class Tone(Enum):
    PLAIN = auto()
    GOOD = auto()
    BAD = auto()
    FAINT = auto()


class Row(Struct, frozen=True):
    """The first cell is a label. Any others are figures, unless the page is `prose`."""

    cells: tuple[str, ...]
    tone: Tone = Tone.PLAIN


class LargeText(Struct, frozen=True):
    """Large characters, such as a PIN or an amount, one of which may be being changed."""

    text: str
    cursor: int | None = None


class LetterGrid(Struct, frozen=True):
    """A name that is being spelt, over the letters to choose from."""

    text: str
    most: int
    letters: str
    columns: int
    cursor: int
    takes_every_key: bool = False  # even those of the Holds and Deal


class RecalledRound(Struct, frozen=True):
    game: Game
    hands: Table  # as it ended
    dealt: Table | None = None  # before the draw, with its holds, in games that have one


class ReturnBand(Struct, frozen=True):
    """A game's returns, and the band that best play lands in 19 times in 20. 1 is break-even."""

    label: str
    actual: float
    exact: float
    low: float
    high: float


class ReturnPlot(Struct, frozen=True):
    spreads: tuple[ReturnBand, ...]  # at most MOST_ROWS


class Pattern(Enum):
    """A test pattern, which fills the whole picture."""

    GRID = auto()
    BARS = auto()
    WHITE = auto()
    BLACK = auto()


Figure = LargeText | LetterGrid | RecalledRound | ReturnPlot | Pattern


class Page(Struct, frozen=True):
    title: str
    text: tuple[str, ...] = ()  # paragraphs, above the rest
    figure: Figure | None = None
    headings: tuple[str, ...] = ()
    rows: tuple[Row, ...] = ()  # at most MOST_ROWS
    prose: bool = False  # cells read from the left, and the last may be a sentence
    selected: int | None = None  # among these rows
    position: str = ""  # such as "3 of 100"
    message: str = ""  # what the selected row does, or what has just happened
    tone: Tone = Tone.PLAIN  # of the message
