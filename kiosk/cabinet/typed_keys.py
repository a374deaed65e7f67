"""Which keys of a keyboard spell a name, while one is being spelt."""

from collections.abc import Collection

from kiosk.buttons import HOLDS, Button
from kiosk.cabinet.inputs import EDITING_KEYS, Typed
from kiosk.cabinet.page_content import LetterGrid


def typed(
    grid: LetterGrid, name: str, letter: str, action: str | None, on_the_panel: Collection[str]
) -> Typed | None:
    """The key of this name, which makes this letter and is bound to this action, as typing.

    None if it stays a button: one of an encoder's always does, and so do the keys of the Holds and
    Deal until the name has been begun by typing.
    """
    works_the_keys = action in (*HOLDS, Button.DEAL) and not grid.takes_every_key
    if action in on_the_panel or works_the_keys:
        return None
    if name in EDITING_KEYS:
        return Typed(name)
    return Typed(letter) if len(letter) == 1 and letter.isprintable() else None
