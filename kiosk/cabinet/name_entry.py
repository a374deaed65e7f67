"""Spelling a name: on the buttons, by touch or on a keyboard."""

from string import ascii_uppercase, digits

from msgspec import Struct
from msgspec.structs import replace

from kiosk.cabinet.inputs import BACKSPACE, DOWN, LEFT, RETURN, RIGHT, UP, Typed
from kiosk.cabinet.page_content import LetterGrid
from kiosk.cabinet.player import LONGEST_NAME

LETTERS, COLUMNS = ascii_uppercase + " -'." + digits, 10


def steps_of(arrow: str, columns: int) -> int:
    """How far a key moves the cursor of a grid. 0 unless it is an arrow."""
    return {LEFT: -1, RIGHT: 1, UP: -columns, DOWN: columns}.get(arrow, 0)


class NameEntry(Struct, frozen=True):
    text: str = ""
    cursor: int = 0
    typed: bool = False  # a keyboard has begun it, so digits and spaces are typed too

    @property
    def grid(self) -> LetterGrid:
        return LetterGrid(self.text, LONGEST_NAME, LETTERS, COLUMNS, self.cursor, self.typed)

    def ends_with(self, key: Typed) -> bool:
        return key.name == RETURN and self.typed

    def after(self, key: Typed) -> "NameEntry":
        if steps := steps_of(key.name, COLUMNS):
            return NameEntry(self.text, (self.cursor + steps) % len(LETTERS))
        if key.name == BACKSPACE:
            return replace(self, text=self.text[:-1], typed=self.typed and len(self.text) > 1)
        if key.name == RETURN:
            return self._with(LETTERS[self.cursor].lower())
        if key.touched:
            return NameEntry(self.text, LETTERS.index(key.name))._with(key.name.lower())
        return replace(self, typed=True)._with(key.name)

    def _with(self, letter: str) -> "NameEntry":
        """With one more letter. A word begins with a capital."""
        begins_a_word = self.text[-1:] in " -."
        text = self.text + (letter.upper() if begins_a_word else letter)
        return replace(self, text=text.lstrip()) if len(text) <= LONGEST_NAME else self
