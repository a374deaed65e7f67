"""What a player is shown besides the table, in a form that any front end can lay out."""

from msgspec import Struct

from kiosk.cabinet.page_content import LetterGrid, Tone
from kiosk.cards.card import Cards

Cell = str | Cards
MOST_PANEL_ROWS = 10


class InfoPanel(Struct, frozen=True):
    """A titled table. Its first `wide` columns read from the left, and the rest are figures."""

    title: str
    rows: tuple[tuple[Cell, ...], ...] = ()
    headings: tuple[str, ...] = ()
    wide: int = 1
    marked: int | None = None  # the row of the player who is looking
    empty: str = ""  # said if it has no rows
    codes: str = ""  # figures that begin with each of these letters have a colour of their own


class KeyTile(Struct, frozen=True):
    """What a soft key leads to, shown above it."""

    title: str
    lines: tuple[str, ...] = ()


class PlayerPage(Struct, frozen=True):
    title: str
    subtitle: str = ""
    text: tuple[str, ...] = ()  # paragraphs, above the panels
    panels: tuple[InfoPanel, ...] = ()  # side by side
    tiles: tuple[KeyTile | None, ...] = ()  # one for each soft key, under the panels
    letters: LetterGrid | None = None
    prompt: str = ""


class Notice(Struct, frozen=True):
    """A sign over the top of the table, which leaves the cards in sight."""

    title: str
    lines: tuple[str, ...] = ()
    tone: Tone = Tone.PLAIN
    names_cards: bool = False  # so a word such as "As" in its lines is a card, and nobody's name
