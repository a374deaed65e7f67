"""The high-score table, and picking initials for it."""

from string import ascii_uppercase
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from kiosk.money import Count

PLACES, INITIALS = 10, 3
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

    def erasing(self) -> "InitialsEntry":
        return InitialsEntry(self.peak, self.entered[:-1], self.entered[-1])


def place_of(peak: int, scores: tuple[Score, ...]) -> int:
    """Its place in the table, from 0. Of equal scores, the older stays ahead."""
    return sum(score.peak >= peak for score in scores)


def with_score(scores: tuple[Score, ...], new: Score) -> tuple[Score, ...]:
    place = place_of(new.peak, scores)
    return (*scores[:place], new, *scores[place:])[:PLACES]
