"""The high-score table, and picking initials for it."""

from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from kiosk.cabinet.inputs import BACKSPACE, RETURN, Typed
from kiosk.cabinet.name_entry import steps_of
from kiosk.cabinet.page_content import LetterGrid
from kiosk.money import Count

PLACES, INITIALS, COLUMNS = 10, 3, 5  # so that five letters on is one row down
UNSIGNED = "-"
LETTERS = ascii_uppercase + UNSIGNED
Letters = Annotated[str, Meta(pattern="^[A-Z-]*$")]


class Score(Struct, frozen=True, forbid_unknown_fields=True):
    initials: Letters
    peak: Count


class InitialsEntry(Struct, frozen=True, forbid_unknown_fields=True):
    """A good score that is waiting for its initials."""

    peak: Count
    entered: Letters = ""
    letter: Letters = LETTERS[0]

    @property
    def score(self) -> Score:
        return Score(self.entered.ljust(INITIALS, UNSIGNED), self.peak)

    @property
    def done(self) -> bool:
        return len(self.entered) == INITIALS

    def turned(self, steps: int) -> "InitialsEntry":
        return replace(self, letter=LETTERS[(LETTERS.index(self.letter) + steps) % len(LETTERS)])

    def entering(self) -> "InitialsEntry":
        return InitialsEntry(self.peak, self.entered + self.letter)

    @property
    def grid(self) -> LetterGrid:
        return LetterGrid(self.entered, INITIALS, LETTERS, COLUMNS, LETTERS.index(self.letter))

    def after(self, key: Typed) -> "InitialsEntry":
        if key.name == BACKSPACE:
            return self.erasing() if self.entered else self
        if key.name == RETURN:
            return self.entering()
        if key.name.upper() in set(LETTERS):
            return replace(self, letter=key.name.upper()).entering()
        return self.turned(steps_of(key.name, COLUMNS))

    def erasing(self) -> "InitialsEntry":
        return InitialsEntry(self.peak, self.entered[:-1], self.entered[-1])


def place_of(peak: int, scores: tuple[Score, ...]) -> int:
    """Its place in the table, from 0. Of equal scores, the older stays ahead."""
    return sum(score.peak >= peak for score in scores)


def with_score(scores: tuple[Score, ...], new: Score) -> tuple[Score, ...]:
    place = place_of(new.peak, scores)
    return (*scores[:place], new, *scores[place:])[:PLACES]
