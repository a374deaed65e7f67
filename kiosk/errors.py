"""Errors that a person caused and can mend, and the spelling help that goes with them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import TypeVar

Name = TypeVar("Name", bound=str)

LONGEST_QUOTE = 60
MOST_LISTED = 20


class InputError(Exception):
    """Shown as a message, never as a traceback. It names the cause and the fix."""


def spelling(word: str) -> str:
    """What `Max_Bet`, `max-bet` and `MAX BET` have in common."""
    return re.sub(r"[\s_-]+", "-", unicodedata.normalize("NFKC", word).strip().casefold())


def printable(text: str) -> str:
    """Text that cannot act on a terminal or flood it."""
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text[:LONGEST_QUOTE])
    return shown + "..." * (len(text) > LONGEST_QUOTE)


def quoted(text: str) -> str:
    return f'"{printable(text)}"'


def unknown(what: str, word: str, valid: Iterable[str]) -> str:
    """A sentence that names the nearest valid spelling, or else every one."""
    from difflib import get_close_matches

    names = {spelling(name): name for name in valid}
    nearest = get_close_matches(spelling(word)[:LONGEST_QUOTE], names, n=1)
    if nearest:
        return f"unknown {what} {quoted(word)}; did you mean {quoted(names[nearest[0]])}?"
    listed = ", ".join(list(names.values())[:MOST_LISTED]) + ", ..." * (len(names) > MOST_LISTED)
    return f"unknown {what} {quoted(word)}; choose from {listed}"


def pick(what: str, word: str, valid: Iterable[Name]) -> Name:
    """The valid name that `word` spells."""
    names = {spelling(name): name for name in valid}
    if spelling(word) not in names:
        raise InputError(unknown(what, word, names.values()))
    return names[spelling(word)]


def sentence(message: str) -> str:
    """An error's message, for the screen."""
    starts_with_a_word = message.partition(" ")[0].isalpha()
    return message[:1].upper() + message[1:] if starts_with_a_word else message
